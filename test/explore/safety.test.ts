import { expect, test } from "vitest";
import { folder } from "../support/cli.ts";
import { keyed, serve } from "../support/servers.ts";
import { body, contract, explored, operation, parameter } from "./support.ts";

const notes = contract({
  "/notes": {
    get: operation({ parameters: [parameter("query", "word", { type: "string" })] }),
    post: operation(body({ text: { type: "string" } }, ["text"])),
  },
});

function noteService(stored = []) {
  return ({ method }) =>
    method === "POST" ? { status: 201, body: { at: stored.push(1) } } : { body: { notes: stored } };
}

async function exploreServed(handlers, settings = {}, args = []) {
  const [legacy, candidate] = [await serve(handlers[0]), await serve(handlers[1])];
  const fixture = {
    legacy: { url: legacy.url, contract: "api.yaml", ...settings },
    candidate: { url: candidate.url, ...settings },
    timeout: "2s",
    cases: ["cases"],
  };
  const run = await explored(folder({ "fixture.yaml": fixture, "api.yaml": notes, "cases/.keep": "" }), { args });
  const writes = [...legacy.requests, ...candidate.requests].filter(({ method }) => method !== "GET");
  return { ...run, legacy, writes };
}

test("targets that are not disposable get no write, and the record says so", async () => {
  const { code, writes, result } = await exploreServed([noteService(), noteService()]);
  expect([code, writes]).toEqual([0, []]);
  expect(result.unknown.join()).toContain("a target is not disposable: POST /notes");
});

test("shared state ends the writes with the one that showed it, and holds", async () => {
  const shared = [];
  const { code, writes, result } = await exploreServed([noteService(shared), noteService(shared)], {
    disposable: true,
  });
  expect([code, writes.length]).toEqual([1, 2]);
  expect(result.causes.map(({ finding }) => finding.rule)).toContain("shared-state");
});

test("two services that refuse everything are no go", async () => {
  const { code, result } = await exploreServed([() => ({ status: 404 }), () => ({ status: 404 })]);
  expect(code).toBe(1);
  expect(result.unknown.join()).toContain("served no generated request");
});

test("a seed gives the same requests again, and another seed others", async () => {
  const runs = ["7", "7", "8"].map((seed) => exploreServed([noteService(), noteService()], {}, ["--seed", seed]));
  const [first, again, other] = (await Promise.all(runs)).map(({ legacy }) =>
    legacy.requests.map(({ url }) => url).sort(),
  );
  expect(again).toEqual(first);
  expect(other).not.toEqual(first);
});

test.each([
  [[], "the legacy's contract, and there is none"],
  [["--seed", "x"], "the seed has to be a whole number"],
  [["--count", "0"], "the count has to be a whole number, at least 1"],
  [["--time", "soon"], "--time soon is not a duration"],
])("bad input %j is named", async (args, message) => {
  const side = { command: "node server.mjs" };
  const { code, stderr } = await explored(folder({ "fixture.yaml": { legacy: side, candidate: side, cases: [] } }), {
    args,
  });
  expect(code).toBe(2);
  expect(stderr).toContain(message);
});

test.each([
  ["an expired identity holds, though public reads serve it", "expired", ["identity-never-accepted"]],
  ["an identity that is known and allowed nothing is no alarm", "guest", []],
])("%s", async (_, name, rules) => {
  const statuses = { "key-of-admin": 200, "key-of-guest": 403 };
  const { url } = await serve(({ path, headers }) => ({
    status: path === "/open" ? (name === "guest" ? 404 : 200) : (statuses[headers["x-api-key"]] ?? 401),
  }));
  const fixture = {
    legacy: { url, contract: "api.yaml" },
    candidate: { url },
    identities: keyed("admin", name),
    cases: [],
  };
  const api = contract({ "/open": { get: operation() }, "/closed": { get: operation() } });
  const { result } = await explored(folder({ "fixture.yaml": fixture, "api.yaml": api }));
  expect(result.causes.map(({ finding }) => finding.rule)).toEqual(rules);
});
