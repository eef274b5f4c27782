import type { PatchedFile } from "../workspace/patch.ts";

const TEST_FILE =
  /(^|\/)(tests?|specs?|__tests__|e2e)\/|[._-](test|spec)s?\.\w+$|(^|\/)(test_[^/]*|tests?\.\w+|conftest\.py)$|(Tests?|IT)\.(java|kt)$/;

const COUNTED: [what: string, pattern: RegExp][] = [
  ["a test", /(?<![\w.])(?:it|test)(?:\.\w+)*\s*\(|\bdef test|\bfunc Test|@(?:Parameterized)?Test\b|#\[test\]/g],
  ["an assertion", /\b(?:assert\w*|expect|should)\b|\bt\.(?:Error|Fatal|Fail)|\brequire\.\w+\(/g],
];
const SWITCHED_OFF =
  /\.(?:skip\w*|only|todo|xfail|expectedFailure)\b|\b(?:skip|todo|only)\s*:|\bx(?:it|test|describe)\s*\(|\bt\.Skip|@(?:Disabled|Ignore|skip)|#\[ignore/g;
const COMMENT = /^\s*(?:\/\/|\/\*|\*|#(?!\[))/;

export const isTestFile = (file: string): boolean => TEST_FILE.test(file);

const count = (lines: string[], pattern: RegExp): number =>
  lines.reduce((sum, line) => sum + (COMMENT.test(line) ? 0 : (line.match(pattern)?.length ?? 0)), 0);

/** How a patch makes the tests ask less, a sentence each. */
export const weakenedTests = (files: PatchedFile[]): string[] =>
  files
    .filter(({ file }) => isTestFile(file))
    .flatMap(({ file, removed, added }) => [
      ...COUNTED.filter(([, pattern]) => count(added, pattern) < count(removed, pattern)).map(
        ([what]) => `it removes ${what} from ${file}`,
      ),
      ...(count(added, SWITCHED_OFF) > count(removed, SWITCHED_OFF) ? [`it switches off a test in ${file}`] : []),
    ]);
