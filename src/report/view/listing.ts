import type { Assessment } from "../../grading/assessment.ts";
import { type CaseResult, isOpen, type Level } from "../../model/result.ts";
import { FILES } from "../../packet/format.ts";
import { fromFile, hasAt, idOf } from "../packet-lines.ts";
import { printable } from "../printable.ts";
import { quoted } from "./commands.ts";
import { STATE_ORDER, type State, statesOf, worstOf } from "./states.ts";
import { clip, splitMessage } from "./text.ts";

/** A row of the failure map. */
export interface Row {
  id: string;
  /** The id as a shell word, where that is not the id itself. */
  word?: string;
  class: string;
  derivedFrom?: string;
  /** In the order of the graders. */
  states: State[];
  state: State;
  operations: string[];
  callers: string[];
  /** The first finding, and how many there are. */
  what?: string;
  findings?: number;
}

export interface Listing {
  rows: Row[];
  /** The cases whose requests and answers the page should hold, in the order of the files. */
  wanted: { row: Row; result: CaseResult }[];
  /** Cases that have no row: those with a failure, open or waived, and those without. */
  unlisted: { failing: number; clean: number };
}

const MOST = { vetoes: 200, failingRows: 20_000, rowCharacters: 5_000_000, failingTraces: 500, cleanRows: 500 };
const NO_FINDINGS = Buffer.from('"findings":[]}');
const levelMark = (level: Level): Buffer => Buffer.from(`"level":"${level}"`);
const VETO = levelMark("veto");
const FAILURES = [levelMark("fail"), VETO, levelMark("inconclusive")];

/** Inside a JSON string the quotes would be escaped, so no answer can pose as a level. */
const hasFailure = (line: Buffer): boolean =>
  !hasAt(line, NO_FINDINGS, line.length - NO_FINDINGS.length) && FAILURES.some((level) => line.includes(level));

/** `named` are the cases that the page links to. They always get a row. */
export function listCases(packet: string, assessment: Assessment, named: ReadonlySet<string>): Listing {
  const graders = Object.keys(assessment.graders);
  const listing: Listing = { rows: [], wanted: [], unlisted: { failing: 0, clean: 0 } };
  const { uses, causes } = assessment;
  const allClean = causes.length === 0 && [...uses.exceptions, ...uses.declarations].every((times) => times === 0);
  let [vetoes, failing, clean, characters] = [0, 0, 0, 0];
  fromFile(packet, FILES.results, (lines) => {
    for (const line of lines) {
      const fails = hasFailure(line);
      const fits = fails ? ++failing <= MOST.failingRows && characters < MOST.rowCharacters : ++clean <= MOST.cleanRows;
      // The sweep comes last in the file, and its vetoes must not be crowded out by what came before.
      const urgent = fails && vetoes < MOST.vetoes && line.includes(VETO);
      if (urgent) vetoes++;
      if (!fits && allClean) break;
      if (!fits && !urgent && (hasAt(line, NO_FINDINGS, line.length - NO_FINDINGS.length) || !named.has(idOf(line)))) {
        listing.unlisted[fails ? "failing" : "clean"]++;
        continue;
      }
      const result: CaseResult = JSON.parse(line.toString());
      const row = rowOf(result, graders);
      listing.rows.push(row);
      characters += row.id.length + (row.what?.length ?? 0) + String(row.operations).length;
      if (!fails || urgent || failing <= MOST.failingTraces || named.has(result.id))
        listing.wanted.push({ row, result });
    }
  });
  if (allClean) listing.unlisted.clean = assessment.cases - listing.rows.length;
  const rank = ({ state, derivedFrom }: Row): number => STATE_ORDER.indexOf(state) * 2 + (derivedFrom ? 1 : 0);
  listing.rows.sort((left, right) => rank(left) - rank(right));
  return listing;
}

export const distinct = (texts: (string | undefined)[]): string[] =>
  [...new Set(texts)].filter((text) => text !== undefined).map((text) => printable(text));

function rowOf(result: CaseResult, graders: string[]): Row {
  const { findings } = result;
  const [id, word] = [printable(result.id), quoted(result.id)];
  const states = statesOf(result, graders);
  const telling = findings.filter((finding) => finding.grader !== "contract" && isOpen(finding));
  const first = telling[0] ?? findings.find(isOpen) ?? findings[0];
  return {
    id,
    word: word === id ? undefined : word,
    class: result.class,
    derivedFrom: result.derivedFrom && printable(result.derivedFrom),
    states,
    state: worstOf(states),
    operations: distinct(findings.map(({ operation }) => operation)),
    callers: distinct(findings.map(({ caller }) => caller)),
    what: first && clip(splitMessage(first).what, 160),
    findings: findings.length || undefined,
  };
}
