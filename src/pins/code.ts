import { readFileSync, statSync } from "node:fs";
import { dirname, relative, resolve, sep } from "node:path";
import type { Fixture } from "../model/fixture.ts";

const RELATIVE_IMPORT = /\b(?:from|import|require|URL)\s*\(?\s*["'](\.{1,2}\/[^"'\n]+)["']/g;
const ENDINGS = ["", ".ts", ".js", ".json", "/index.ts", "/index.js"];

/** A path as every machine writes it. */
export const portablePath = (folder: string, file: string): string => relative(folder, file).split(sep).join("/");

export function isFile(path: string): boolean {
  try {
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

function importedFile(importer: string, specifier: string): string | undefined {
  const path = resolve(dirname(importer), specifier);
  return [...ENDINGS.map((ending) => path + ending), path.replace(/js(x?)$/, "ts$1")].find(isFile);
}

/** These files and what they import by a relative path, each with its text. Packages are not followed. */
export function withImports(entries: readonly string[]): Map<string, string> {
  const texts = new Map<string, string>();
  const files = new Set(entries.filter(isFile));
  // A set's loop also visits what is added on the way.
  for (const file of files) {
    const text = readFileSync(file, "utf8").replaceAll("\r\n", "\n");
    texts.set(file, text);
    for (const [, specifier] of text.matchAll(RELATIVE_IMPORT)) {
      const imported = importedFile(file, specifier as string);
      if (imported && !imported.split(sep).includes("node_modules")) files.add(imported);
    }
  }
  return texts;
}

/** The rules that are code: the mapping module and the fixture's own graders, by their path from the fixture. */
export function ruleCode({ folder, mappingModule, graderModules }: Fixture): Map<string, string> {
  const texts = withImports(mappingModule ? [mappingModule, ...graderModules] : graderModules);
  return new Map([...texts].map(([file, text]) => [portablePath(folder, file), text]));
}
