import { resolve } from "node:path";
import type { Grader } from "../grading/grader.ts";
import { CutoverError } from "../model/errors.ts";
import type { Decision } from "../model/result.ts";
import type { DecisionRecord } from "../packet/decision-record.ts";
import { isInside } from "../packet/replace-file.ts";
import type { MigrationRecord } from "../repair/migrate/record.ts";
import { readAllowedSigners } from "./allowed-signers.ts";
import { allPassed, type CheckResult, type Checks, runChecks } from "./checks/check.ts";
import {
  aSignerIsTrusted,
  envelopeIsWhole,
  filesAreThoseSigned,
  recordIsThatSigned,
  signaturesFit,
  signoffIsPermitted,
} from "./checks/seal-checks.ts";
import { examine } from "./examine.ts";
import type { Examined, SignedRecord } from "./examined.ts";
import type { GradeDifferences } from "./result-matcher.ts";
import { Seal, type Signer } from "./seal.ts";
import type { Signoff } from "./signoff.ts";

export interface VerifyOptions {
  packet: string;
  /** An OpenSSH `allowed_signers` file. */
  trust: string;
  cwd?: string;
  /** By default, this moment. */
  now?: Date;
}

export type Signed<Record = SignedRecord> = Signoff & { signers: Signer[]; record: Record };

export interface VerifyResult {
  ok: boolean;
  checks: CheckResult[];
  packet: string;
  notes: string[];
  /** Only a replay's sound packet has this: nothing that an unsound one says is passed on. */
  signed?: Signed<DecisionRecord>;
  /** In its place for the report of a migration, whose go must not be taken for a replay's. */
  migration?: Signed<MigrationRecord>;
  /** For a packet from another version of the graders, what today's would say. */
  today?: { decision: Decision; differences: GradeDifferences };
}

const checksAt = (evidence: Examined, now: number): Checks<Seal> => ({
  envelope: envelopeIsWhole,
  signatures: signaturesFit,
  trust: (seal) => aSignerIsTrusted(seal, now),
  files: filesAreThoseSigned,
  record: (seal) => [...recordIsThatSigned(seal), ...evidence.recordAgrees()],
  ...evidence.checks,
  signoff: signoffIsPermitted,
});

export function openSeal(evidence: Examined, { trust, cwd = process.cwd() }: VerifyOptions): Seal {
  const file = resolve(cwd, trust);
  if (isInside(evidence.packet, file))
    throw new CutoverError("usage", "the trust file is inside the packet, which cannot vouch for itself");
  return new Seal(evidence, readAllowedSigners(file));
}

export async function verifySeal(seal: Seal, now: number): Promise<VerifyResult> {
  const { evidence } = seal;
  const checks = await runChecks(checksAt(evidence, now), seal, { chained: true });
  if (!allPassed(checks)) return { ok: false, checks, packet: evidence.packet, notes: [] };
  const signers = seal.signersSinceSigning(now);
  const [signoff, record] = [{ ...seal.signoff(), signers }, evidence.statement().predicate];
  return {
    ok: true,
    checks,
    packet: evidence.packet,
    notes: evidence.notes(seal.signoff(), signers.filter(({ trusted }) => trusted).length, now),
    ...("kind" in record ? { migration: { ...signoff, record } } : { signed: { ...signoff, record } }),
    today: evidence.today(),
  };
}

export function verifyWith(builtIn: readonly Grader[], options: VerifyOptions): Promise<VerifyResult> {
  const evidence = examine(resolve(options.cwd ?? process.cwd(), options.packet), builtIn);
  return verifySeal(openSeal(evidence, options), options.now?.getTime() ?? Date.now());
}
