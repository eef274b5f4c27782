import { execFileSync } from "node:child_process";
import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { identifyCandidate } from "../../src/candidate/revision.ts";
import { loadOffline } from "../../src/pins/checkout.ts";
import { folder } from "../support/cli.ts";

function identify(candidate, files = {}, { env = {}, repositories = [] } = {}) {
  const path = folder({
    "api/fixture.yaml": { candidate: { command: "node server.mjs", ...candidate }, cases: [] },
    "api/server.mjs": "",
    ...files,
  });
  for (const name of repositories) execFileSync("git", ["init", "-q", join(path, name)]);
  return identifyCandidate(loadOffline(join(path, "api/fixture.yaml"), env));
}
const filesOf = async (...args) =>
  Object.keys((await identify(...args)).files).filter((name) => name !== "fixture.yaml");
const revisionOf = async (...args) => (await identify(...args)).revision;

test("in git it is the whole work tree, nested repositories too, less what is ignored", async () => {
  const files = { ".gitignore": "dist\n", "dist/a.js": "", "lib/b.js": "", "vendor/c.js": "", "node_modules/d.js": "" };
  expect(await filesOf({}, files, { repositories: [".", "vendor"] })).toEqual([
    "../.gitignore",
    "../lib/b.js",
    "../vendor/c.js",
    "server.mjs",
  ]);
});

test("a fixture in a folder that git ignores still counts", async () => {
  expect(await filesOf({}, { ".gitignore": "api\n" }, { repositories: ["."] })).toContain("server.mjs");
});

test("outside git it is the fixture's folder, and the script that it runs from elsewhere", async () => {
  const files = {
    "api/.gitignore": "*.tmp\n!keep.tmp\n",
    "api/a.tmp": "",
    "api/keep.tmp": "",
    "app/main.mjs": 'import "./db.mjs";',
    "app/db.mjs": "",
    "other.txt": "",
  };
  expect(await filesOf({ command: "node ../app/main.mjs" }, files)).toEqual([
    "../app/db.mjs",
    "../app/main.mjs",
    ".gitignore",
    "keep.tmp",
    "server.mjs",
  ]);
});

test("source globs choose, exclude, reach an ignored build, and have to match", async () => {
  const files = { ".gitignore": "dist\n*.pyc\n", "dist/a.js": "", "src/b.py": "", "src/b.pyc": "", "src/b.md": "" };
  expect(await filesOf({ source: ["../src", "../dist/**", "!../src/*.md"] }, files, { repositories: ["."] })).toEqual([
    "../dist/a.js",
    "../src/b.py",
    "server.mjs",
  ]);
  await expect(identify({ source: "scr/**" })).rejects.toThrow('no file matches the candidate\'s source "scr/**"');
});

test("code cannot pass for paperwork", async () => {
  const packet = Object.fromEntries(
    ["run.json", "decision.json", "exchanges.jsonl", "code.js"].map((name) => [`api/packet/${name}`, "{}"]),
  );
  const files = {
    ...packet,
    "api/flags.yaml": { reviewer: "x", verdict: "approve", auth: false },
    "api/marked.js": "<!-- cutover -->",
  };
  expect(await filesOf({}, files)).toEqual(["flags.yaml", "marked.js", "packet/code.js", "server.mjs"]);
});

test("a secret's value does not count, wherever it is given, and a switch with a secret's name does", async () => {
  const candidate = {
    source: "server.mjs",
    command: "node server.mjs --key ${API_KEY:-a-default-key}",
    env: { DB: "${DB_URL}", REQUIRE_AUTH: "${STRICT}", JWT_SECRET: "${SIGNING}" },
  };
  const env = {
    API_KEY: "first-secret",
    DB_URL: "postgres://app:first@db/shop",
    STRICT: "on",
    SIGNING: "first-secret",
  };
  const withEnv = (more) => revisionOf(candidate, {}, { env: { ...env, ...more } });
  const revision = await withEnv({});
  for (const more of [
    { API_KEY: "second-secret" },
    { API_KEY: "" },
    { DB_URL: "postgres://app:second@db/shop" },
    { SIGNING: "short" },
    { SIGNING: "" },
  ])
    expect(await withEnv(more), JSON.stringify(more)).toBe(revision);
  for (const more of [{ STRICT: "off" }, { DB_URL: "postgres://app:first@db/other" }])
    expect(await withEnv(more)).not.toBe(revision);
});

test("line endings count in binary files only, however long a text is", async () => {
  const withFile = (content) => revisionOf({}, { "api/data": content });
  const long = `${"x".repeat((1 << 18) - 1)}\nend\n`;
  expect(await withFile(long.replaceAll("\n", "\r\n"))).toBe(await withFile(long));
  expect(await withFile("\0\r\n")).not.toBe(await withFile("\0\n"));
});

test.each([
  ["node dist/main.mjs", "dist/main.mjs"],
  ["cd ../app && node main.mjs", "../app/db.sql"],
  ["sh run.sh", "../app/main.mjs"],
])("what `%s` runs counts, wherever it lies", async (command, file) => {
  const files = {
    "api/.gitignore": "dist",
    "api/dist/main.mjs": "",
    "api/run.sh": "node ../app/main.mjs",
    "app/main.mjs": "",
    "app/db.sql": "",
  };
  expect(await filesOf({ command }, files)).toContain(file);
});

test("a linked folder counts by its files, and a log does not count", async () => {
  const path = folder({ "fixture.yaml": { candidate: { command: "npm start" }, cases: [] }, "server.log": "" });
  symlinkSync(folder({ "main.mjs": "" }), join(path, "linked"));
  const { files } = await identifyCandidate(loadOffline(join(path, "fixture.yaml"), {}));
  expect(Object.keys(files)).toEqual(["fixture.yaml", "linked", "linked/main.mjs"]);
});

test.each(["REQUIRE_AUTH", "CHECK_TOKEN", "AUTHORIZATION"])(
  "%s is a setting, though it is named like a secret",
  async (name) => {
    const under = (MODE) => revisionOf({ env: { [name]: "${MODE}" } }, {}, { env: { MODE } });
    expect(await under("enforced")).not.toBe(await under("permissive"));
  },
);
