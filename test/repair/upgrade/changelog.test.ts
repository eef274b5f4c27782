import { expect, test } from "vitest";
import { cite } from "../../../src/repair/upgrade/changelog/cite.ts";
import { entriesBetween } from "../../../src/repair/upgrade/changelog/entries.ts";
import { suspectLines } from "../../../src/repair/upgrade/changelog/suspects.ts";
import { checkComplaint } from "../../../src/repair/upgrade/trial/summary.ts";
import { semantic } from "../../../src/repair/upgrade/versions.ts";

const between = (text) => entriesBetween({ source: "CHANGES", text }, semantic, "1.0.0", "2.0.0");

test.each([
  "## [@] (2024-01-01)",
  "### [@](https://example.test/compare/v0.1.0...v0.2.0)",
  "# v@ - 2024-01-01",
  "@ / 2024-01-01\n=====",
  "Version @\n-------------",
  "## @scope/name@@",
  "v@",
])("releases are told apart under the heading %j", (form) => {
  const sections = ["3.0.0", "2.0.0", "2.0.0-rc.1", "1.0.0"].map(
    (version) => `${form.replace(/@(?![s@])/, version)}\n\n- in ${version}\n  and on\n`,
  );
  const text = `\ufeff# Unreleased\n\n- soon\n\n${sections.join("\n")}`.replaceAll("\n", "\r\n");
  expect(between(text).map((entry) => entry.text)).toEqual(["in 2.0.0\r\n  and on", "in 2.0.0-rc.1\r\n  and on"]);
});

test("a heading that merely holds a version, or stands in code, starts no release", () => {
  const text =
    "## 2.0.0\n\n### Python 3.8 is dropped\n\n- one\n\n```sh\n# 0.1.0\n```\n\n### Migrating from 1.0.0\n\n- two\n";
  expect(between(text).map((entry) => entry.text)).toEqual(["one", "two"]);
});

const CHANGES = `## 2.0.0
### Added
- \`client.connect\` takes a timeout.
### Breaking
- Removed \`fetchAll\`; use \`client.list\` instead.
- This package is now pure ESM.
- \`req.host\` includes the port.
- \`req.query\` is now a getter.
- \`res.redirect('back')\` is no longer supported.
- \`res.json(status, body)\` signature is removed.
- \`res.status\` takes only integers.
`;
const cited = (clues) =>
  cite(between(CHANGES), { error: "", suspects: [], code: "", ownNames: [], isTraced: true, ...clues }).map(
    ({ text }) => text,
  );

test.each([
  ["TypeError: api.fetchAll is not a function", ["Removed `fetchAll`; use `client.list` instead."]],
  ["Error [ERR_REQUIRE_ESM]: require() of ES Module x not supported", ["This package is now pure ESM."]],
  ["TypeError: client.list is not a function", []],
  ["TypeError: client.connect is not a function", []],
  ["TypeError: Cannot read properties of undefined (reading 'host')", []],
  ["AssertionError: expected 1 to equal 2", []],
])("%s cites only what fits", (error, expected) => expect(cited({ error })).toEqual(expected));

test("a replay's cause is traced through its route and middleware to the entries about that code", () => {
  const text = `const scope = (req, res, next) => { req.query.owner = req.user; next(); };
app.get("/orders/:id", scope, (req, res) => {
  res.status(200).json(req.get("host"));
  res.redirect("/home");
});
app.get("/other", (req, res) => res.json(403, { a: 1, b: 2 }));
app.get("/more", (req, res) => res.status(200).end());`;
  const citedFor = (operation) => {
    const suspects = suspectLines({ output: "", causes: [{ level: "veto", operation }] }, [{ file: "app.js", text }]);
    return cited({ suspects, code: text, isTraced: false });
  };
  expect(citedFor("GET /orders/{id}")).toEqual(["`req.query` is now a getter."]);
  expect(citedFor("GET /other")).toEqual(["`res.json(status, body)` signature is removed."]);
  expect(citedFor("GET /unknown")).toEqual([]);
  const causes = ["GET /orders/{id}", "GET /other"].map((operation) => ({ level: "veto", operation }));
  const suspects = suspectLines({ output: "", causes }, [{ file: "app.js", text }]);
  const citations = cite(between(CHANGES), { error: "", suspects, code: text, ownNames: [], isTraced: false });
  expect(citations.map(({ because }) => because).sort()).toEqual([
    "app.js:1 uses req.query, in the failing GET /orders/{id}",
    "app.js:6 uses res.json, in the failing GET /other",
  ]);
});

test.each([
  [
    "not ok 1 - sums\n  error: |-\n    Expected values to be strictly equal:\n    \n    2 !== 1\n",
    "Expected values to be strictly equal: 2 !== 1",
  ],
  ["Error: logged on purpose\n FAIL a.test.js\nTypeError: x.y is not a function\n", "TypeError: x.y is not a function"],
  [
    "    def test():\n>       f()\nE       ImportError: cannot import name 'a'\n",
    "ImportError: cannot import name 'a'",
  ],
  [
    "src/a.ts(3,1): error TS2305: Module 'x' has no exported member 'y'.\n",
    "src/a.ts(3,1): error TS2305: Module 'x' has no exported member 'y'.",
  ],
])("the error in brief, of %j", (output, brief) => {
  expect(checkComplaint({ kind: "command", output }, { kind: "command", output: "Error: logged on purpose" })).toBe(
    brief,
  );
});
