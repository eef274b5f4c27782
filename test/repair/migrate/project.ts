import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { sha256 } from "../../../src/model/hash.ts";
import { makePlan, writePlan } from "../../../src/repair/plan/file.ts";
import { cutover, folder } from "../../support/cli.ts";
import { snapshot } from "../workspace/support.ts";

export const FILES = {
  "client.js": 'exports.charge = (amount) => ({ path: "/v1/charges", body: { amount } });\n',
  "client.test.js": `const [test, assert, { charge }] = ["node:test", "node:assert", "./client.js"].map(require);
test("sends the total", () => assert.equal(charge(5).body.total, 5));
test("sends a body", () => assert.ok(charge(5).body));
`,
};
export const TEST = ["--test", "node client.test.js"];

/** An action, or with `text` a question, whose usage is the last `before` in its file. */
export const RENAME = { id: "a1", file: "client.js", before: "amount", after: "total: amount", retires: ["amount"] };
export const MOVE = {
  id: "a2",
  file: "client.js",
  before: "/v1/charges",
  after: "/v2/charges",
  retires: ["/v1/charges"],
};
export const CURRENCY = { id: "q1", file: "client.js", before: " } })", text: "Which currency is charged?" };

function planOf(files, steps) {
  const parts = { changes: [], usages: [], actions: [], questions: [], uncertain: [] };
  for (const { id, file, before, after, text, retires = [], origin = "rule", level = "breaking" } of steps) {
    const start = files[file].lastIndexOf(before);
    const place = { file, start, end: start + before.length };
    const tied = { id, change: `change-${id}`, usages: [`usage-${id}`] };
    parts.changes.push({ id: tied.change, level, message: `the change behind ${id}` });
    parts.usages.push({
      ...{ ...place, id: tied.usages[0], change: tied.change, line: 1, symbol: "charge", context: "" },
      ...{ kind: "key", confidence: "high", reason: "", fileHash: sha256(files[file]) },
    });
    const blank = { ...place, end: start, before: "", after: ", currency: ", suffix: "", as: "literal" };
    if (text) parts.questions.push({ ...tied, text, blanks: [blank], expects: { values: ["EUR", "USD"] } });
    else
      parts.actions.push({
        ...tied,
        summary: `mend ${id}`,
        origin,
        risks: [],
        retires,
        edits: [{ ...place, before, after }],
      });
  }
  return parts;
}

/** A client and a plan for it. `apply` also checks that the client is untouched, and that no workspace is left. */
export function project(steps = [RENAME], moreFiles = {}, edit = undefined) {
  const files = { ...FILES, ...moreFiles };
  const [repository, cwd, temporary] = [folder(files), folder(), folder()];
  const plan = makePlan(repository, cwd, planOf(files, steps));
  edit?.(plan);
  writePlan(join(cwd, "plan.json"), plan);
  const untouched = async (work) => {
    const working = () => snapshot(repository).filter(([name]) => !/^\.git(\/|$)/.test(name));
    const before = working();
    const outcome = await work();
    expect(working()).toEqual(before);
    expect(readdirSync(temporary)).toEqual([]);
    return outcome;
  };
  const run = (args, options = {}) =>
    untouched(() =>
      cutover(args, { cwd, ...options, env: { TMPDIR: temporary, TSX_DISABLE_CACHE: "1", ...options.env } }),
    );
  const apply = async (args, options) => {
    const ended = await run(["migrate", "apply", join(cwd, "plan.json"), "--format", "json", ...args], options);
    return { ...ended, ...(ended.stdout && JSON.parse(ended.stdout)) };
  };
  return { repository, cwd, temporary, untouched, run, apply };
}

export const ALL = ["--approve", "all"];
export const gradeOf = ({ results }, name) => results.find(({ check }) => check.startsWith(name)).grade;
