// @ts-check
/** @typedef {Node | string | false | undefined | 0} Child */

/**
 * The only way in which the script makes markup. A string becomes a text node, and is never parsed.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string>} attributes
 * @param {(Child | Child[])[]} children
 */
export function element(tag, attributes = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  for (const child of children.flat()) if (child) made.append(child);
  return made;
}

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** @param {string} state */
export const badge = (state) => element("span", { class: `state ${state}` }, state);

/** @param {number} value */
export const figure = (value) => value.toLocaleString("en-US");

/** @param {string} id */
export const caseLink = (id) => `#${new URLSearchParams({ case: id })}`;

/**
 * @param {string} label
 * @param {() => unknown} act
 */
export function button(label, act) {
  const made = element("button", { type: "button" }, label);
  made.addEventListener("click", act);
  return made;
}

/** @param {Element} command Holds a `pre`. */
export function addCopyButton(command) {
  const text = /** @type {HTMLElement} */ (command.querySelector("pre"));
  const copy = button("Copy", async () => {
    try {
      await navigator.clipboard.writeText(text.textContent ?? "");
      copy.textContent = "Copied";
    } catch {
      // A page served over plain HTTP has no clipboard.
      getSelection()?.selectAllChildren(text);
      copy.textContent = "Selected";
    }
    setTimeout(() => copy.replaceChildren("Copy"), 1500);
  });
  copy.setAttribute("aria-live", "polite");
  command.append(copy);
  return command;
}

/** @param {string} text */
export const command = (text) => addCopyButton(element("div", { class: "command" }, element("pre", {}, text)));

/**
 * @param {string} summary
 * @param {(Child | Child[])[]} children
 */
export const disclosure = (summary, ...children) =>
  element("details", { class: "more" }, element("summary", {}, summary), ...children);
