import { parsePatch, structuredPatch } from "diff";

/** A file's text before and after. Undefined means that the file is not there. */
export interface FileChange {
  file: string;
  before: string | undefined;
  after: string | undefined;
}

/** As git writes a name: quoted if it holds a quote, and in a `---` line followed by a tab if it holds a space. */
const quoted = (name: string): string => (name.includes('"') ? JSON.stringify(name) : name);
const label = (name: string): string => quoted(name) + (name.includes(" ") ? "\t" : "");
const range = (start: number, lines: number): string => `${lines === 0 ? start - 1 : start},${lines}`;

function fileDiff({ file, before, after }: FileChange): string[] {
  const { hunks } = structuredPatch(file, file, before ?? "", after ?? "", undefined, undefined, { context: 3 });
  return [
    `--- ${before === undefined ? "/dev/null" : label(`a/${file}`)}`,
    `+++ ${after === undefined ? "/dev/null" : label(`b/${file}`)}`,
    ...hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
      `@@ -${range(oldStart, oldLines)} +${range(newStart, newLines)} @@`,
      ...lines,
    ]),
  ];
}

/** Only git's own header can make or remove an empty file. */
const emptyFileDiff = ({ file, before }: FileChange): string[] => [
  `diff --git ${quoted(`a/${file}`)} ${quoted(`b/${file}`)}`,
  `${before === undefined ? "new" : "deleted"} file mode 100644`,
];

/**
 * A unified diff for `git apply` or `patch -p1`. It has no `diff --git` lines: with them, `git apply` in a subfolder of
 * a work tree would skip every file and say nothing.
 */
export function unifiedDiff(changes: readonly FileChange[]): string {
  const real = changes.filter(({ before, after }) => before !== after);
  const hasText = ({ before, after }: FileChange): boolean => Boolean(before || after);
  const lines = [
    ...real.filter(hasText).flatMap(fileDiff),
    ...real.filter((each) => !hasText(each)).flatMap(emptyFileDiff),
  ];
  return lines.map((line) => `${line}\n`).join("");
}

export interface PatchedFile {
  file: string;
  removed: string[];
  added: string[];
}

/** The files that a unified diff touches, with the lines that leave and enter each. */
export function patchedFiles(patch: string): PatchedFile[] {
  if (patch === "") return [];
  return parsePatch(patch).map(({ oldFileName, newFileName, hunks }) => {
    const name = (newFileName === "/dev/null" ? oldFileName : newFileName) ?? "";
    const marked = (sign: string): string[] =>
      hunks.flatMap(({ lines }) => lines.filter((line) => line.startsWith(sign)).map((line) => line.slice(1)));
    return { file: name.replace(/^[ab]\//, ""), removed: marked("-"), added: marked("+") };
  });
}
