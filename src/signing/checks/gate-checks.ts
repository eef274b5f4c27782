import type { Assessment } from "../../grading/assessment.ts";
import { isExpired } from "../../grading/waivers.ts";
import type { Policy, Rules } from "../../model/rules.ts";
import { describeSelection } from "../../model/selection.ts";
import { plural } from "../../model/words.ts";
import type { RunRecord } from "../../packet/format.ts";
import { describeScope, readScope, scopeItems } from "../scope.ts";
import { nameOf, type Signer } from "../seal.ts";
import { endOf, type Signoff } from "../signoff.ts";

/** How far ahead of this machine's clock a signer's may be. */
const CLOCK_SLACK_MS = 15 * 60_000;

export const isGo = ({ decision }: Signoff): string[] =>
  decision === "go" ? [] : [`the signed decision is ${decision}`];

export function enoughSigners(signers: Signer[], { signatures: needed = 1 }: Policy): string[] {
  const distrusted = signers.filter(({ trusted }) => !trusted);
  const count = signers.length - distrusted.length;
  if (count >= needed) return [];
  return [
    `the policy requires ${plural(needed, "distinct trusted key")}, and ${count} signed`,
    ...distrusted.map((signer) => `the key ${nameOf(signer)} ${signer.objection}`),
  ];
}

export function isCurrent(signoff: Signoff, policy: Policy, now: number): string[] {
  // A date in the future would stretch the policy's lifetime.
  if (Date.parse(signoff.signedAt) > now + CLOCK_SLACK_MS) return [`it is dated in the future: ${signoff.signedAt}`];
  const end = endOf(signoff, policy);
  return now < end ? [] : [`the decision expired at ${new Date(end).toISOString()}`];
}

export const isWholeRun = ({ facts: { selection } }: RunRecord): string[] =>
  selection ? [`the run was partial: only ${describeSelection(selection).join(", ")}`] : [];

export function coversScope({ scope }: Signoff, { scope: permitted }: Assessment, asked: readonly string[]): string[] {
  if (asked.length === 0)
    return scope === null ? [] : [`the go is only for ${describeScope(scope)}; say what will move with --scope`];
  const signed = scope ?? scopeItems(permitted);
  return readScope(asked, [...scopeItems(permitted), ...signed])
    .filter((item) => !signed.includes(item))
    .map((item) => `${item} is outside the signed scope, which is ${describeScope(signed)}`);
}

/** Those that the run leaned on. One that accepted nothing may lapse. */
export const expiredExceptions = ({ exceptions }: Rules, { uses }: Assessment, now: number): string[] =>
  exceptions
    .filter((exception, index) => uses.exceptions[index] !== 0 && isExpired(exception, now))
    .map(
      ({ case: id = "the run", at, expires, owner }) =>
        `the exception for ${at} in ${id} expired on ${expires} (${owner})`,
    );
