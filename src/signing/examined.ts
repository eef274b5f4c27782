import type { Assessment } from "../grading/assessment.ts";
import type { Policy } from "../model/rules.ts";
import type { Contents } from "../packet/contents.ts";
import type { DecisionRecord, Statement } from "../packet/decision-record.ts";
import type { MigrationRecord } from "../repair/migrate/record.ts";
import type { Checks } from "./checks/check.ts";
import type { GradeDifferences } from "./result-matcher.ts";
import type { Graded, Signoff } from "./signoff.ts";

/** A migration's record has a `kind`, and a replay's has none. */
export type SignedRecord = DecisionRecord | MigrationRecord;

/** What signing and verifying need of a packet, whether a replay wrote it or a migration. */
export interface Examined {
  packet: string;
  contents: Contents;
  predicateType: string;
  /** The files that every such packet has. */
  coreFiles: readonly string[];
  statement(): Statement<SignedRecord>;
  /** Once the files are those of the record: that it agrees with them, and then that it follows from the evidence. */
  recordAgrees(): string[];
  checks: Checks<unknown>;
  /** The decision as the packet has it, and as today's code comes to it. */
  recorded(): Graded;
  regraded(): Graded;
  /** Only for a packet from another version of the graders. */
  today(): { decision: Assessment["decision"]; differences: GradeDifferences } | undefined;
  candidate(): string | undefined;
  policy(): Policy;
  notes(signoff: Signoff, signatures: number, now: number): string[];
}
