import { lstatSync, readFileSync, renameSync } from "node:fs";
import { extname } from "node:path";
import { visibleFiles } from "../../candidate/listing.ts";
import { CutoverError } from "../../model/errors.ts";
import type { Fixture } from "../../model/fixture.ts";
import type { ContractSources } from "../../packet/format.ts";
import { replaceFile } from "../../packet/replace-file.ts";
import { caseDigester } from "../../pins/cases.ts";
import { isFile, portablePath } from "../../pins/code.ts";
import { type Lock, readLock, refuseMovedInputs } from "../../pins/lock.ts";
import { pinFixture } from "../../pins/pins.ts";
import type { Subject } from "./subjects.ts";
import type { HealedFile } from "./types.ts";

const withMark = (path: string, mark: string): string =>
  path.slice(0, path.length - extname(path).length) + mark + extname(path);
const exists = (path: string): boolean => lstatSync(path, { throwIfNoEntry: false }) !== undefined;

export const healedPath = (source: string): string => withMark(source, ".healed");

/** A file that is in the way may hold a person's edits, so it is moved aside and not replaced. */
export function writeHealed(fixture: Fixture, source: string, text: string): HealedFile {
  const file = healedPath(source);
  if (fixture.caseFiles.includes(file))
    throw new CutoverError("input", "the healed cases would replace this file, which the fixture reads", {
      position: { file },
      mend: "Rename it.",
    });
  let aside: string | undefined;
  if (exists(file) && !(lstatSync(file).isFile() && readFileSync(file, "utf8") === text)) {
    for (let number = 1; !aside || exists(aside); number++) aside = withMark(source, `.healed.${number}`);
    renameSync(file, aside);
  }
  replaceFile(file, [text]);
  const shown = (path: string): string => portablePath(fixture.folder, path);
  return { file: shown(file), source: shown(source), movedAside: aside && shown(aside) };
}

/** A frozen revision's contract may have moved, which is why it is healed. Its cases and rules may not. */
export function holdToLock(fixture: Fixture, sources: ContractSources): void {
  const lock = readLock(fixture);
  if (lock) refuseMovedInputs(fixture, { ...pinFixture(fixture, sources), contracts: lock.contracts });
}

function lockIn(file: string): Lock[] {
  const text = file.endsWith(".lock") && isFile(file) ? readFileSync(file, "utf8") : "";
  try {
    return text.includes('"cutoverLock"') ? [JSON.parse(text.trim())] : [];
  } catch {
    throw new CutoverError("input", "this lock is damaged, so it is not known what it pins", { position: { file } });
  }
}

/** The frozen revisions that pin one of these cases. Revisions share case files, so every lock of the project counts. */
export function frozenRevisions(fixture: Fixture, changed: readonly Subject[]): string[] {
  if (changed.length === 0) return [];
  const digest = caseDigester(fixture);
  const lines = new Set(
    changed.map(({ case: { id }, json }) => (JSON.parse(digest(id, json)) as string[]).reverse().join(" ")),
  );
  const others = visibleFiles(fixture.root)
    .flatMap(lockIn)
    .filter(({ cases }) => cases?.some((line) => lines.has(line)));
  return [...new Set([readLock(fixture), ...others].flatMap((lock) => lock?.revision ?? []))];
}
