import { appendFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { loadFixture } from "../../../src/fixture/load.ts";
import { freeze } from "../../../src/index.ts";
import { heal } from "../../../src/library/heal.ts";
import { cutover, folder } from "../../support/cli.ts";
import { forge } from "../../support/forges.ts";
import { post } from "../../support/servers.ts";
import { created, fixtureFor, healed, USERS } from "./support.ts";

/** `«old|new»` marks what is to change. */
const [before, after] = ["$1", "$2"].map((side) => (marked) => marked.replace(/«(.*?)\|(.*?)»/g, side));
const KEY = "«userEmail|email_address»";
const jsonCase = (id) =>
  `{"id":"${id}", "request":{"method":"POST","path":"«\\/v1\\/users|/users»","body":{"age":1.0,"${KEY}":"é"}},"expect":{"status":201}}`;

const STYLES = `# userEmail is the login
- id: block   # keep this
  description: "userEmail: stays"
  request:
    method: POST
    path: «/v1/users|/users» # moved
    body:
      # the address
      ${KEY}:    userEmail   # a value that looks like the key
      age: 1.0
  expect: { status: 201 }

- { id: flow, request: { method: POST, path: '«/v1/users|/users»', body: {'${KEY}': 😀} }, expect: {status: 201} }
---
id: quoted
request: { method: POST, path: "/users", body: { "${KEY}": a } }
expect: { status: 201 }
`;

const ANCHORS = `- &first
  id: first
  request: { method: POST, path: /users, body: &user { ${KEY}: a, age: 3 } }
  expect: { status: 201 }
- { <<: *first, id: copy }
- id: override
  request: { method: POST, path: /users, body: { <<: *user, ${KEY}: b } }
  expect: { status: 201 }
- id: wrong-type
  class: malformed
  request: { method: POST, path: /users, body: { <<: [*user], ${KEY}: 5 } }
  expect: { status: 400 }
`;

it.each([
  ["cases.yaml", STYLES],
  ["cases.yaml", `\ufeff${STYLES.replaceAll("\n", "\r\n").trimEnd()}`],
  ["my cäses.yml", ANCHORS],
  ["cases.json", `\ufeff[\r\n\t${jsonCase("a")},\r\n\t${jsonCase("b")}\r\n]`],
  ["cases.jsonl", `\ufeff${jsonCase("a")}\r\n\r\n  ${after(jsonCase("b"))}\r\n${jsonCase("c")}`],
])("changes nothing but the names in %s (%#)", async (name, marked) => {
  const run = await healed(USERS, undefined, { cases: [name], files: { [name]: before(marked) } });
  expect(run.refused).toEqual([]);
  expect(run.read(name.replace(".", ".healed."))).toBe(after(marked));
  expect(run.read(name)).toBe(before(marked));
  expect(run.carried).toEqual(marked === ANCHORS ? ["wrong-type"] : []);
});

it("refuses an anchor that an expectation or a refused case shares", async () => {
  const run = await healed(
    USERS,
    `- { id: echo, request: { method: POST, path: /users, body: &a { userEmail: a } }, expect: { status: 201, body: *a } }
- { id: owner, request: { method: POST, path: /users, body: &b { userEmail: a } }, expect: { status: 201 } }
- { id: guarded, class: authorization, request: { method: POST, path: /users, body: *b }, expect: { status: 201 } }
- { id: free, request: { method: POST, path: /users, body: { userEmail: a } }, expect: { status: 201 } }
`,
  );
  expect(run.codes).toEqual({ echo: "shared-anchor", owner: "shared-anchor", guarded: "protected-class" });
  expect(run.healed).toMatchObject([{ case: "free", lines: [4] }]);
});

const stale = (id) => [post(id, "/users", { userEmail: "a" }, created)];
const inFolder = { cases: ["cases"], files: { "cases/a.yaml": stale("a"), "cases/more/b.yaml": stale("b") } };

it("leaves a frozen revision as it is, also on a second run, and loses no edit of a healed file", async () => {
  const { path, read } = await fixtureFor(USERS, undefined, inFolder);
  const run = (...args) => cutover(args, { cwd: path });
  await run("freeze");
  const first = await run("heal", "--format", "json");
  expect(first.code).toBe(0);
  const files = [{ file: "cases/a.healed.yaml" }, { file: "cases/more/b.healed.yaml" }];
  expect(JSON.parse(first.stdout)).toMatchObject({ frozen: ["r1"], healed: files, refused: [] });

  writeFileSync(join(path, "cases/a.healed.yaml"), `# mine\n${read("cases/a.healed.yaml")}`);
  expect((await run("heal")).stdout).toContain("Moved the earlier cases/a.healed.yaml to cases/a.healed.1.yaml");
  expect(read("cases/a.healed.1.yaml")).toMatch(/^# mine/);
  expect(readdirSync(join(path, "cases/more"))).toEqual(["b.healed.yaml", "b.yaml"]);
  const replay = await run("replay", "--out", join(folder(), "packet"), "--format", "json");
  expect(JSON.parse(replay.stdout)).toMatchObject({ decision: "hold", cases: 2 });
});

it("heals a frozen revision whose contract has moved, and not one whose cases have", async () => {
  const { path, read } = await fixtureFor(USERS, stale("add"));
  await freeze({ cwd: path });
  appendFileSync(join(path, "new.yaml"), "tags: [{ name: moved }]\n");
  const lock = read("fixture.lock");
  expect(await heal({ cwd: path })).toMatchObject({ verdict: "pass", frozen: ["r1"] });
  expect(read("fixture.lock")).toBe(lock);
  writeFileSync(join(path, "cases.yaml"), JSON.stringify(stale("other")));
  await expect(heal({ cwd: path })).rejects.toThrow("r1 is frozen, and its inputs have moved");
});

it("knows that another revision has frozen a case file that they share", async () => {
  const { path, read } = await fixtureFor(USERS, stale("add"));
  await freeze({ cwd: path });
  writeFileSync(join(path, "next.yaml"), read("fixture.yaml").replace("r1", "r2"));
  expect(await heal({ cwd: path, fixture: "next.yaml" })).toMatchObject({ revision: "r2", frozen: ["r1"] });
});

it.each([
  [["*.yaml"], ["a.yaml", "b.healed.yaml"]],
  [["*.healed.yaml"], ["a.healed.yaml", "b.healed.yaml"]],
  [["a.healed.yaml"], ["a.healed.yaml"]],
])("reads a healed file where it is named or stands alone: %j", (cases, expected) => {
  const fixture = { candidate: { url: "http://127.0.0.1:1" }, cases };
  const path = folder({ "fixture.yaml": fixture, "a.yaml": "", "a.healed.yaml": "", "b.healed.yaml": "" });
  expect(loadFixture(join(path, "fixture.yaml")).caseFiles).toEqual(expected.map((name) => join(path, name)));
});

it.each([
  ["github", false, "cases.yaml"],
  ["gitlab", true, "cases.healed.yaml"],
])("opens a request on %s, and updates it (frozen: %s)", async (kind, isFrozen, changed) => {
  const { path, read } = await fixtureFor(USERS, [...stale("add"), post("@all", "/users", { nickname: "a" }, created)]);
  if (isFrozen) await cutover(["freeze", path]);
  const site = await forge(kind, path);
  const run = (...args) => cutover(["heal", path, ...site.args, ...args], { env: site.env });
  expect(await run()).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/Opened the (pull|merge) request https/),
  });
  const { pullRequest } = JSON.parse((await run("--format", "json")).stdout);
  expect(pullRequest).toMatchObject({ action: "updated", number: 1 });
  expect(site.changed(pullRequest.branch)).toEqual([changed]);
  expect(site.show(pullRequest.branch, changed)).toBe(read("cases.healed.yaml"));
  expect(site.pulls[0].body).toMatch(
    /Root cause.*email_address.*Fix.*\| add \| fail .*\| pass \(201\) \|.*Not healed/s,
  );
  expect(site.pulls[0].body).not.toContain("@all");
});

it("opens no request without a pass", async () => {
  const { path } = await fixtureFor(USERS, [post("add", "/users", { nickname: "a" }, created)]);
  const site = await forge("github", path);
  const { code, stdout } = await cutover(["heal", path, ...site.args], { env: site.env });
  expect([code, stdout]).toEqual([1, expect.stringContaining("No pass, so no pull request.")]);
  expect([site.branches(), site.pulls]).toEqual([["main"], []]);
});
