import { hasWrite } from "../../model/case.ts";
import type { Fixture } from "../../model/fixture.ts";
import type { Draft, Drafter } from "./drafts.ts";
import { type Outcome, summarize } from "./outcomes.ts";
import type { Proposal } from "./propose.ts";
import { LACKS_CAPTURE, refusalAfter } from "./refusals.ts";
import type { Replayer, Run } from "./replayer.ts";
import type { Subject } from "./subjects.ts";
import type { Refusal } from "./types.ts";

const MOST_REPLAYS = 16;

export interface Bench {
  fixture: Fixture;
  subjects: readonly Subject[];
  drafter: Drafter;
  replay: Replayer;
}

export interface Settled {
  draft: Draft;
  /** The last replay. None if nothing is healed. */
  run: Run | undefined;
  refused: Map<Proposal, Refusal>;
  veto: boolean;
  /** Why the healed files are not proven as they stand, a sentence each. */
  unproven: string[];
}

/** Whether a further replay starts from the state that the first did. */
export function startsFresh({ stateless, legacy, candidate }: Fixture, subjects: readonly Subject[]): boolean {
  const keepsState = [legacy, candidate].some((target) => target?.source.kind === "url" && !target.reset);
  return stateless || !keepsState || !subjects.some((subject) => hasWrite(subject.case));
}

/** The cases that passed and now do not, or that changed along and now get other answers. */
function brokenIn({ outcomes }: Run, { carried }: Draft, subjects: readonly Subject[]): Subject[] {
  const changed = new Set(carried);
  return subjects.filter((subject) => {
    const [before, after] = [subject.before, outcomes.get(subject.case.id) as Outcome];
    const answersDiffer = (): boolean => summarize(before).answers.join() !== summarize(after).answers.join();
    return before.findings.length === 0 && (after.findings.length > 0 || (changed.has(subject) && answersDiffer()));
  });
}

/** The cases that could not be sent, and still cannot since the case whose capture they need stays as it was. */
function stranded(subjects: readonly Subject[], unhealed: ReadonlySet<Subject>): Subject[] {
  const lost = new Set<string>();
  return subjects.filter((subject) => {
    const { steps, file } = subject.case;
    const isStranded = steps.some(
      ({ uses }, index) =>
        subject.before.steps[index]?.candidate === "unsent" && uses.some((name) => lost.has(`${name} ${file}`)),
    );
    for (const name of steps.flatMap(({ capture = {} }) => Object.keys(capture)))
      lost[isStranded || unhealed.has(subject) ? "add" : "delete"](`${name} ${file}`);
    return isStranded;
  });
}

/**
 * Replays the proposals and drops those that do not hold, until one replay has shown just the files that are offered:
 * each healed case passing, and no other case the worse for it.
 */
export async function settle(proposals: readonly Proposal[], bench: Bench): Promise<Settled> {
  const { fixture, subjects, drafter } = bench;
  const refused = new Map<Proposal, Refusal>();
  let [veto, replays] = [false, 0];
  const replay = async ({ texts }: Draft): Promise<Run> => {
    const run = await bench.replay(texts);
    [veto, replays] = [veto || run.veto, replays + 1];
    return run;
  };
  /** By experiment: the first proposal with which the case breaks. None if it breaks without any. */
  const culpritOf = async (victim: Subject, made: Proposal[]): Promise<Proposal | undefined> => {
    let [harmless, harmful] = [-1, made.length];
    while (harmful - harmless > 1) {
      const count = (harmless + harmful) >> 1;
      const draft = drafter.draft(made.slice(0, count));
      if (brokenIn(await replay(draft), draft, [victim]).length > 0) harmful = count;
      else harmless = count;
    }
    return made[harmful - 1];
  };
  const redraft = (): Draft => {
    const draft = drafter.draft(proposals.filter((proposal) => !refused.has(proposal)));
    for (const [proposal, refusal] of draft.refused) refused.set(proposal, refusal);
    return draft;
  };

  for (let draft = redraft(); ; draft = redraft()) {
    if (draft.made.size === 0) return { draft, run: undefined, refused, veto, unproven: [] };
    const run = await replay(draft);
    const made = [...draft.made.keys()];
    for (const proposal of made) {
      const refusal = refusalAfter(proposal, run.outcomes.get(proposal.subject.case.id) as Outcome);
      if (refusal) refused.set(proposal, refusal);
    }
    const mayGoOn = replays < MOST_REPLAYS;
    const hasDropped = made.some((proposal) => refused.has(proposal));
    if (hasDropped && mayGoOn && startsFresh(fixture, subjects)) continue;
    for (const subject of hasDropped
      ? stranded(subjects, new Set([...refused.keys()].map((each) => each.subject)))
      : [])
      run.outcomes.set(subject.case.id, subject.before);
    for (const proposal of made.filter(({ subject }) => run.outcomes.get(subject.case.id) === subject.before))
      if (!refused.has(proposal)) refused.set(proposal, LACKS_CAPTURE);
    const broken = brokenIn(run, draft, subjects);
    const [victim] = broken;
    const why = (each: Subject): string =>
      summarize(run.outcomes.get(each.case.id) as Outcome).findings[0] ?? "its answers change";
    const culprit = victim && mayGoOn && startsFresh(fixture, subjects) && (await culpritOf(victim, made));
    if (victim && culprit) {
      const reason = `It passes once healed, but then the case ${victim.case.id} no longer does: ${why(victim)}.`;
      refused.set(culprit, { code: "breaks-another", reason });
      continue;
    }
    const unproven = [
      ...(hasDropped
        ? ["The healed cases passed beside repairs that were then dropped, and were not replayed without them."]
        : []),
      ...broken
        .slice(0, 5)
        .map((each) => `${each.case.id} passed in the first replay and not in the last: ${why(each)}.`),
    ];
    return { draft: hasDropped ? redraft() : draft, run, refused, veto, unproven };
  }
}
