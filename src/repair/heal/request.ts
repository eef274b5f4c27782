import { basename } from "node:path";
import type { Fixture } from "../../model/fixture.ts";
import { listSome, plural } from "../../model/words.ts";
import { portablePath } from "../../pins/code.ts";
import type { PatchedFile, Proposal } from "../pull-request/index.ts";
import type { Draft, Drafter } from "./drafts.ts";
import { healedPath } from "./files.ts";
import { distinct, rootCauseOf } from "./repairs.ts";
import type { CaseOutcome, HealResult } from "./types.ts";

export const outcomeText = ({ grade, answers, findings }: CaseOutcome): string =>
  `${grade} (${findings[0] ?? answers.join(", ")})`;

/** A reviewer sees the changed lines in the case file itself. That of a frozen revision stays, and gets a copy. */
function patchedFiles(fixture: Fixture, { frozen }: HealResult, { texts }: Draft, drafter: Drafter): PatchedFile[] {
  const path = (file: string): string => portablePath(fixture.folder, file);
  return [...texts].flatMap(([file, after]): PatchedFile[] => {
    const before = drafter.original(file).text;
    if (frozen.length === 0) return [{ path: path(file), before, after }];
    return [
      { path: path(file), before, after: before },
      { path: path(healedPath(file)), before: undefined, after, replaces: true },
    ];
  });
}

export function proposalOf(fixture: Fixture, result: HealResult, draft: Draft, drafter: Drafter): Proposal {
  const { healed, refused, recovered, carried, frozen, notes, verdict } = result;
  const listed = (title: string, lines: string[]) => (lines.length > 0 ? [{ title, lines }] : []);
  return {
    verdict: verdict === "skip" ? "inconclusive" : verdict,
    topic: `heal ${fixture.revision} ${basename(fixture.file).replace(/^fixture\.ya?ml$/, "")}`,
    title: `Heal ${plural(healed.length, "case")} of ${fixture.revision} after a contract change`,
    rootCause: distinct(
      healed.flatMap(({ repairs }) => repairs.map((each) => `${rootCauseOf(each)}: ${each.evidence.join(", ")}`)),
    ),
    fix: healed.map((each) => `${each.case} (${each.source}:${each.lines.join(",")}): ${each.fix}`),
    results: healed.map((each) => ({
      check: each.case,
      before: outcomeText(each.before),
      after: outcomeText(each.after),
    })),
    sections: [
      ...listed(
        "Not healed",
        refused.map((each) => `${each.case}: ${each.reason}`),
      ),
      ...listed("Notes", [
        ...(frozen.length > 0
          ? [`${listSome(frozen)} is frozen, so the healed cases are a copy for a new revision to name.`]
          : []),
        ...(recovered.length > 0 ? [`These pass again with no change of their own: ${listSome(recovered)}.`] : []),
        ...(carried.length > 0 ? [`These changed through an anchor, and pass as before: ${listSome(carried)}.`] : []),
        ...healed.flatMap((each) => each.notes.map((note) => `${each.case}: ${note}`)),
        ...notes,
      ]),
    ],
    files: patchedFiles(fixture, result, draft, drafter),
  };
}
