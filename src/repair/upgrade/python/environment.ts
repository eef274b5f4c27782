import { existsSync } from "node:fs";
import { join, posix, relative } from "node:path";
import { CHANGELOG, namesIn, packageText } from "../changelog/shipped.ts";
import type { Description } from "../ecosystem.ts";
import type { Shell } from "../tools/shell.ts";
import { normalName } from "./requirements.ts";

export const VENV = ".venv";

const sitePackages = (shell: Shell): string =>
  shell.real(VENV, "lib", namesIn(shell.real(VENV, "lib"))[0] ?? "", "site-packages");

export function distribution(shell: Shell, name: string): { folder: string; version: string } | undefined {
  for (const folder of namesIn(sitePackages(shell))) {
    const [, found = "", version = ""] = /^(.+)-([^-]+)\.dist-info$/.exec(folder) ?? [];
    if (normalName(found) === name) return { folder, version };
  }
  return undefined;
}

/** Installing the project itself would run its build, so its source is put on the path as it lies. */
export function addOwnSource(shell: Shell): void {
  const { folder, manifests } = shell.project;
  const homes = manifests
    .filter((file) => file.endsWith(".toml"))
    .map((file) => posix.relative(folder, posix.dirname(file)));
  const paths = [...new Set(["", ...homes])].map((home) =>
    existsSync(shell.real(home, "src")) ? join(home, "src") : home,
  );
  shell.write(
    relative(shell.real(), join(sitePackages(shell), "cutover-source.pth")),
    paths.map((path) => `${shell.seen(path)}\n`).join(""),
  );
}

export async function describePython(shell: Shell, name: string, version: string): Promise<Description> {
  const folder = distribution(shell, name)?.folder;
  const read = (file: string): string => packageText(shell.workspace.root, join(sitePackages(shell), file)) ?? "";
  if (!folder) return { notes: [], links: [] };
  const files = read(`${folder}/RECORD`).match(/^[^,\r\n]+/gm) ?? [];
  // Few wheels hold a changelog, but many append it to their description.
  const sources = [...files.filter((file) => CHANGELOG.test(posix.basename(file))), `${folder}/METADATA`];
  return {
    notes: sources.map((file) => ({ source: `${name}@${version}/${file}`, text: read(file) })),
    links:
      read(`${folder}/METADATA`).match(/(?<=^(Project-URL: (?!Fund|Donate|Sponsor).*,|Home-page:) *)http\S+/gim) ?? [],
    imports: [...new Set(files.flatMap((file) => /^(\w+)(?:\.py$|\/.*\.py$)/.exec(file)?.[1] ?? []))],
  };
}
