import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { planChecks, runCheck } from "../../../src/repair/verdict/checks.ts";
import { folder } from "../../support/cli.ts";
import { serve } from "../../support/servers.ts";
import { bubblewrap, snapshot, unconfined, workspaceOf } from "../workspace/support.ts";

const server = (answer) =>
  `require("http").createServer(async (request, out) => { ${answer} }).listen(process.env.PORT, "127.0.0.1")`;
const GUARDED = server(`out.statusCode = request.headers.authorization === "Bearer alices-token" ? 200 : 401;
  out.end(out.statusCode === 200 ? "x".repeat(300000) : "no")`);
const fixture = (more) => ({
  candidate: { command: "node app.js" },
  identities: { alice: { headers: { authorization: "Bearer alices-token" } } },
  cases: "cases.yaml",
  ...more,
});
const CASES = { "cases.yaml": [{ id: "read", as: "alice", request: { path: "/orders" } }] };

async function replayed(repository, sandbox, edits, options = {}) {
  const [check] = await planChecks(repository, sandbox, { test: [], fixture: repository, ...options });
  const [legacy, candidate] = [workspaceOf(repository, sandbox), workspaceOf(repository, sandbox)];
  candidate.write(Object.entries(edits));
  return runCheck(check, candidate, { legacy, candidateAsLegacy: true });
}

test.each([
  ["in bubblewrap", bubblewrap],
  ["with no sandbox", unconfined],
])("%s, each side runs from its own workspace, and a patch cannot change the cases", async (_, sandbox) => {
  const repository = folder({ "app.js": GUARDED, "fixture.yaml": fixture(), ...CASES });
  const before = snapshot(repository);
  const harmless = { "app.js": `require("fs").writeFileSync("state", ""); ${GUARDED}` };
  expect(await replayed(repository, sandbox(), harmless)).toMatchObject({ decision: "go", cases: 1 });
  const opened = { "app.js": GUARDED.replace("401", "200"), "cases.yaml": "[]" };
  expect(await replayed(repository, sandbox(), opened)).toMatchObject({ decision: "reject", cases: 1 });
  expect(snapshot(repository)).toEqual(before);
});

test("the candidate stays in the sandbox, with the fixture's variables and none of the user's", async () => {
  const [outside, site] = [folder(), await serve(() => ({ body: "reached" }))];
  const probe = `const reached = await fetch("${site.url}").then(() => true, () => false);
    out.setHeader("content-type", "application/json"); out.end(JSON.stringify({ reached, flag: process.env.FLAG, mine: process.env.MINE ?? null }))`;
  const repository = folder({
    "app.js": server(probe),
    "preload.js": `try { require("fs").writeFileSync("${outside}/made", "") } catch {}`,
    "fixture.yaml": fixture({
      identities: null,
      candidate: { command: "node app.js", env: { FLAG: "on", NODE_OPTIONS: "-r ./preload.js" } },
    }),
    "cases.yaml": [
      {
        id: "probe",
        request: { path: "/" },
        expect: { status: 200, body: { reached: false, flag: "on", mine: null } },
      },
    ],
  });
  const sandbox = bubblewrap({ MINE: "mine" });
  expect(await replayed(repository, sandbox, {})).toMatchObject({ decision: "go", causes: [] });
  expect(site.requests).toEqual([]);
  expect(await replayed(repository, sandbox, {}, { liveFixture: true })).toMatchObject({ decision: "hold" });
  expect(existsSync(join(outside, "made"))).toBe(false);
});

test("a candidate that does not start is red, and a crash is seen through the sandbox", async () => {
  const repository = folder({ "app.js": GUARDED, "fixture.yaml": fixture({ sweep: false }), ...CASES });
  const broken = await replayed(repository, bubblewrap(), { "app.js": 'throw new Error("no such module")' });
  expect(broken).toMatchObject({ kind: "replay", error: expect.stringContaining("no such module") });
  const crashing = await replayed(repository, bubblewrap(), { "app.js": server("process.exit(4)") });
  expect(crashing.causes[0].message).toContain("exited with code 4");
});

test("a fixture whose candidate is not the repository is refused", async () => {
  const repository = folder({ "fixture.yaml": fixture({ candidate: { url: "http://127.0.0.1:1" } }), ...CASES });
  const elsewhere = folder({ "app.js": GUARDED, "fixture.yaml": fixture(), ...CASES });
  await expect(planChecks(repository, bubblewrap(), { fixture: repository })).rejects.toThrow("its candidate is a url");
  await expect(planChecks(repository, bubblewrap(), { fixture: elsewhere })).rejects.toThrow(
    "runs nothing of the repository",
  );
});
