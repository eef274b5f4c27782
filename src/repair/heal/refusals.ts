import type { Case } from "../../model/case.ts";
import type { Fixture } from "../../model/fixture.ts";
import { findingsOf, isSuccess, type Outcome, summarize, vetoOf } from "./outcomes.ts";
import type { Proposal } from "./propose.ts";
import { fixOf } from "./repairs.ts";
import type { Refusal } from "./types.ts";

const isProtected = (each: Case): boolean => each.class === "malformed" || each.class === "authorization";
const tried = ({ repairs }: Proposal): string => repairs.map(fixOf).join("; ");

const remarks = ({ misfits, subject }: Proposal): string[] => (isProtected(subject.case) ? [] : misfits.slice(0, 3));

const intoSuccess = (each: Case): Refusal => ({
  code: "protected-class",
  reason: `Its class is ${each.class}, and such a case is never healed into a success.`,
});

export const LACKS_CAPTURE: Refusal = {
  code: "no-repair",
  reason: "It needs a capture of an earlier case that still fails.",
};
const lacksCapture = ({ steps }: Outcome): boolean =>
  steps.some(({ candidate }) => candidate === "unsent") && steps.every(({ missed }) => missed.length === 0);

function vetoed(outcome: Outcome, when: string): Refusal | undefined {
  const veto = vetoOf(outcome);
  if (veto && findingsOf(outcome).every(({ level, rule }) => level !== "veto" || rule === "access-closed"))
    return { code: "identity", reason: `Its caller is refused (${veto.message}), and heal never changes an identity.` };
  return veto && { code: "security-veto", reason: `${when} a security veto, which no repair lifts: ${veto.message}.` };
}

function needsMapping({ mapping }: Proposal): Refusal | undefined {
  const reason =
    "The case is right for the legacy, so the repair is a mapping in the fixture, not an edit of the case.";
  return mapping.length > 0 ? { code: "needs-mapping", reason, mapping } : undefined;
}

/** An answer that differs in its content only, which a repair of the request cannot mend. */
function unmetContent(outcome: Outcome): string | undefined {
  const unmet = outcome.findings.filter(({ rule }) => rule === "expectation-unmet");
  return unmet.some(({ at }) => at === "status") ? undefined : unmet[0]?.message;
}

function withNothingToTry(proposal: Proposal, fixture: Fixture): Refusal {
  const { before } = proposal.subject;

  const known = needsMapping(proposal) ?? proposal.doubts[0];
  if (known)
    return known.mapping
      ? known
      : {
          ...known,
          reason: proposal.doubts
            .map(({ reason }) => reason)
            .slice(0, 3)
            .join(" "),
        };
  if (!fixture.candidate.contract && !fixture.legacy?.contract)
    return {
      code: "no-contract",
      reason: "The fixture names no contract to take a repair from.",
    };
  if (lacksCapture(before)) return LACKS_CAPTURE;
  const unmet = unmetContent(before);
  if (unmet)
    return {
      code: "expectation",
      reason: `Only its answer is not as expected: ${unmet}. Heal never changes an expectation.`,
    };
  const mend = fixture.legacy ? " If the difference is meant, say so in a mapping or an exception." : "";
  return {
    code: "no-repair",
    reason: [`No rename or move explains its failure.${mend}`, ...remarks(proposal)].join(" "),
  };
}

/** Why a proposal is not even tried, if it is not. */
export function refusalBefore(proposal: Proposal, fixture: Fixture): Refusal | undefined {
  const { before, case: each } = proposal.subject;
  const veto = vetoed(before, "It has");
  if (veto) return veto;
  if (before.findings.some(({ rule }) => rule === "no-oracle"))
    return {
      code: "no-oracle",
      reason: "It has no expect and there is no legacy, so nothing could show that it passes.",
    };
  if (proposal.edits.length === 0 || before.findings.length === 0) return withNothingToTry(proposal, fixture);
  if (isProtected(each) && isSuccess(each.steps.at(-1)?.expect?.status)) return intoSuccess(each);
  if (fixture.legacy?.source.kind !== "recorded") return undefined;
  const reason = "The legacy is a recording, which has no answer to an edited case. Record it again.";
  return needsMapping(proposal) ?? { code: "no-oracle", reason };
}

/** Why a healed case is not offered, given its replay. Undefined if it is. */
export function refusalAfter(proposal: Proposal, after: Outcome): Refusal | undefined {
  const { before, case: each } = proposal.subject;
  const succeeds = (index: number): boolean => isSuccess(after.steps[index]?.candidate);
  // An earlier step may succeed if it sets the scene, which it shows by a capture or by expecting to.
  const isUnwanted = each.steps.some(
    ({ capture, expect }, index) =>
      succeeds(index) && (index === each.steps.length - 1 || !(capture || isSuccess(expect?.status))),
  );
  const veto = vetoed(after, "Once healed it has");
  if (veto) return veto;
  if (isProtected(each) && isUnwanted) return intoSuccess(each);
  // Two sides that both refuse an edited request agree, and show nothing.
  const isHollow = each.steps.some(
    ({ expect }, index) =>
      !succeeds(index) &&
      expect?.status === undefined &&
      (isSuccess(before.steps[index]?.legacy) || !isProtected(each)),
  );
  if (findingsOf(after).length === 0 && !after.waived && !isHollow) return undefined;

  if (lacksCapture(after)) return LACKS_CAPTURE;
  const unmet = unmetContent(after);
  const known = needsMapping(proposal) ?? (unmet ? undefined : proposal.doubts[0]);
  if (known) return known;
  if (unmet)
    return {
      code: "expectation",
      reason: `With the repair (${tried(proposal)}), ${unmet}. Heal never changes an expectation.`,
    };
  const { findings, answers } = summarize(after);
  const how = findings[0] ?? (after.waived ? "only an exception accepts it" : `the answers are ${answers.join(", ")}`);
  return {
    code: "still-fails",
    reason: [`The repair (${tried(proposal)}) was tried, and it does not pass: ${how}.`, ...remarks(proposal)].join(
      " ",
    ),
  };
}

/** A stale case with no expect passes when both sides have moved, since both refuse it alike. */
export function isHollowPass({ case: each, before }: Proposal["subject"]): boolean {
  const isRefused = (index: number): boolean => /^(400|404|405|410|422)$/.test(before.steps[index]?.candidate ?? "");
  return each.class === "representative" && each.steps.some(({ expect }, index) => !expect && isRefused(index));
}

export const hollowPass = (proposal: Proposal): Refusal => ({
  code: "no-oracle",
  reason: `It passes only because both sides refuse it alike. Give it an expect, and heal again to try this: ${tried(proposal)}.`,
});
