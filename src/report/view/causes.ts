import { runRules } from "../../grading/run-checks.ts";
import { own } from "../../model/json.ts";
import { type Cause, isOpen } from "../../model/result.ts";
import { plural } from "../../model/words.ts";
import type { RunRecord } from "../../packet/format.ts";
import { printable } from "../printable.ts";
import type { CaseView } from "./case.ts";
import type { ExchangeView } from "./exchange.ts";
import { findingView } from "./finding.ts";
import type { Line } from "./side-by-side.ts";
import { clip, count, firstOf, link } from "./text.ts";

const MOST_CAUSES = 200;
const MOST_NOTES = 50;
const OPEN_AT_FIRST = 1;
const EXCERPT_LINES = 14;

/** The causes that the page lists, which is those that decide and then the notes. */
export function listedCauses(causes: readonly Cause[]): Cause[] {
  const open = causes.filter(({ finding }) => isOpen(finding));
  return [...open.slice(0, MOST_CAUSES), ...causes.filter(({ finding }) => !isOpen(finding)).slice(0, MOST_NOTES)];
}

export function causesView(causes: readonly Cause[], run: RunRecord, traces: ReadonlyMap<string, CaseView>) {
  const listed = listedCauses(causes);
  const views = listed.map(({ finding, trial, frozen, derived, cases }, index) => {
    const view = trial === undefined ? undefined : traces.get(trial);
    // What a request did behind its answer shows in the observation that follows it.
    const onward = view?.exchanges.slice(finding.exchange ?? 0) ?? [];
    const observation = onward.find(({ title, findings }) => title.startsWith("observe") && findings.length > 0);
    const exchange = shows(onward[0], finding.at) ? onward[0] : (observation ?? onward[0]);
    const rules = run.graders.find(({ name }) => name === finding.grader)?.rules ?? runRules;
    const reach = [frozen > 0 && plural(frozen, "case"), derived > 0 && `${count(derived)} derived`].filter(Boolean);
    const named = [...new Set([...(trial === undefined ? [] : [trial]), ...cases])];
    const unnamed = frozen + derived - named.length;
    return {
      ...findingView(finding, run),
      number: index + 1,
      open: index < OPEN_AT_FIRST && isOpen(finding),
      reach: reach.join(" + ") || "whole run",
      meaning: own(rules, finding.rule)?.summary.replaceAll("`", ""),
      cases: named.map((id) => ({ id: clip(id, 200), href: link({ case: id }) })),
      unnamed: unnamed > 0 ? count(unnamed) : undefined,
      trace: exchange && excerptOf(exchange, finding.at),
      replay: view?.replay ?? (finding.replay && printable(finding.replay)),
    };
  });
  return { shown: views, more: causes.length > listed.length ? count(causes.length - listed.length) : undefined };
}

const shows = (exchange: ExchangeView | undefined, place: string): boolean =>
  exchange?.parts.some(({ blocks }) => blocks.some(({ lines }) => lines.some(({ at }) => at === place))) ?? false;

/** The request, the status, and the lines around the cause's own place. */
function excerptOf({ sides, parts, caller }: ExchangeView, at: string) {
  const [status, ...rest] = parts;
  const sought = at.startsWith("header") ? "Headers" : at.startsWith("cookie") ? "Cookies" : "Body";
  const part = rest.find(({ title }) => title.startsWith(sought));
  const blocks = part?.blocks ?? [];
  const rows = blocks.flatMap((block): (Line | { fold: string })[] =>
    block.fold ? [{ fold: block.fold }] : block.lines,
  );
  const named = rows.map((row) => ("at" in row ? row.at : undefined));
  const ownRow = named.includes(at) ? named.indexOf(at) : named.findIndex(Boolean);
  const start = ownRow < EXCERPT_LINES - 3 ? 0 : ownRow - 3;
  const { shown, more } = firstOf(rows.slice(start), EXCERPT_LINES);
  const [line = "", ...others] = (sides[0]?.request ?? "").split("\n");
  const body = others.includes("") ? others.slice(others.indexOf("") + 1).join("\n") : "";
  return {
    caller,
    request: clip(line, 200),
    body: clip(body, 300, true),
    hasLegacy: sides.length > 1,
    rows: [
      ...(status?.blocks[0]?.lines ?? []),
      ...(start > 0 ? [{ fold: "earlier lines are in the case" }] : []),
      ...shown,
      ...(more || blocks.at(-1)?.omitted ? [{ fold: "the rest is in the case" }] : []),
    ],
  };
}
