import { STATEMENT_TYPE } from "../../packet/decision-record.ts";
import { FILES } from "../../packet/format.ts";
import { MIGRATION_PREDICATE_TYPE } from "../../repair/migrate/record.ts";
import { PAYLOAD_TYPE } from "../dsse.ts";
import { keyFingerprint } from "../public-key.ts";
import { nameOf, type Seal } from "../seal.ts";
import { DECISIONS, leniencies, reviewProblems } from "../signoff.ts";
import { filesMatch, same } from "./evidence-checks.ts";

export function envelopeIsWhole(seal: Seal): string[] {
  if (!seal.evidence.contents.get(FILES.envelope))
    return [`the packet is not signed: it has no file ${FILES.envelope}`];
  const envelope = seal.envelope();
  if (!envelope) return [`${FILES.envelope} is damaged, or was reformatted`];
  return envelope.payloadType === PAYLOAD_TYPE ? [] : ["the envelope does not hold an in-toto statement"];
}

export function signaturesFit(seal: Seal): string[] {
  const keys = seal.keys();
  if (keys.length === 0) return ["the envelope has no signature"];
  return keys.flatMap((key, index) => {
    if (!key) return [`signature ${index + 1} does not fit the record`];
    return keys.indexOf(key) < index ? [`the key ${keyFingerprint(key)} signed twice`] : [];
  });
}

export function aSignerIsTrusted(seal: Seal, now: number): string[] {
  const signers = seal.signersSinceSigning(now);
  return signers.some(({ trusted }) => trusted)
    ? []
    : signers.map((signer) => `the key ${nameOf(signer)} ${signer.objection}`);
}

export function filesAreThoseSigned(seal: Seal): string[] {
  const { _type, predicateType, subject } = seal.statement();
  if (predicateType === MIGRATION_PREDICATE_TYPE && seal.evidence.predicateType !== predicateType)
    return ["what was signed is the report of a migration, and not the decision on a replay"];
  if (_type !== STATEMENT_TYPE || predicateType !== seal.evidence.predicateType)
    return ["what was signed is not a decision record"];
  return filesMatch(seal.evidence, subject, [FILES.envelope]);
}

export function recordIsThatSigned(seal: Seal): string[] {
  const signed = { ...seal.statement().predicate, signoff: undefined };
  return same(signed, seal.evidence.statement().predicate)
    ? []
    : [`the signed record is not that of ${FILES.decision}`];
}

export function signoffIsPermitted(seal: Seal): string[] {
  const signoff = seal.signoff();
  const isTime = (text: unknown): boolean => typeof text === "string" && !Number.isNaN(Date.parse(text));
  const isWhole =
    DECISIONS.includes(signoff?.decision) &&
    isTime(signoff.signedAt) &&
    (signoff.expiresAt === null || isTime(signoff.expiresAt)) &&
    (signoff.scope === null || Array.isArray(signoff.scope));
  if (!isWhole) return ["the signed record holds no whole decision of the owner"];
  return [...leniencies(signoff, seal.evidence.recorded()), ...reviewProblems(signoff, seal.evidence.candidate())];
}
