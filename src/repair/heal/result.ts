import type { Fixture } from "../../model/fixture.ts";
import { listSome } from "../../model/words.ts";
import { portablePath } from "../../pins/code.ts";
import type { Draft } from "./drafts.ts";
import { frozenRevisions, healedPath } from "./files.ts";
import { findingsOf, isSuccess, type Outcome, summarize } from "./outcomes.ts";
import type { Proposal, Proposer } from "./propose.ts";
import { distinct, fixOf, rootCauseOf } from "./repairs.ts";
import type { Run } from "./replayer.ts";
import { type Settled, startsFresh } from "./settle.ts";
import type { Subject } from "./subjects.ts";
import type { HealedCase, HealResult, Refusal } from "./types.ts";

const STILL_SERVED =
  "The legacy also serves the old request. A client that still sends it will break, and the healed case no longer shows that.";
const KEEPS_STATE =
  'A url target keeps what each replay wrote. Give it a "reset", or say "stateless: true" if that is so.';

const joined = (parts: string[]): string => distinct(parts).join("; ");

function healedCase(fixture: Fixture, proposal: Proposal, lines: number[], after: Outcome): HealedCase {
  const { subject, repairs, doubts, mapping } = proposal;
  const { id, file } = subject.case;
  return {
    case: id,
    file: portablePath(fixture.folder, healedPath(file)),
    source: portablePath(fixture.folder, file),
    lines,
    rootCause: joined(repairs.map(rootCauseOf)),
    fix: joined(repairs.map(fixOf)),
    repairs,
    before: summarize(subject.before),
    after: summarize(after),
    notes: [...(mapping.length > 0 ? [STILL_SERVED] : []), ...doubts.map(({ reason }) => `Left as it is: ${reason}`)],
  };
}

/** A stale case that expects a 404 or a 400 goes on passing. It is not healed, but a person should know. */
export function leftBehind(subjects: readonly Subject[], { carried }: Draft, proposer: Proposer): string[] {
  const changed = new Set(carried);
  const expectsRefusal = ({ case: { steps }, before }: Subject): boolean =>
    findingsOf(before).length === 0 && steps.some(({ expect }) => !isSuccess(expect?.status ?? 200));
  const stale = subjects.filter(
    (each) => expectsRefusal(each) && !changed.has(each) && proposer.propose(each, true).edits.length > 0,
  );
  const ids = listSome(stale.map((each) => each.case.id));
  return ids
    ? [`These expect a refusal and still use an old name or path, so they may pass for the wrong reason: ${ids}.`]
    : [];
}

/** `untried` has the refusals that needed no second replay. */
export function resultOf(
  fixture: Fixture,
  subjects: readonly Subject[],
  first: Run,
  untried: ReadonlyMap<Subject, Refusal>,
  settled: Settled,
): HealResult {
  const { draft, unproven } = settled;
  const { outcomes, general } = (draft.made.size > 0 && settled.run) || first;
  const after = (subject: Subject): Outcome => outcomes.get(subject.case.id) as Outcome;
  const isRecovered = (subject: Subject): boolean =>
    findingsOf(subject.before).length > 0 && findingsOf(after(subject)).length === 0;
  const recovered = new Set(
    [...untried]
      .filter(([subject, { code }]) => code !== "security-veto" && isRecovered(subject))
      .map(([subject]) => subject),
  );
  const refusals = new Map([
    ...untried,
    ...[...settled.refused].map(([{ subject }, refusal]) => [subject, refusal] as const),
  ]);
  const refused = subjects.flatMap((subject) => {
    const refusal = recovered.has(subject) ? undefined : refusals.get(subject);
    const source = (): string => portablePath(fixture.folder, subject.case.file);
    return refusal ? [{ case: subject.case.id, source: source(), ...refusal, before: summarize(subject.before) }] : [];
  });
  const healed = [...draft.made].map(([proposal, lines]) =>
    healedCase(fixture, proposal, lines, after(proposal.subject)),
  );
  const veto = first.veto || settled.veto;
  const isQuiet = healed.length === 0 && refused.length === 0;
  const doubts =
    healed.length > 0 ? [...unproven, ...general.map(({ message }) => `The replay as a whole holds: ${message}.`)] : [];
  return {
    revision: fixture.revision,
    cases: subjects.length,
    verdict: veto
      ? "fail"
      : isQuiet
        ? "skip"
        : healed.length === 0
          ? "fail"
          : doubts.length > 0
            ? "inconclusive"
            : "pass",
    veto,
    healed,
    refused,
    recovered: [...recovered].map((subject) => subject.case.id),
    carried: draft.carried.map((subject) => subject.case.id),
    files: [],
    frozen: frozenRevisions(fixture, [...[...draft.made.keys()].map(({ subject }) => subject), ...draft.carried]),
    notes: [
      ...doubts,
      ...(healed.length > 0 && unproven.length > 0 && !startsFresh(fixture, subjects) ? [KEEPS_STATE] : []),
    ],
  };
}
