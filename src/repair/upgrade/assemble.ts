import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { type FileChange, patchedFiles, unifiedDiff } from "../workspace/patch.ts";
import type { Conclusion } from "./experiment.ts";
import type { Outdated } from "./outdated.ts";
import { worstFirst } from "./report/sections.ts";
import type { UpgradeResult } from "./result.ts";

/** What a repository may commit beside a lock file, and the command that renews it. */
const VENDORED = [
  ["go.mod", "vendor/modules.txt", "go mod vendor"],
  ["yarn.lock", ".yarn/cache", "yarn install"],
];

/** Joins the experiments into one result. `changes` is the safe set, unless it would publish a credential. */
export function assemble(
  root: string,
  found: Omit<Outdated, "upgrades">,
  conclusions: Conclusion[],
  scrub: (text: string) => string,
): { result: UpgradeResult; changes: FileChange[] } {
  const reports = worstFirst(conclusions.flatMap((each) => each.reports));
  const skipped = [...found.skipped, ...conclusions.flatMap((each) => each.skipped)].map((each) => ({
    ...each,
    reason: scrub(each.reason),
  }));
  const notes = conclusions.flatMap((each) => each.notes);
  const changes = conclusions.flatMap((each) => each.changes);
  const patch = unifiedDiff(changes);
  const holdsSecret = (text: string): boolean => scrub(text) !== text;
  const addsSecret = patchedFiles(patch).some(
    ({ added, removed }) => holdsSecret(added.join("\n")) && !holdsSecret(removed.join("\n")),
  );
  if (holdsSecret(patch))
    notes.push(`The patch is left out, since it would ${addsSecret ? "add" : "show"} a registry credential.`);
  for (const { file } of changes)
    for (const [name = "", copies = "", command] of VENDORED)
      if (file.endsWith(name) && existsSync(join(root, dirname(file), copies)))
        notes.push(`The patch does not renew ${copies}: run ${command} after it.`);
  const verdicts = conclusions.map(({ verdict }) => verdict);
  const fails = reports.some(({ breaking }) => breaking) || verdicts.includes("fail");
  const isOpen =
    reports.some(({ status }) => status !== "safe") ||
    skipped.some(({ failed }) => failed) ||
    verdicts.includes("inconclusive");
  const result: UpgradeResult = {
    format: 1,
    verdict: fails ? "fail" : isOpen ? "inconclusive" : "pass",
    veto: [...reports, ...conclusions].some(({ veto }) => veto),
    ...{ reports, skipped, upToDate: found.upToDate, checks: conclusions.flatMap(({ checks }) => checks) },
    trials: conclusions.reduce((total, { trials }) => total + trials, 0),
    notes,
    patch: holdsSecret(patch) ? "" : patch,
  };
  return { result, changes: addsSecret ? [] : changes };
}
