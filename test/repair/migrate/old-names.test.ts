import { expect, test } from "vitest";
import { findOldNames } from "../../../src/repair/migrate/old-names.ts";
import { Sources } from "../../../src/repair/migrate/sources.ts";
import { editedFiles } from "../../../src/repair/migrate/steps.ts";

/** `«»` marks the usage, and each edit replaces the first such text. */
function remains(file, marked, replacements, replacement) {
  const [lead, name] = marked.split(/[«»]/);
  const text = marked.replace(/[«»]/g, "");
  const edits = Object.entries(replacements).map(([before, after]) => {
    const start = text.indexOf(before);
    return { file, start, end: start + before.length, before, after };
  });
  const usages = [{ file, start: lead.length, end: lead.length + name.length }];
  const step = { id: "a1", change: { replacement: { name: replacement } }, usages, edits, retires: [name] };
  const sources = new Sources(new Map([[file, text]]));
  return findOldNames([step], sources, editedFiles(edits, sources.texts))[0].remains;
}

test.each([
  ["a.ts", "const { «amount» } = body;", { amount: "total: amount" }, false],
  ["a.ts", "send({ «amount»: 1 });", { amount: "total /* was amount */" }, false],
  [
    "a.ts",
    "log({ amount: 1 }); send({ «amount»: 1 });",
    { "log({ amount: 1 }); send({ amount": "log({ amount: 1 }); send({ total" },
    false,
  ],
  ["a.ts", 'get("«/charges»");', { "/charges": "/v2/charges" }, false, "POST /v2/charges"],
  ["a.py", "send(dict(«amount»=amount))", { "amount=": "total=" }, false],
  ["A.java", "class A {\n  int «amount»;\n}", { "  int": '  @JsonProperty("total") int' }, false],
  ["a.ts", "first();\n\nsend({ «amount» });", { first: "aMuchLongerName" }, true],
  ["a.ts", "send({ «amount»: 1 });", { amount: '"amount"' }, true],
  ["a.ts", "log({ amount: 1 }); send({ «amount»: 1 });", { amount: "total" }, true],
  ["a.py", "send(dict(«amount»=amount))", { "amount=": "total=1, amount=" }, true],
  ["a.go", 'package a\ntype A struct { B int `json:"«amount»"` }', { "B int": "Total int" }, true],
  ["A.java", "class A {\n  int «amount»;\n}", {}, true],
])("in %s, %j with %j: the old name remains is %s", (file, marked, replacements, expected, replacement = "total") => {
  expect(remains(file, marked, replacements, replacement)).toBe(expected);
});
