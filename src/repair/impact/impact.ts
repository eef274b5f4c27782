import { resolve } from "node:path";
import { diffFiles } from "../../contract/diff/files.ts";
import { survey } from "./survey.ts";
import type { ImpactOptions, ImpactResult } from "./types.ts";

export async function impact({ repository, cwd = process.cwd(), ...contracts }: ImpactOptions): Promise<ImpactResult> {
  const { changes, found, project, skipped } = await survey(
    await diffFiles({ ...contracts, cwd }),
    resolve(cwd, repository),
  );
  const isAffected = [...found].some(
    ([{ level }, uses]) => level !== "info" && uses.some(({ confidence }) => confidence !== "low"),
  );
  const usages = [...found.values()].flat().map(({ usage }) => usage);
  return { affected: isAffected, changes, usages, files: project.files.size, skipped };
}
