import { sign } from "node:crypto";
import { join, resolve } from "node:path";
import { milliseconds } from "../fixture/targets.ts";
import type { Grader } from "../grading/grader.ts";
import { CutoverError } from "../model/errors.ts";
import { once } from "../model/once.ts";
import type { Decision } from "../model/result.ts";
import { statementOf } from "../packet/decision-record.ts";
import { FILES } from "../packet/format.ts";
import { replaceFile } from "../packet/replace-file.ts";
import { allPassed, type CheckResult, type Checks, runChecks } from "./checks/check.ts";
import { filesMatch } from "./checks/evidence-checks.ts";
import { canJoin } from "./cosign.ts";
import { type Envelope, envelopeText, PAYLOAD_TYPE, signedBytes } from "./dsse.ts";
import { examine } from "./examine.ts";
import type { Examined } from "./examined.ts";
import { type KeyOptions, readPrivateKey } from "./private-key.ts";
import { keyFingerprint, publicKeyOf } from "./public-key.ts";
import { readReview } from "./review.ts";
import { readScope, scopeItems } from "./scope.ts";
import { Seal } from "./seal.ts";
import { DECISIONS, endOf, leniencies, reviewProblems, type Signoff } from "./signoff.ts";

export interface SignOptions extends KeyOptions {
  packet: string;
  decision: Decision;
  /** The review's file. A go needs one that approves. */
  review?: string;
  /** Narrows a go: `tag:retail`, `identity:alice`, `operation:GET /orders`. */
  scope?: string[];
  /** A duration such as `14d`, or the last day, in UTC. It cannot outlast the policy's. */
  expires?: string;
  /** Drops the signatures that are there, to sign something else. */
  replace?: boolean;
  cwd?: string;
  env?: NodeJS.ProcessEnv;
  now?: Date;
}

export interface SignResult {
  ok: boolean;
  checks: CheckResult[];
  packet: string;
  notes: string[];
  /** `signatures` counts those that the envelope now has. */
  signed?: Signoff & { fingerprint: string; signatures: number };
}

const evidenceChecks = (evidence: Examined): Checks<Examined> => ({
  files: () => filesMatch(evidence, evidence.statement().subject, [FILES.decision, FILES.envelope]),
  record: evidence.recordAgrees,
  ...evidence.checks,
});

function readExpiry(expires: string | undefined, now: number): string | null {
  if (expires === undefined) return null;
  const day = new Date(/^\d{4}-\d\d-\d\d$/.test(expires) ? expires : Number.NaN);
  const isDay = day.toJSON()?.startsWith(expires);
  const lifetime = /^\d{1,5}(ms|s|m|h|d)$/.test(expires) ? milliseconds(expires) : Number.NaN;
  const end = isDay ? day.getTime() + milliseconds("1d") : now + lifetime;
  if (end > now) return new Date(end).toISOString();
  throw new CutoverError("usage", `"${expires}" is no expiry in the future`, {
    mend: "Write it like 14d or 2030-01-31.",
  });
}

/** Reads the arguments at once, and the packet only when the signoff is asked for. */
function proposal(options: SignOptions, evidence: Examined, cwd: string, now: number): () => Signoff {
  const { decision, scope = [] } = options;
  if (!DECISIONS.includes(decision)) throw new CutoverError("usage", "the decision is go, hold or reject");
  if (scope.length > 0 && decision !== "go") throw new CutoverError("usage", "only a go has a scope");
  const review = options.review === undefined ? undefined : readReview(resolve(cwd, options.review));
  const times = { signedAt: new Date(now).toISOString(), expiresAt: readExpiry(options.expires, now) };
  return once(() => {
    const end = endOf(times, decision === "go" ? evidence.policy() : {});
    return {
      decision,
      scope: scope.length > 0 ? readScope(scope, scopeItems(evidence.recorded().scope)) : null,
      review: review ? { ...review, grade: review.verdict === "approve" ? "pass" : "fail" } : null,
      signedAt: times.signedAt,
      expiresAt: end === Infinity ? null : new Date(end).toISOString(),
    };
  });
}

function unsignedEnvelope({ contents, statement, predicateType }: Examined, signoff: Signoff): Envelope {
  const files = [...contents].filter(([name]) => name !== FILES.envelope) as [string, string][];
  const signed = statementOf({ ...statement().predicate, signoff }, files, predicateType);
  return { payloadType: PAYLOAD_TYPE, payload: Buffer.from(JSON.stringify(signed)).toString("base64"), signatures: [] };
}

export async function signWith(builtIn: readonly Grader[], options: SignOptions): Promise<SignResult> {
  const { cwd = process.cwd(), env = process.env } = options;
  const now = options.now?.getTime() ?? Date.now();
  const packet = resolve(cwd, options.packet);
  const evidence = examine(packet, builtIn);
  const proposed = proposal(options, evidence, cwd, now);
  const privateKey = await readPrivateKey(options, cwd, env);
  const keyid = publicKeyOf(privateKey);
  const earlier = evidence.contents.has(FILES.envelope) && !options.replace ? new Seal(evidence, []) : undefined;
  const signoff = (): Signoff => earlier?.signoff() ?? proposed();

  const owners: Checks<Examined> = {
    ...(earlier && {
      "earlier-signatures": () => canJoin(earlier, proposed(), keyid, options.expires !== undefined, now),
    }),
    decision: ({ recorded, regraded }) => [
      ...new Set([recorded(), regraded()].flatMap((graded) => leniencies(signoff(), graded))),
    ],
    review: ({ candidate }) => reviewProblems(signoff(), candidate()),
  };
  const checks = await runChecks({ ...evidenceChecks(evidence), ...owners }, evidence, { chained: true });
  if (!allPassed(checks)) return { ok: false, checks, packet, notes: [] };

  const envelope = earlier?.envelope() ?? unsignedEnvelope(evidence, signoff());
  const signatures = envelope.signatures.push({
    keyid,
    sig: sign(null, signedBytes(envelope), privateKey).toString("base64"),
  });
  replaceFile(join(packet, FILES.envelope), [envelopeText(envelope)]);
  const signed = { ...signoff(), fingerprint: keyFingerprint(keyid), signatures };
  return { ok: true, checks, packet, notes: evidence.notes(signoff(), signatures, now), signed };
}
