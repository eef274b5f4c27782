import { readFileSync } from "node:fs";
import { join } from "node:path";
import { once } from "../model/once.ts";
import { type Contents, departures } from "../packet/contents.ts";
import { STATEMENT_TYPE, type Statement } from "../packet/decision-record.ts";
import { FILES } from "../packet/format.ts";
import { readPacketFile } from "../packet/read.ts";
import {
  MIGRATION_FORMAT,
  MIGRATION_PREDICATE_TYPE,
  type MigrationRecord,
  type MigrationRun,
  migrationRecord,
  migrationSummary,
  PATCH_FILE,
  PLAN_FILE,
} from "../repair/migrate/record.ts";
import { differingKeys, same } from "./checks/evidence-checks.ts";
import type { Examined } from "./examined.ts";
import { endOf, type Graded } from "./signoff.ts";

const COPIED = ["kind", "revision", "startedAt", "candidate", "provenance", "approvedBy", "changes"] as const;

/** A patch is taken whole or not at all, so there is no narrower scope. */
const graded = ({ decision, verdict, reason }: MigrationRecord): Graded => ({
  decision,
  reason: `the verdict is ${verdict} (${reason})`,
  scope: { operations: [], identities: [], tags: [] },
});

/** A later release may word the reasons differently, so only what was decided is compared. */
const grades = ({ results }: MigrationRecord): string[][] => results.map(({ check, grade }) => [check, grade]);

export function examineMigration(packet: string, contents: Contents): Examined {
  const statement = once((): Statement<MigrationRecord> => readPacketFile(packet, FILES.decision));
  const run = once((): MigrationRun => readPacketFile(packet, FILES.run));
  const judged = once(() => migrationRecord(run(), readFileSync(join(packet, PATCH_FILE), "utf8")));

  function recordAgrees(): string[] {
    const { _type, predicate, subject } = statement();
    if (_type !== STATEMENT_TYPE) return [`${FILES.decision} is not a decision record`];
    if (run().format !== MIGRATION_FORMAT)
      return [`it has format ${run().format}, and this Cutover reads format ${MIGRATION_FORMAT}`];
    const hidden = run().doubts.filter((doubt) => !predicate.uncertain.includes(doubt));
    return [
      ...departures(contents, subject, [FILES.decision, FILES.envelope]).map((line) => `by ${FILES.decision}, ${line}`),
      ...[...differingKeys(predicate, judged(), COPIED), ...(hidden.length > 0 ? ["uncertain"] : [])].map(
        (field) => `"${field}" in ${FILES.decision} disagrees with the run`,
      ),
      ...(same(readPacketFile(packet, FILES.summary), migrationSummary(predicate))
        ? []
        : [`${FILES.summary} disagrees with the record`]),
      ...(run().candidate.revision === `sha256:${contents.get(PATCH_FILE)}`
        ? []
        : [`${PATCH_FILE} is not the patch that was tried`]),
    ];
  }

  function verdictFollows(): string[] {
    const [recorded, now] = [statement().predicate, judged()];
    if (recorded.verdict !== now.verdict)
      return [`the evidence gives ${now.verdict}, and the record says ${recorded.verdict}`];
    const fields = [
      ...differingKeys(recorded, now, ["decision", "veto"]),
      ...(same(grades(recorded), grades(now)) ? [] : ["results"]),
    ];
    return fields.map((field) => `"${field}" in ${FILES.decision} does not follow from the evidence`);
  }

  return {
    ...{ packet, contents, statement, recordAgrees },
    predicateType: MIGRATION_PREDICATE_TYPE,
    coreFiles: [FILES.summary, FILES.run, PATCH_FILE, PLAN_FILE],
    checks: { verdict: verdictFollows },
    recorded: () => graded(statement().predicate),
    regraded: () => graded(judged()),
    today: () => undefined,
    candidate: () => run().candidate.revision,
    policy: () => ({}),
    notes: (signoff, _signatures, now) => [
      "this is the report of a migration: it vouches for a patch, and opens no gate",
      ...(now >= endOf(signoff, {}) ? ["the decision has expired"] : []),
    ],
  };
}
