// @ts-check
import { answersTable } from "./answers.js";
import { badge, byId, caseLink, command, disclosure, element, figure } from "./dom.js";

/** @import { CaseView } from "../../view/case.ts" */
/** @import { ExchangeView, SideView } from "../../view/exchange.ts" */
/** @import { FindingView } from "../../view/finding.ts" */
/** @import { Row } from "../../view/listing.ts" */
/** @import { MapData } from "../../view/page.ts" */

/** @type {Map<string, CaseView> | undefined} Parsed when the first case is opened, so that the page is ready sooner. */
let traces;

/** @param {string} text */
const remark = (text) => element("p", { class: "about" }, text);
/** @param {string} text */
const label = (text) => element("p", { class: "label" }, text);

/** @param {FindingView} finding */
function findingItem({ state, what, value, rule, hint, waiver, accept }) {
  const notes = [value && element("code", {}, value), hint && `Hint: ${hint}.`, waiver].map(
    (note) => note && element("p", {}, note),
  );
  const lines = accept && disclosure("If this is intended", label("Add to the fixture"), command(accept));
  return element("li", {}, badge(state), element("div", {}, what, " ", element("small", {}, rule), notes, lines));
}

/**
 * @param {SideView[]} sides
 * @param {string} title
 * @param {(side: SideView) => Node} content
 */
function perSide(sides, title, content) {
  const columns = sides.map((each) => element("div", {}, label(`${title} ${each.side}`), content(each)));
  return element("div", { class: "pair" }, columns);
}

/**
 * @param {string[]} heads
 * @param {string[][]} rows
 */
function smallTable(heads, rows) {
  /** @type {(tag: "th" | "td", texts: string[]) => Node} */
  const row = (tag, texts) => element("tr", {}, ...texts.map((text) => element(tag, {}, text)));
  const body = element("tbody", {}, ...rows.map((texts) => row("td", texts)));
  return element("table", { class: "small" }, element("thead", {}, row("th", heads)), body);
}

/**
 * @param {ExchangeView} exchange
 * @param {boolean} open
 */
function exchangeSection(exchange, open) {
  const { title, request, caller, sides, findings, mapping, absorbed, remarks } = exchange;
  const [worst] = findings;
  const summary = element(
    "summary",
    {},
    element("strong", {}, title),
    element("span", { class: "what" }, element("code", {}, request), ` as ${caller}`),
    element("span", { class: "reach" }, sides.map(({ outcome }) => outcome).join(" → ")),
    worst && badge(worst.state),
  );
  const sentAlike = sides[0]?.request === sides[1]?.request;
  const renamings = mapping.map(({ what, legacy, candidate }) => [what, legacy, candidate]);
  const setAside = absorbed.map(({ at, why }) => [at, why]);
  const inside = element(
    "div",
    { class: "inside" },
    findings.length > 0 && element("ul", { class: "findings" }, findings.map(findingItem)),
    remarks.map(remark),
    sentAlike
      ? [label("Request to both sides"), element("pre", {}, sides[0]?.request)]
      : perSide(sides, "Request to the", (side) => element("pre", {}, side.request)),
    answersTable(exchange),
    setAside.length > 0 && smallTable(["Set aside", "Why"], setAside),
    mapping.length > 0 && disclosure("Mapping applied", smallTable(["In the", "Legacy", "Candidate"], renamings)),
    disclosure(
      "Answers as they arrived",
      perSide(sides, "From the", ({ answer }) => element("pre", {}, answer)),
    ),
    disclosure(
      "Send it with curl",
      remark("Set the variables first: the origin of each side, and any credential."),
      perSide(sides, "To the", ({ curl }) => (curl ? command(curl) : remark("Too long for this page."))),
    ),
  );
  return element("details", { class: "card flush cause step", ...(open && { open: "" }) }, summary, inside);
}

/**
 * @param {string} id
 * @param {Row | undefined} row
 * @param {MapData} data
 */
export function caseContent(id, row, { graders, program }) {
  traces ??= new Map(JSON.parse(byId("trace-data").textContent ?? ""));
  const view = traces.get(id);
  // An id from the address may be anyone's text, so it never goes into a command.
  const show = [
    label("Print it in the terminal, from the packet's folder"),
    command(`${program} show . ${row ? (row.word ?? row.id) : "CASE"}`),
  ];
  if (!row) return [remark("This page has no case of that id. The packet may have it."), ...show];
  const origin = row.derivedFrom && [
    ", derived from ",
    element("a", { href: caseLink(row.derivedFrom) }, row.derivedFrom),
  ];
  const grades = row.states.map((state, index) => element("li", {}, `${graders[index]} `, badge(state)));
  const heading = [
    element("p", { class: "about" }, `Class ${row.class}`, origin, ". ", view?.remarks.join(" ")),
    element("ul", { class: "grades" }, grades),
  ];
  if (!view) {
    const found = row.what
      ? [label(`The first of its findings (${figure(row.findings ?? 1)})`), element("p", {}, row.what)]
      : [];
    const why = element("p", { class: "left-out" }, "This page leaves out the requests and answers of this case.");
    return [...heading, ...found, why, ...show];
  }
  const firstFinding = view.exchanges.findIndex(({ findings }) => findings.length > 0);
  const steps = view.exchanges.map((exchange, index) =>
    exchangeSection(exchange, exchange.findings.length > 0 || (firstFinding < 0 && index === 0)),
  );
  return [...heading, ...steps, label("Replay this case"), command(view.replay), ...show];
}
