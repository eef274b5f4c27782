// @ts-check
import { badge, button, caseLink, element, figure } from "./dom.js";

/** @import { Row } from "../../view/listing.ts" */
/** @import { MapData } from "../../view/page.ts" */

const PAGE_ROWS = 50;
const GRADES = ["veto", "fail", "inconclusive", "waived", "pass", "skip"];

/**
 * @param {Row} row
 * @param {Record<string, string>} filters
 * @param {string[]} graders
 */
function matches(row, { search = "", grade, grader = "", class: kindOfCase, operation, identity, kind }, graders) {
  const state = row.states[graders.indexOf(grader)];
  // With a grader and no grade, the cases that this grader did not let through.
  if (state && !grade && (state === "pass" || state === "skip")) return false;
  // A case passes only if no grader objects, and has any other grade if one grader gives it.
  const states = state ? [state] : grade === "pass" ? [row.state] : row.states;
  if (grade && !states.some((each) => each === grade || (each === "veto" && grade === "fail"))) return false;
  if (kindOfCase && row.class !== kindOfCase) return false;
  if (kind && (kind === "derived") !== Boolean(row.derivedFrom)) return false;
  if (operation && !row.operations.includes(operation)) return false;
  if (identity && !row.callers.includes(identity)) return false;
  if (!search) return true;
  const text = [row.id, row.what, row.operations, row.callers].join(" ").toLowerCase();
  const words = search.toLowerCase().split(/\s+/);
  return words.every((word) => text.includes(word));
}

/**
 * @param {Row} row
 * @param {string[]} graders
 */
function mapRow({ id, class: kindOfCase, derivedFrom, what, states }, graders) {
  const name = element(
    "th",
    { scope: "row" },
    element("a", { href: caseLink(id) }, id),
    " ",
    element("small", {}, derivedFrom ? `${kindOfCase}, derived` : kindOfCase),
    what && element("span", { class: "what" }, what),
  );
  const cells = states.map((state, index) =>
    element("td", { class: "grade", "data-grader": graders[index] ?? "" }, badge(state)),
  );
  return element("tr", {}, name, cells);
}

/** @param {MapData} data */
function filterForm({ rows, graders }) {
  /** @param {(row: Row) => string | string[]} pick */
  const valuesOf = (pick) => [...new Set(rows.flatMap(pick))].sort();
  const choices = {
    grade: GRADES,
    grader: graders,
    class: valuesOf((row) => row.class),
    operation: valuesOf((row) => row.operations),
    identity: valuesOf((row) => row.callers),
    kind: ["frozen", "derived"],
  };
  const selects = Object.entries(choices).map(([name, values]) => {
    const options = values.map((value) => element("option", { value }, value));
    const select = element("select", { name }, element("option", { value: "" }, "any"), options);
    return element("label", {}, element("span", {}, name), select);
  });
  const search = element("input", { type: "search", name: "search", placeholder: "Id, finding or operation ( / )" });
  const field = element("label", { class: "search" }, element("span", {}, "search"), search);
  return element("form", { class: "filters", role: "search" }, field, selects);
}

/**
 * The failure map with its filters. Only one page of rows is in the document at a time.
 * @param {HTMLElement} place
 * @param {MapData} data
 */
export function mountMap(place, data) {
  const { rows, graders } = data;
  const form = filterForm(data);
  const fields = [...form.querySelectorAll("input"), ...form.querySelectorAll("select")];
  const body = element("tbody");
  const status = element("p", { role: "status" });
  let [matching, start] = [rows, 0];
  const previous = button("Previous", () => showFrom(start - PAGE_ROWS));
  const next = button("Next", () => showFrom(start + PAGE_ROWS));
  const clear = button("Clear filters", () => {
    setFilters(new URLSearchParams());
    form.dispatchEvent(new Event("input"));
    fields[0]?.focus();
  });

  /** @param {number} first */
  function showFrom(first) {
    start = first;
    const page = matching.slice(start, start + PAGE_ROWS);
    body.replaceChildren(...page.map((row) => mapRow(row, graders)));
    const paged = matching.length > PAGE_ROWS;
    const range = paged ? `${figure(start + 1)} to ${figure(start + page.length)} of ` : "";
    const all = matching.length < rows.length ? `, out of ${figure(rows.length)} listed` : "";
    status.textContent = `${range}${figure(matching.length)} ${matching.length === 1 ? "case" : "cases"}${all}`;
    if (page.length === 0) {
      const cell = element("td", { class: "nothing", colspan: `${graders.length + 1}` }, "No listed case matches.");
      body.append(element("tr", {}, cell));
    }
    previous.hidden = next.hidden = !paged;
    [previous.disabled, next.disabled] = [start === 0, start + PAGE_ROWS >= matching.length];
  }

  const filters = () => Object.fromEntries(fields.filter(({ value }) => value).map(({ name, value }) => [name, value]));
  function applyFilters() {
    const chosen = filters();
    matching = rows.filter((row) => matches(row, chosen, graders));
    clear.hidden = Object.keys(chosen).length === 0;
    showFrom(0);
  }

  /** @param {URLSearchParams} chosen */
  function setFilters(chosen) {
    for (const field of fields) {
      const value = chosen.get(field.name) ?? "";
      field.value = value;
      // A value that no listed case has must match nothing, not everything.
      if (field.value !== value) field.append(element("option", { value, selected: "" }, value));
    }
    applyFilters();
  }

  const address = () => `#${String(new URLSearchParams(filters())) || "map"}`;
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("input", () => {
    applyFilters();
    history.replaceState(null, "", address());
  });
  const heads = graders.map((name) => element("th", { class: "grade" }, name));
  const head = element("thead", {}, element("tr", {}, element("th", {}, "Case"), heads));
  const table = element("div", { class: "card flush scroll" }, element("table", { class: "map" }, head, body));
  place.append(form, element("div", { class: "pager" }, status, clear, previous, next), table);
  applyFilters();
  return { setFilters, matching: () => matching, search: () => fields[0]?.focus() };
}
