import { type Json, stringifyJson } from "../../model/json.ts";
import { migrationSections } from "../../repair/migrate/sections.ts";
import type { CheckResult } from "../../signing/checks/check.ts";
import { nameOf } from "../../signing/seal.ts";
import type { Signoff } from "../../signing/signoff.ts";
import type { Signed, VerifyResult } from "../../signing/verify.ts";
import { recordSections, type Section } from "./outline.ts";

const asText = (value: Json): string => (typeof value === "string" ? value : stringifyJson(value));

export const signoffLines = ({ decision, scope, signedAt, expiresAt, review }: Signoff): string[] => [
  `Decision: ${decision}, signed at ${signedAt}`,
  ...(decision === "go" ? [`Scope: ${scope?.join(", ") ?? "all that was tested"}`] : []),
  `Expires: ${expiresAt ?? "never"}`,
  `Review: ${review ? `${review.verdict}, by ${review.reviewer}` : "none"}`,
];

export const signerLines = ({ signers }: Signed): string[] =>
  signers.map(
    (signer) =>
      `${signer.trusted ? "Signed by" : "Not counted:"} ${nameOf(signer)}${signer.objection ? ` ${signer.objection}` : ""}`,
  );

function reviewSection(review: NonNullable<Signoff["review"]>): Section {
  const answers = Object.entries(review.checklist ?? {}).map(([name, answer]) => [name, asText(answer)]);
  const findings = [review.findings ?? []].flat().map((finding) => `Finding: ${asText(finding)}`);
  return {
    title: "Code review",
    lines: [
      `Reviewer: ${review.reviewer}`,
      `Verdict: ${review.verdict}`,
      ...findings,
      ...(review.notes ? [`Notes: ${review.notes}`] : []),
    ],
    table: answers.length > 0 ? [["question", "answer"], ...answers] : undefined,
  };
}

const checkSection = (checks: CheckResult[], notes: string[]): Section => ({
  title: "Checks",
  lines: notes,
  table: [
    ["check", "result", "why"],
    ...checks.map(({ name, status, problems }) => [name, status, problems.join("; ")]),
  ],
});

/** Of a packet that did not verify, only the checks are shown. */
export function signedSections(result: VerifyResult): Section[] {
  const { ok, checks, notes } = result;
  const signed = result.signed ?? result.migration;
  if (!signed) return [checkSection(checks, notes)];
  const signoff = [
    { title: "The signed decision", lines: [...signoffLines(signed), ...signerLines(signed)] },
    ...(signed.review ? [reviewSection(signed.review)] : []),
  ];
  const head = ok ? [...signoff, checkSection(checks, notes)] : [checkSection(checks, notes), ...signoff];
  return [...head, ...("kind" in signed.record ? migrationSections(signed.record) : recordSections(signed.record))];
}
