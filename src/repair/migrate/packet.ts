import { existsSync, realpathSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { statementOf } from "../../packet/decision-record.ts";
import { FILES } from "../../packet/format.ts";
import { isInside } from "../../packet/replace-file.ts";
import { packetFolder } from "../../packet/run-packet.ts";
import { PacketWriter } from "../../packet/writer.ts";
import { renderMarkdown } from "../../report/signed/markdown.ts";
import { renderPage } from "../../report/signed/page.ts";
import type { Plan } from "../plan/format.ts";
import {
  MIGRATION_PREDICATE_TYPE,
  type MigrationRecord,
  type MigrationRun,
  migrationSummary,
  PATCH_FILE,
  PLAN_FILE,
} from "./record.ts";
import { migrationSections, outputOf } from "./sections.ts";

/** `out`, or else a new folder under `reports/`, here or beside the plan. Never in the repository unless it is asked for. */
export function reportFolder(
  { cwd, out, planFile, repository }: { cwd: string; out?: string; planFile: string; repository: string },
  { revision, startedAt }: Pick<MigrationRun, "revision" | "startedAt">,
): string | undefined {
  if (out !== undefined) return resolve(cwd, out);
  const home = [cwd, dirname(planFile)].find(
    (folder) => existsSync(folder) && !isInside(repository, realpathSync(folder)),
  );
  return home && packetFolder(home, undefined, revision, startedAt);
}

export function writeReport(
  folder: string,
  run: MigrationRun,
  record: MigrationRecord,
  patch: string,
  plan: Plan,
): void {
  const title = `${record.revision}: ${record.verdict}`;
  const sections = migrationSections(record);
  const outputs = run.evidence.checks.flatMap(({ kind, name, before, after }) =>
    Object.entries({ before, after }).map(([phase, each]) => ({
      title: `${kind}: ${name}, ${phase} the patch`,
      code: outputOf(each),
    })),
  );
  const listings = [{ title: "The patch", code: patch }, ...outputs].filter(({ code }) => code !== "");
  const packet = new PacketWriter(folder);
  try {
    packet.write(PATCH_FILE, patch);
    packet.writeJson(PLAN_FILE, plan);
    packet.writeJson(FILES.run, run);
    packet.writeJson(FILES.summary, migrationSummary(record));
    packet.write(FILES.decisionText, renderMarkdown(title, sections));
    packet.write(FILES.report, renderPage(title, record.decision, [], [...sections, ...listings]));
    packet.writeJson(FILES.decision, statementOf(record, packet.digests, MIGRATION_PREDICATE_TYPE));
    packet.commit();
  } catch (error) {
    packet.discard();
    throw error;
  }
}
