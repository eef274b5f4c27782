import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { listFiles } from "../../../src/repair/source/files.ts";
import { stillParses } from "../../../src/repair/source/languages.ts";
import { importedModules, stringLiterals } from "../../../src/repair/source/literals.ts";
import { folder } from "../../support/cli.ts";

test("ignored files, installed packages and links are not listed", () => {
  const outside = folder({ "x.js": "" });
  const repository = folder({ ".gitignore": "build/\r\n", "build/a.js": "", "node_modules/b.js": "", "src/c.js": "" });
  symlinkSync(outside, join(repository, "linked"));
  symlinkSync(join(outside, "x.js"), join(repository, "x.js"));
  expect(listFiles(repository)).toEqual([".gitignore", "src/c.js"]);
});

test.each([
  ["a.ts", 'import a from "m"; // "no"\nf("é", { b: 1 });', ["m"], ["m", "é"]],
  ["a.py", '"""no"""\nfrom m.n import a # "no"\nf("é", {})', ["m.n"], ["é"]],
  ["a.go", 'package a\nimport "m/n" // "no"\nvar b = f("é", T{})\n', ["m/n"], ["m/n", "é"]],
  ["A.java", 'import m.N; // "no"\nclass A { int b = f("é"); }', ["m.N"], ["é"]],
])("%s: imports, strings without comments, and a lost brace", (file, text, imports, strings) => {
  expect(importedModules(file, text).map((each) => each.text)).toEqual(imports);
  expect(stringLiterals(file, text).map(({ start, end }) => text.slice(start, end))).toEqual(strings);
  expect(stillParses(file, text, text.replace("é", "e"))).toBe(true);
  expect(stillParses(file, text, text.replace("}", ""))).toBe(false);
});

test("an edit may keep a syntax error, and may not add one", () => {
  const broken = "f(1 2);\ng(3);\n";
  expect(stillParses("a.ts", broken, broken.replace("g", "h"))).toBe(true);
  expect(stillParses("a.ts", broken, broken.replace("3", "3 4"))).toBe(false);
});
