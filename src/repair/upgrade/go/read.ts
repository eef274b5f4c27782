import { posix } from "node:path";
import type { Declaration, Project } from "../project.ts";
import type { Files } from "../text/files.ts";
import { readWorkspaces } from "../workspaces.ts";

interface Directive {
  verb: string;
  words: string[];
  line: string;
  start: number;
}

/** Each directive, with those of a block under the block's verb. */
function directives(text: string): Directive[] {
  const found: Directive[] = [];
  let block: string | undefined;
  for (const { 0: line, index: start } of text.matchAll(/.+/g)) {
    const words: string[] = line.replace(/\/\/.*/, "").match(/[()]|[^\s"`()]+/g) ?? [];
    if (words.at(-1) === "(") block = words[0];
    else if (words[0] === ")") block = undefined;
    else if (words.length > 0 && words[1] !== "(")
      found.push({ verb: block ?? (words.shift() as string), words, line, start });
  }
  if (block) throw new Error(`the "${block}" block is never closed`);
  if (!found.some(({ verb }) => verb === "module")) throw new Error('there is no "module" line');
  return found;
}

function readModule(files: Files, file: string): Project {
  const all = files.parse(file, directives);
  const replaced = new Set(all.filter(({ verb }) => verb === "replace").map(({ words }) => words[0]));
  const declarations = all
    .filter(({ verb }) => verb === "require")
    .map(({ words: [name = "", wanted = ""], line, start }): Declaration => {
      const at = start + line.indexOf(wanted, line.indexOf(name) + name.length);
      const span = { file, start: at, end: at + wanted.length };
      const declaration = { name, file, line: files.lineAt(file, start), wanted, locked: wanted, span };
      if (!/^\w/.test(name) || !/^v\d+\.\d+\.\d+/.test(wanted)) return { ...declaration, skip: "it names no version" };
      if (replaced.has(name)) return { ...declaration, skip: "a replace directive decides its version" };
      if (/\/\/\s*indirect\b/.test(line))
        return { ...declaration, skip: "it is indirect, and moves with what needs it" };
      return declaration;
    });
  const folder = posix.dirname(file);
  return {
    ecosystem: "go",
    tool: "go",
    folder,
    manifests: [file],
    locks: files.inFolder(folder, "go.sum"),
    declarations,
  };
}

export const readGo = (files: Files): Project[] =>
  readWorkspaces(files, files.matching(/(^|\/)go\.mod$/), (file) => readModule(files, file));
