import { ensure } from "../../../model/maps.ts";
import { readSources, type SourceFile } from "../../source/files.ts";
import { Lines } from "../../source/lines.ts";
import type { EcosystemName, Project } from "../project.ts";
import { isWithin } from "../text/files.ts";

export interface Usage {
  file: string;
  line: number;
}

/** Which files are an ecosystem's sources, and where one names a package. */
export const IMPORTS: Record<EcosystemName, [files: RegExp, names: RegExp]> = {
  npm: [
    /\.([cm]?[jt]sx?|vue|svelte|astro)$/,
    /(?<=(?:\bfrom|\bimport|\brequire)\s{0,4}\(?\s{0,4}["'`])[@\w][^"'`\s]*/g,
  ],
  python: [/\.py$/, /(?<=^[ \t]{0,40}(?:from|import) (?:[\w., ]{0,80}, ?)?)[\w.]+/gm],
  go: [/\.go$/, /(?<=")[\w.-]+\.\w+\/[^"\s]+(?=")/g],
  cargo: [/\.rs$/, /(?<![\w:])\w+(?=::)|(?<=\b(?:use|extern crate) )\w+/g],
  maven: [/\.(java|kt|scala|groovy)$/, /(?<=^import (?:static )?)[\w.]+/gm],
};

/** A project's own code, and where it imports each name. */
export class ProjectSources {
  readonly files: SourceFile[];
  readonly #imports = new Map<string, Usage[]>();

  constructor(root: string, { ecosystem, folder, manifests }: Project) {
    const [isSource, names] = IMPORTS[ecosystem];
    const scripts = ecosystem === "npm" ? manifests : [];
    const all = [
      ...readSources(root, (file) => (isWithin(folder, file) && isSource.test(file)) || scripts.includes(file)),
    ];
    this.files = all.filter(({ file }) => isSource.test(file));
    for (const { file, text } of all) {
      const lines = new Lines(text);
      // A tool is used by being named in a script.
      const block = isSource.test(file) ? undefined : /"scripts"\s*:\s*\{(?:[^"}]|"(?:[^"\\]|\\.)*")*/.exec(text);
      const found = isSource.test(file)
        ? text.matchAll(names)
        : (block?.[0] ?? "").matchAll(/[@\w][\w./-]*(?![\w./:-]*"\s*:)/g);
      for (const { 0: name, index } of found) {
        const usage = { file, line: lines.lineAt(index + (block?.index ?? 0)) };
        for (const { index: end } of name.matchAll(ecosystem === "npm" || ecosystem === "go" ? /\/|$/g : /\.|$/g))
          ensure(this.#imports, name.slice(0, end), () => []).push(usage);
      }
    }
  }

  importsOf(names: string[]): Usage[] {
    return [...new Set(names)].flatMap((name) => this.#imports.get(name) ?? []);
  }
}

export const placeOf = ({ file, line }: Usage): string => `${file}:${line}`;
