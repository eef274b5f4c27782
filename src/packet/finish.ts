import type { Candidate } from "../candidate/revision.ts";
import type { Assessment } from "../grading/assessment.ts";
import type { Grader } from "../grading/grader.ts";
import { sha256 } from "../model/hash.ts";
import type { Redactor } from "../redact/redactor.ts";
import type { Prepared } from "../replay/prepare.ts";
import { renderReport } from "../report/html.ts";
import { renderMarkdown } from "../report/signed/markdown.ts";
import { recordSections } from "../report/signed/outline.ts";
import { VERSION } from "../version.ts";
import type { ContractChanges } from "./contract-changes.ts";
import { decisionRecord, statementOf, summaryOf } from "./decision-record.ts";
import { type CandidateRecord, FILES, PACKET_FORMAT, type RunRecord, type Summary } from "./format.ts";
import type { Since } from "./since/since.ts";
import type { PacketWriter } from "./writer.ts";

interface Outcome {
  assessment: Assessment;
  candidate: Candidate;
  graders: readonly Grader[];
  builtIn: readonly Grader[];
  compareSince: ((packet: string) => Since) | undefined;
  compareContracts?: ((packet: string) => ContractChanges) | undefined;
}

/** A placeholder could not be compared later, so a revision that holds a secret is recorded by its digest. */
function candidateRecord({ revision, commit, unknown }: Candidate, redactor: Redactor): CandidateRecord {
  const holdsSecret = revision !== undefined && redactor.vault.replaceKnown(revision) !== revision;
  return {
    revision: holdsSecret ? `sha256:${sha256(revision)}` : revision,
    commit,
    unknown: unknown && redactor.text(unknown),
  };
}

function runRecord(prepared: Prepared, { candidate, graders, builtIn }: Outcome, cases: string): RunRecord {
  const { fixture, redactor, facts, pins, frozen } = prepared;
  const { timeoutMs, settleMs, stateless, sweep } = fixture;
  return {
    format: PACKET_FORMAT,
    cutover: VERSION,
    revision: fixture.revision,
    owner: fixture.owner,
    provenance: JSON.parse(redactor.written(JSON.stringify(fixture.provenance), true)),
    candidate: candidateRecord(candidate, redactor),
    frozen,
    pins: { cases, ...pins },
    settings: { timeoutMs, settleMs, stateless, sweep },
    targets: { legacy: fixture.legacy?.source.kind, candidate: fixture.candidate.source.kind },
    redactionKeyId: redactor.vault.keyId,
    graders: graders.map((grader) => ({
      name: grader.name,
      version: grader.version,
      builtIn: builtIn.includes(grader),
      rules: grader.rules,
    })),
    rules: JSON.parse(redactor.vault.replaceKnown(JSON.stringify(fixture.rules))),
    facts,
  };
}

export type Finished = Summary & { candidate: CandidateRecord; since?: Since };

/** Closes the packet of a run whose exchanges, results and inputs are written. */
export function finishPacket(packet: PacketWriter, prepared: Prepared, outcome: Outcome): Finished {
  packet.finishLines();
  if (outcome.candidate.files) packet.writeJson(FILES.candidateFiles, outcome.candidate.files);
  const run = runRecord(prepared, outcome, packet.digests.get(FILES.caseDigests) as string);
  return writeConclusions(packet, run, outcome);
}

/** Writes all that follows from the evidence. The record comes last, as it holds the others' digests. */
export function writeConclusions(
  packet: PacketWriter,
  run: RunRecord,
  { assessment, compareSince, compareContracts }: Pick<Outcome, "assessment" | "compareSince" | "compareContracts">,
): Finished {
  const summary = summaryOf(run, assessment);
  packet.writeJson(FILES.run, run);
  packet.writeJson(FILES.assessment, assessment);
  packet.writeJson(FILES.summary, summary);
  const since = compareSince?.(packet.staging);
  if (since) packet.writeJson(FILES.since, since);
  if (compareContracts) packet.writeJson(FILES.contractChanges, compareContracts(packet.staging));
  packet.write(FILES.report, renderReport(packet.staging));
  const record = decisionRecord(run, assessment, since);
  packet.write(FILES.decisionText, renderMarkdown(`Decision record for ${run.revision}`, recordSections(record)));
  packet.writeJson(FILES.decision, statementOf(record, packet.digests));
  return { ...summary, candidate: run.candidate, since };
}
