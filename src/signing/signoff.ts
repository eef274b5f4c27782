import type { Assessment } from "../grading/assessment.ts";
import type { Decision } from "../model/result.ts";
import type { Policy } from "../model/rules.ts";
import type { Statement } from "../packet/decision-record.ts";
import type { Review } from "./review.ts";
import { describeScope, type ScopeItem, scopeItems } from "./scope.ts";

/** What the signers add to the graders' record. */
export interface Signoff {
  decision: Decision;
  /** Null means all that was tested. */
  scope: ScopeItem[] | null;
  review: (Review & { grade: "pass" | "fail" }) | null;
  signedAt: string;
  expiresAt: string | null;
}

export type SignedStatement = Statement<{ signoff: Signoff }>;

export type Graded = Pick<Assessment, "decision" | "reason" | "scope">;

/** Strictest last. */
export const DECISIONS: readonly Decision[] = ["go", "hold", "reject"];

/** How a signoff is more lenient than these grades allow. An owner may be stricter, or narrower, and nothing else. */
export function leniencies({ decision, scope }: Signoff, graded: Graded): string[] {
  if (graded.decision === "reject" && decision !== "reject")
    return [`the graders reject it, for every scope: ${graded.reason}`];
  if (decision !== "go") return [];
  const permitted = scopeItems(graded.scope);
  if (scope === null) {
    const rest =
      permitted.length > 0 ? `A go needs a --scope from: ${describeScope(permitted)}` : "No scope passed everything";
    return graded.decision === "go" ? [] : [`the graders hold it: ${graded.reason}. ${rest}`];
  }
  if (scope.length === 0) return ["the scope is empty"];
  const outside = scope.filter((item) => !permitted.includes(item));
  return outside.map((item) => `${item} is outside the permitted scope, which is ${describeScope(permitted)}`);
}

export function reviewProblems({ decision, review }: Signoff, candidate: string | undefined): string[] {
  if (review?.candidate !== undefined && review.candidate !== candidate)
    return [
      `the review is of the candidate ${review.candidate}, and this packet judged ${candidate ?? "an unknown one"}`,
    ];
  if (decision !== "go") return [];
  if (!review?.reviewer)
    return ["a go needs an approving code review: start one with cutover review, and give it as --review"];
  return review.verdict === "approve"
    ? []
    : [`a go needs an approving code review, and ${review.reviewer} rejected the code`];
}

/** Epoch milliseconds, or Infinity. The policy holds whatever the signoff says. */
export const endOf = (
  { signedAt, expiresAt }: Pick<Signoff, "signedAt" | "expiresAt">,
  { expiresAfter = Infinity }: Policy,
): number => Math.min(expiresAt === null ? Infinity : Date.parse(expiresAt), Date.parse(signedAt) + expiresAfter);
