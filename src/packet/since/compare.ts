import type { Assessment } from "../../grading/assessment.ts";
import type { Grader } from "../../grading/grader.ts";
import { CutoverError } from "../../model/errors.ts";
import { type CaseResult, type Finding, isOpen } from "../../model/result.ts";
import { listSome, plural } from "../../model/words.ts";
import { compareCases } from "../../pins/cases.ts";
import { departures, readContents } from "../contents.ts";
import type { DecisionRecord, Statement } from "../decision-record.ts";
import { FILES, type RunRecord } from "../format.ts";
import { readCaseDigests, readContracts, readPacketFile, readResults, readRunRecord } from "../read.ts";
import { regradeWith } from "../regrade.ts";
import { changedRules, loosenedRules } from "./rule-changes.ts";
import type { Listed, Problem, Since } from "./since.ts";

const MOST_LISTED = 200;
const listed = <Entry>(entries: Entry[]): Listed<Entry> => ({
  count: entries.length,
  first: entries.slice(0, MOST_LISTED),
});

/** The open findings of a run, each once. */
class Problems extends Map<string, Problem> {
  #add({ grader, rule, level, at }: Finding, id?: string, derived?: true): void {
    const key = JSON.stringify([id, grader, rule, at]);
    if (!derived || !this.has(key)) this.set(key, { case: id, grader, rule, level, at, derived });
  }

  addResult({ id, derivedFrom, findings }: CaseResult): void {
    for (const finding of findings.filter(isOpen))
      this.#add(finding, derivedFrom ?? id, derivedFrom ? true : undefined);
  }

  addRun({ causes }: Assessment): this {
    for (const { finding, trial } of causes) if (trial === undefined && isOpen(finding)) this.#add(finding);
    return this;
  }

  static of(packet: string): Problems {
    const problems = new Problems();
    for (const result of readResults(packet)) problems.addResult(result);
    return problems.addRun(readPacketFile(packet, FILES.assessment));
  }
}

/** Checks an earlier packet before anything is sent, and returns what compares a finished run with it. */
export function comparerSince(earlier: string, graders: readonly Grader[]): (packet: string) => Since {
  const contents = readContents(earlier);
  const before = readRunRecord(earlier);
  const { subject, predicate } = readPacketFile<Statement<DecisionRecord>>(earlier, FILES.decision);
  const damage = departures(contents, subject, [FILES.decision, FILES.envelope]);
  if (damage.length > 0) throw new CutoverError("packet", `${earlier} is not as it was written: ${listSome(damage)}`);
  const { revision, startedAt, decision } = predicate;
  const record = `sha256:${contents.get(FILES.decision)}`;
  return (packet) => ({
    earlier: { revision, startedAt, decision, record },
    ...compare(earlier, before, packet, graders),
  });
}

function compare(
  earlier: string,
  before: RunRecord,
  packet: string,
  graders: readonly Grader[],
): Omit<Since, "earlier"> {
  const now = readRunRecord(packet);
  const [then, today, byOldRules] = [Problems.of(earlier), Problems.of(packet), new Problems()];
  const old = { rules: before.rules, contracts: readContracts(earlier) };
  const regraded = regradeWith(graders, packet, (line) => byOldRules.addResult(JSON.parse(line)), old);
  byOldRules.addRun(regraded);

  const cases = compareCases(readCaseDigests(earlier), readCaseDigests(packet));
  const changed = changedRules(before, now);
  const [absent, altered] = [new Set(cases.dropped), new Set(cases.changed)];
  // A partial run drops nothing; it only leaves cases out.
  const dropped = now.facts.selection ? [] : cases.dropped;
  const gone = [...then].filter(
    ([key, problem]) => !today.has(key) && !(now.facts.selection && absent.has(problem.case ?? "")),
  );
  const wasAskedAgain = askedAgain(before, changed, (id) => absent.has(id) || altered.has(id));
  const unasked = gone.map(([, problem]) => problem).filter((problem) => !wasAskedAgain(problem));
  const isFixed = ([key, problem]: [string, Problem]): boolean => wasAskedAgain(problem) && !byOldRules.has(key);
  return {
    fixed: listed(gone.filter(isFixed).map(([, problem]) => problem)),
    new: listed([...today].filter(([key]) => !then.has(key)).map(([, problem]) => problem)),
    unproven: listed(gone.filter((entry) => !isFixed(entry)).map(([, problem]) => problem)),
    droppedCases: listed(dropped),
    changedCases: listed(cases.changed),
    addedCases: listed(cases.added),
    loosenedRules: loosenedRules(before, now),
    changedRules: changed,
    underOldRules: underOldRules(regraded, unasked, dropped),
  };
}

/** Whether this run put the same question that gave an earlier problem. Old rules can be applied again; old code cannot. */
function askedAgain(before: RunRecord, changed: string[], caseMoved: (id: string) => boolean) {
  const codeChanged = changed.some((name) => name.startsWith("code in "));
  const mappedOtherwise = changed.includes("mapping module") || (codeChanged && "mapping module" in before.pins.rules);
  const sweptOtherwise = changed.includes("sweep") || changed.includes("identities");
  const isCustom = (grader: string): boolean => before.graders.some(({ name, builtIn }) => name === grader && !builtIn);
  return ({ case: id, grader, derived }: Problem): boolean =>
    !(id !== undefined && caseMoved(id)) &&
    !(derived && sweptOtherwise) &&
    !(isCustom(grader) && (codeChanged || changed.includes("graders"))) &&
    !(mappedOtherwise && (grader === "outcome" || grader === "error"));
}

/** What was not asked again keeps its earlier grade, and a dropped case is evidence that is missing. */
function underOldRules(
  { decision, reason }: Assessment,
  unasked: Problem[],
  dropped: string[],
): Since["underOldRules"] {
  if (decision !== "reject" && unasked.some(({ level }) => level === "veto"))
    return { decision: "reject", reason: "an earlier veto was not put to the test again" };
  if (decision !== "go") return { decision, reason };
  if (unasked.length > 0)
    return { decision: "hold", reason: `${plural(unasked.length, "earlier finding")} not put to the test again` };
  return dropped.length > 0
    ? { decision: "hold", reason: `${plural(dropped.length, "case")} dropped` }
    : { decision, reason };
}
