import { resolve } from "node:path";
import type { Grader } from "../grading/grader.ts";
import { CutoverError } from "../model/errors.ts";
import type { Decision } from "../model/result.ts";
import type { DecisionRecord } from "../packet/decision-record.ts";
import { isInside } from "../packet/replace-file.ts";
import { readAllowedSigners } from "./allowed-signers.ts";
import { allPassed, type CheckResult, type Checks, runChecks } from "./checks/check.ts";
import { casesWereReplayed, gradersAreDeclared, gradesFollow, recordAgrees } from "./checks/evidence-checks.ts";
import {
  aSignerIsTrusted,
  envelopeIsWhole,
  filesAreThoseSigned,
  recordIsThatSigned,
  signaturesFit,
  signoffIsPermitted,
} from "./checks/seal-checks.ts";
import { Evidence } from "./evidence.ts";
import { notesOn } from "./notes.ts";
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

export interface VerifyResult {
  ok: boolean;
  checks: CheckResult[];
  packet: string;
  notes: string[];
  /** Only a sound packet has this: nothing that an unsound one says is passed on. */
  signed?: Signoff & { signers: Signer[]; record: DecisionRecord };
  /** For a packet from another version of the graders, what today's would say. */
  today?: { decision: Decision; differences: GradeDifferences };
}

const checksAt = (now: number): Checks<Seal> => ({
  envelope: envelopeIsWhole,
  signatures: signaturesFit,
  trust: (seal) => aSignerIsTrusted(seal, now),
  files: filesAreThoseSigned,
  record: (seal) => [...recordIsThatSigned(seal), ...recordAgrees(seal.evidence)],
  graders: (seal) => gradersAreDeclared(seal.evidence),
  cases: (seal) => casesWereReplayed(seal.evidence),
  grades: (seal) => gradesFollow(seal.evidence),
  signoff: signoffIsPermitted,
});

export function openSeal(builtIn: readonly Grader[], { packet, trust, cwd = process.cwd() }: VerifyOptions): Seal {
  const [folder, file] = [resolve(cwd, packet), resolve(cwd, trust)];
  const evidence = new Evidence(folder, builtIn);
  if (isInside(folder, file))
    throw new CutoverError("usage", "the trust file is inside the packet, which cannot vouch for itself");
  return new Seal(evidence, readAllowedSigners(file));
}

export async function verifySeal(seal: Seal, now: number): Promise<VerifyResult> {
  const { evidence } = seal;
  const checks = await runChecks(checksAt(now), seal, { chained: true });
  if (!allPassed(checks)) return { ok: false, checks, packet: evidence.packet, notes: [] };
  const signers = seal.signersSinceSigning(now);
  const { assessment, differences } = evidence.today();
  return {
    ok: true,
    checks,
    packet: evidence.packet,
    notes: notesOn(evidence, seal.signoff(), signers.filter(({ trusted }) => trusted).length, now),
    signed: { ...seal.signoff(), signers, record: evidence.statement().predicate },
    today: evidence.otherVersions().length > 0 ? { decision: assessment.decision, differences } : undefined,
  };
}

export const verifyWith = (builtIn: readonly Grader[], options: VerifyOptions): Promise<VerifyResult> =>
  verifySeal(openSeal(builtIn, options), options.now?.getTime() ?? Date.now());
