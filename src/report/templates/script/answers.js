// @ts-check
import { button, element, figure } from "./dom.js";

/** @import { ExchangeView } from "../../view/exchange.ts" */
/** @import { Block } from "../../view/fold.ts" */
/** @import { Line } from "../../view/side-by-side.ts" */

/** @param {Line} line */
function lineRow(line) {
  const cells = /** @type {const} */ (["legacy", "candidate"]).map((side) => {
    const [before, changed, after] = line[side] ?? [];
    return element("td", { class: side }, before, changed && element("mark", {}, changed), after);
  });
  return element("tr", { class: line.mark ?? "" }, cells, element("td", { class: "mark" }, line.label));
}

/** @param {Node | string} content */
const foldRow = (content) => element("tr", { class: "fold" }, element("td", { colspan: "3" }, content));

/** @param {Block} block */
function blockRows({ lines, fold, omitted }) {
  if (!fold) return lines.map(lineRow);
  if (lines.length === 0) return [foldRow(`⋯ ${fold}, left out of this page`)];
  const held = [
    ...lines.map(lineRow),
    ...(omitted ? [foldRow(`⋯ ${figure(omitted)} more, left out of this page`)] : []),
  ];
  const toggle = button(fold, () => setOpen(toggle.ariaExpanded === "false"));
  /** @param {boolean} open */
  function setOpen(open) {
    toggle.ariaExpanded = String(open);
    for (const row of held) row.hidden = !open;
  }
  setOpen(false);
  return [foldRow(toggle), ...held];
}

/** @param {ExchangeView} exchange */
export function answersTable({ sides, parts, mapping }) {
  const mapped = mapping.some(({ what }) => what === "answer");
  const heads = sides.map(({ side, ms }) => {
    const note = `${ms} ms${mapped && side === "candidate" ? ", in the legacy's terms" : ""}`;
    return element("th", { class: side }, side === "legacy" ? "Legacy " : "Candidate ", element("small", {}, note));
  });
  const markHead = element("th", { class: "mark" }, element("span", { class: "unseen" }, "Mark"));
  const bodies = parts.map(({ title, blocks }) =>
    element(
      "tbody",
      {},
      element("tr", { class: "part" }, element("th", { colspan: "3", scope: "rowgroup" }, title)),
      blocks.flatMap(blockRows),
    ),
  );
  const head = element("thead", {}, element("tr", {}, heads, markHead));
  return element("table", { class: sides.length > 1 ? "answers" : "answers alone" }, head, bodies);
}
