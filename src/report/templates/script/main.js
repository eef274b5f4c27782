// @ts-check
import { caseContent } from "./case.js";
import { addCopyButton, button, byId, caseLink, element } from "./dom.js";
import { mountMap } from "./map.js";

/** @type {import("../../view/page.ts").MapData} */
const data = JSON.parse(byId("map-data").textContent ?? "");
const map = data.rows.length > 0 ? mountMap(byId("live-map"), data) : undefined;
const dialog = /** @type {HTMLDialogElement} */ (byId("case"));
/** The address to go back to when a case is closed. */
let behindCase = "#";
/** @type {Record<string, HTMLButtonElement>} The buttons of the open case, by their key. */
let shortcuts = {};

/** @param {string} id */
function openCase(id) {
  const row = data.rows.find((each) => each.id === id);
  const filtered = map?.matching() ?? [];
  const list = row && filtered.includes(row) ? filtered : data.rows;
  /** @type {(label: string, key: string, offset: number) => HTMLButtonElement} */
  const neighbour = (label, key, offset) => {
    const target = row && list[list.indexOf(row) + offset];
    const made = button(label, () => target && location.replace(caseLink(target.id)));
    return Object.assign(made, { disabled: !target, title: `Key: ${key}`, ariaKeyShortcuts: key });
  };
  shortcuts = { k: neighbour("Previous", "k", -1), j: neighbour("Next", "j", 1) };
  const title = element("h2", { id: "case-title", tabindex: "-1" }, id);
  const close = button("Close", () => dialog.close());
  const bar = element("div", { class: "case-bar" }, title, Object.values(shortcuts), close);
  dialog.replaceChildren(bar, element("div", { class: "case-body" }, caseContent(id, row, data)));
  if (!dialog.open) dialog.showModal();
  dialog.scrollTop = 0;
  title.focus();
}

/** The address names a case, filters, or a part of the page. */
function route() {
  const address = location.hash.slice(1);
  const chosen = new URLSearchParams(address);
  const id = chosen.get("case");
  if (id !== null) return openCase(id);
  behindCase = location.hash || "#";
  if (dialog.open) return dialog.close();
  if (address.includes("=")) {
    map?.setFilters(chosen);
    byId("map").scrollIntoView();
    byId("map").focus({ preventScroll: true });
  } else if (address.startsWith("cause-")) document.getElementById(address)?.setAttribute("open", "");
}

addEventListener("hashchange", ({ oldURL }) => {
  // The filters change the address without an event.
  if (!dialog.open) behindCase = new URL(oldURL).hash || "#";
  route();
});
dialog.addEventListener("close", () => dialog.open || history.replaceState(null, "", behindCase));
dialog.addEventListener("click", ({ target }) => target === dialog && dialog.close());
addEventListener("keydown", (event) => {
  const typing = event.target instanceof Element && event.target.matches("input, select");
  if (typing || event.ctrlKey || event.metaKey || event.altKey) return;
  if (dialog.open) shortcuts[event.key]?.click();
  else if (event.key === "/") {
    event.preventDefault();
    map?.search();
  }
});

const theme = byId("theme");
const isDark = () =>
  (document.documentElement.dataset.theme ?? (matchMedia("(prefers-color-scheme: dark)").matches && "dark")) === "dark";
const nameTheme = () => theme.replaceChildren(isDark() ? "Light theme" : "Dark theme");
theme.addEventListener("click", () => {
  document.documentElement.dataset.theme = isDark() ? "light" : "dark";
  nameTheme();
});
nameTheme();
theme.hidden = false;

for (const each of document.querySelectorAll(".command")) addCopyButton(each);
byId("map").tabIndex = -1;
document.body.classList.add("live");
route();
