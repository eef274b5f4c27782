import { same } from "./checks/evidence-checks.ts";
import {
  envelopeIsWhole,
  filesAreThoseSigned,
  recordIsThatSigned,
  signaturesFit,
  signoffIsPermitted,
} from "./checks/seal-checks.ts";
import type { PublicKey } from "./public-key.ts";
import { describeScope } from "./scope.ts";
import type { Seal } from "./seal.ts";
import type { Signoff } from "./signoff.ts";

const REPLACE = "--replace drops the signatures that are there";

/** Why a further signature cannot be added. All sign the same bytes, so nobody signs what they did not ask for. */
export function canJoin(seal: Seal, proposed: Signoff, key: PublicKey, setsExpiry: boolean, now: number): string[] {
  for (const check of [envelopeIsWhole, signaturesFit, filesAreThoseSigned, recordIsThatSigned, signoffIsPermitted]) {
    const problems = check(seal);
    if (problems.length > 0) return [...problems, REPLACE];
  }
  const { decision, scope, review, expiresAt } = seal.signoff();
  const end = (time: string | null): number => (time === null ? Infinity : Date.parse(time));
  const problems = [
    seal.keys().includes(key) && "this key has signed already, and a key counts once",
    decision !== proposed.decision && `the record is signed as ${decision}`,
    !same(scope, proposed.scope) && `the record is signed for ${scope ? describeScope(scope) : "all that was tested"}`,
    proposed.review &&
      !same(review, proposed.review) &&
      "the record is signed with another review; leave out --review to join it",
    setsExpiry &&
      end(expiresAt) > end(proposed.expiresAt) &&
      `the record is signed ${expiresAt ? `until ${expiresAt}` : "with no expiry"}`,
    now >= end(expiresAt) && `the signed decision expired at ${expiresAt}`,
  ].filter((problem) => typeof problem === "string");
  return problems.length > 0 ? [...problems, REPLACE] : [];
}
