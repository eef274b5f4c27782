import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { applyEdits } from "../../../src/repair/plan/edits.ts";
import { readPlan } from "../../../src/repair/plan/file.ts";
import { cutover, everythingIn, folder } from "../../support/cli.ts";
import { joined, retiring, TODAY } from "./support.ts";

const FEED = [
  retiring({ id: "one", title: "Goodbye\u001b[2J acme-1", model: "acme-1", replacement: "acme-2" }),
  retiring({ id: "unused", model: "acme-0" }),
];

function project(files) {
  const cwd = folder({ "feed.json": JSON.stringify(FEED), ...files });
  const run = (...args) => cutover(args, { cwd, env: { XDG_CACHE_HOME: join(cwd, "cache") } });
  return { cwd, run, notices: (...args) => run("notices", "--today", TODAY, ...args) };
}

it("reports over several repositories, each with its own subscriptions and dismissals", async () => {
  const { notices } = project({ "a/app.js": 'call("acme-1", "opensesame");', "é b/.env": "MODEL=acme-1" });
  const first = await notices("a", "é b", "--feed", "feed.json", "--subscribe");
  expect(first.code).toBe(1);
  expect(first.stdout).toContain("needs-you  Goodbye\\u001b[2J acme-1");
  expect(first.stdout).toContain("  a/app.js:1  acme-1  (runtime)\n  é b/.env:1  acme-1  (configuration)\n");
  expect(first.stdout).not.toMatch(/opensesame|acme-0/);
  expect((await notices("a", "--dismiss", "one")).code).toBe(0);
  expect(JSON.parse((await notices("a", "é b", "--format", "json")).stdout)).toMatchObject({
    notices: [
      { id: "one", status: "needs-you", usages: [{ repository: "é b", file: ".env", line: 1 }] },
      { id: "unused", status: "watching", usages: [] },
    ],
    dismissed: [{ id: "one", repository: "a" }],
  });
});

it("never exits 0 while a feed is unread", async () => {
  const { notices } = project({ "a/app.js": "", "cut.json": '[{"model":' });
  const { code, stdout, stderr } = await notices("a", "--feed", "feed.json", "--feed", "cut.json");
  expect([code, stdout, stderr]).toEqual([
    2,
    expect.stringContaining("incomplete"),
    expect.stringContaining("cut.json: line 1"),
  ]);
  expect(await notices("a")).toMatchObject({ code: 2, stderr: expect.stringContaining("subscribes to no feed") });
  expect(await notices("a", "--today", "2025-02-30")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("--today"),
  });
});

it("writes a plan that migrate apply takes from red to green", async () => {
  const { cwd, run, notices } = project({
    "app/client.mjs":
      '\ufeff// é, on acme-1\r\nexport const models = ["acme-1", "acme-1-mini"], token = "opensesame";\r\n',
    "app/client.test.mjs":
      'import { ok } from "node:assert";\nimport { test } from "node:test";\nimport { models } from "./client.mjs";\ntest("model", () => ok(models.includes("acme-2")));\n',
  });
  const before = everythingIn(join(cwd, "app"));
  expect((await notices("app", "--feed", "feed.json", "--fix", "--out", "plan.json")).code).toBe(1);
  expect(readFileSync(join(cwd, "plan.json"), "utf8")).not.toContain("opensesame");
  const applied = await run(
    "migrate",
    "apply",
    "plan.json",
    "--approve",
    "all",
    "--test",
    "node --test",
    "--format",
    "json",
  );
  expect(applied.code, applied.stdout + applied.stderr).toBe(0);
  expect(JSON.parse(applied.stdout)).toMatchObject({
    verdict: "pass",
    patch: expect.stringContaining('+export const models = ["acme-2", "acme-1-mini"]'),
  });
  expect(everythingIn(join(cwd, "app"))).toBe(before);
});

async function planned(feed, text, options) {
  const out = join(folder(), "plan.json");
  await joined(feed, { "a.js": text }, { fix: true, out, ...options });
  const plan = readPlan(out);
  return {
    ...plan,
    after: applyEdits(
      text,
      plan.actions.flatMap(({ edits }) => edits),
    ),
  };
}

it("passes over a replacement that is retired itself", async () => {
  const step = (model, replacement) => retiring({ model, replacement });
  expect((await planned([step("a-1", "a-2"), step("a-2", "a-3")], '["a-1", "a-2"]')).after).toBe('["a-3", "a-3"]');
  expect(await planned([step("a-1", "a-2"), step("a-2", "a-1")], '"a-1"')).toMatchObject({
    actions: [],
    uncertain: [{ reason: expect.stringContaining("retired too") }],
  });
});

it("asks where there are several replacements, or two notices disagree", async () => {
  const feed = [
    retiring({ model: "a-1", replacement: "a-2 or a-3" }),
    { model: "a-1", sunset: "2025-01-01", replacement: "a-4" },
  ];
  const { actions, questions } = await planned(feed, '"a-1"');
  expect(actions).toEqual([]);
  expect(questions[0].choices.map(({ edits }) => edits[0].after).sort()).toEqual(["a-2", "a-3", "a-4"]);
});

it("writes nothing but a plain name from a feed into code, and leaves sentences alone", async () => {
  const hostile = retiring({ model: "a-1", replacement: 'a-2"+process.exit()+"' });
  const text = '["a-1", "b-1", "we left b-1 behind"]';
  const plan = await planned([hostile, retiring({ model: "b-1", replacement: "b-2" })], text);
  expect(plan.after).toBe('["a-1", "b-2", "we left b-1 behind"]');
  expect(plan.uncertain).toHaveLength(2);
});

it("plans for a watched notice only when it is named, and replaces no other file", async () => {
  const feed = [{ id: "later", model: "a-1", deprecated: "2030-01-01", replacement: "a-2" }];
  expect((await planned(feed, '"a-1"')).after).toBe('"a-1"');
  expect((await planned(feed, '"a-1"', { only: ["later"] })).after).toBe('"a-2"');
  await expect(joined(feed, {}, { fix: true, out: "feed" })).rejects.toThrow("is no plan");
});
