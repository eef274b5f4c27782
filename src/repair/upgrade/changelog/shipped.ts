import { existsSync, readdirSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { isInside } from "../../../packet/replace-file.ts";
import { readSource } from "../../source/files.ts";
import type { Notes } from "./entries.ts";

export const CHANGELOG = /^(change-?log|changes|history|news|releases?|release[-_]?notes)(\.(md|markdown|rst|txt))?$/i;

export const namesIn = (folder: string): string[] => (existsSync(folder) ? readdirSync(folder) : []);

/** A downloaded file's text. A link that leaves `root` is not followed, since what is read here may be published. */
export function packageText(root: string, file: string): string | undefined {
  if (!existsSync(file) || !isInside(realpathSync(root), realpathSync(file))) return undefined;
  const source = readSource("/", file);
  return "text" in source ? source.text.replace(/^\ufeff/, "") : undefined;
}

/** The changelogs at the top of a package's folder. `label` names the package and its version. */
export const shippedNotes = (root: string, folder: string, label: string): Notes[] =>
  namesIn(folder)
    .filter((name) => CHANGELOG.test(name))
    .flatMap((name) => {
      const text = packageText(root, join(folder, name));
      return text ? [{ source: `${label}/${name}`, text }] : [];
    });
