import { spawnSync } from "node:child_process";
import { appendFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { Readable } from "node:stream";
import { expect, test } from "vitest";
import { has } from "../signing/project.ts";
import { folder, replayed } from "../support/cli.ts";
import { get, processFixture, replayServed, serve } from "../support/servers.ts";

const ok = () => ({ body: { ok: true } });
const HEAD = "HTTP/1.1 200 OK\r\nContent-Type: application/json\r\n";
const nested = (leaf) => `${"[".repeat(100_000)}${leaf}${"]".repeat(100_000)}`;
const numbered = (count) => Array.from({ length: count }, (_, index) => get(`c${index}`, `/c/${index}`));
const jsonLines = (cases) => cases.map((each) => `${JSON.stringify(each)}\n`).join("");

function drips({ socket }) {
  socket.write(`${HEAD}\r\n`);
  const timer = setInterval(() => socket.write(" "), 20);
  socket.on("close", () => clearInterval(timer));
}

function streamsWithoutEnd({ socket }) {
  socket.write(`${HEAD}\r\n`);
  const chunk = Buffer.alloc(1 << 20, " ");
  const endless = new Readable({ read: () => endless.push(chunk) });
  endless.pipe(socket);
}

test.each([
  ["drips", drips, "1s", '"timeout"'],
  ["streams without end", streamsWithoutEnd, "30s", '"too-large"'],
])("a server that %s fails that case alone", async (_, bad, timeout, failure) => {
  const service = (isCandidate) => (request) => (isCandidate && request.path === "/c/1" ? bad(request) : ok());
  const { code, results } = await replayServed(service, numbered(3), { timeout });
  expect([code, results.map(({ grades }) => grades.error)]).toEqual([1, ["pass", "fail", "pass"]]);
  expect(results[1].findings[0].candidate).toBe(failure);
});

test("bytes past the stated length fail that case, and are not taken for the next answer", async () => {
  const surplus = `${HEAD}Content-Length: 2\r\n\r\n{}${HEAD}Content-Length: 12\r\n\r\n{"ok":false}`;
  const service = (isCandidate) => (request) =>
    isCandidate && request.path === "/c/1" ? void request.socket.write(surplus) : ok();
  const { results } = await replayServed(service, numbered(4), { concurrency: 1 });
  expect(results.map(({ grades }) => grades.outcome)).toEqual(["pass", "fail", "pass", "pass"]);
});

test("a body after the answer to a HEAD spoils no other answer, and sound HEADs share a connection", async () => {
  const late = ({ socket }) => {
    socket.write(`${HEAD}\r\n`);
    setTimeout(() => socket.write('{"ok":true}'), 3);
  };
  const service = (isCandidate) => (request) => (isCandidate && request.method === "HEAD" ? late(request) : ok());
  const cases = numbered(60).map(({ id, request }, index) => ({
    id,
    request: { ...request, method: index % 3 ? "HEAD" : "GET" },
  }));
  const { code, legacy } = await replayServed(service, cases, { concurrency: 1 });
  expect([code, new Set(legacy.requests.map(({ socket }) => socket)).size]).toEqual([0, 2]);
});

test("JSON nested 100,000 deep is compared as text", async () => {
  const service =
    (isCandidate) =>
    ({ path }) => ({
      headers: { "content-type": "application/json" },
      body: nested(isCandidate && path === "/c/1" ? 2 : 1),
    });
  const { code, results } = await replayServed(service, numbered(2));
  expect([code, results.map(({ grades }) => grades.outcome)]).toEqual([1, ["pass", "fail"]]);
});

test.each(["jsonl", "json", "yaml"])("a case nested 100,000 deep in a .%s file is refused by name", async (type) => {
  const text =
    type === "yaml"
      ? `id: a\nrequest: { path: /, body: ${nested(1)} }`
      : `{"id":"a","request":{"path":"/","body":${nested(1)}}}`;
  const settings = { cases: [`deep.${type}`], files: { [`deep.${type}`]: text } };
  const { code, stderr, legacy } = await replayServed(() => ok, [], settings);
  expect([code, legacy.requests]).toEqual([2, []]);
  expect(stderr).toMatch(new RegExp(`deep\\.${type}:\\d.*nested too deeply`));
});

test("a case nested 1,490 deep is sent whole", async () => {
  const body = `${'{"a":'.repeat(1490)}1.0${"}".repeat(1490)}`;
  const files = { "deep.jsonl": `{"id":"a","request":{"path":"/","method":"PUT","headers":{"x":"y"},"body":${body}}}` };
  const { code, legacy } = await replayServed(() => ok, [], { cases: ["deep.jsonl"], files });
  expect([code, legacy.requests.at(-1).text]).toEqual([0, body]);
});

test("a service that dies in the middle of a run leaves a packet with every case", async () => {
  const server = createServer();
  const create = (listener) => server.on("request", listener);
  const dying = await serve(({ path }) => {
    if (path !== "/c/5") return ok();
    server.close();
    server.closeAllConnections();
  }, create);
  const fixture = {
    legacy: { url: (await serve(ok)).url },
    candidate: { url: dying.url },
    concurrency: 1,
    cases: "cases.yaml",
  };
  const { code, summary, causes } = await replayed(folder({ "fixture.yaml": fixture, "cases.yaml": numbered(20) }));
  expect([code, summary.graders.error]).toMatchObject([1, { pass: 5, fail: 15 }]);
  expect(causes).toEqual(["status-changed status"]);
});

test("a case file that changes during the run stops it", async () => {
  const path = folder({ "cases.jsonl": jsonLines(numbered(1)) });
  const { url } = await serve(() => appendFileSync(join(path, "cases.jsonl"), "\n") ?? ok());
  appendFileSync(
    join(path, "fixture.yaml"),
    JSON.stringify({ legacy: { url }, candidate: { url }, cases: "cases.jsonl" }),
  );
  expect(await replayed(path)).toMatchObject({ code: 2, stderr: expect.stringContaining("changed during the run") });
});

test.skipIf(!has("bwrap"))("a disk that fills during the run is named, and nothing is left on it", () => {
  const path = processFixture('const handle = () => ({ body: { text: "word ".repeat(20_000) } });', numbered(40));
  const disk = folder();
  const script = '"$@"; echo "exit $?, left: $(ls -A "$0")."';
  const command = [process.execPath, process.env.CUTOVER_TEST_BIN, "replay", path, "--out", join(disk, "packet")];
  const { stdout, stderr } = spawnSync(
    "bwrap",
    ["--dev-bind", "/", "/", "--size", String(1 << 20), "--tmpfs", disk, "sh", "-c", script, disk, ...command],
    { encoding: "utf8" },
  );
  expect([stdout, stderr]).toEqual(["exit 2, left: .\n", expect.stringMatching(/could not be written: ENOSPC/)]);
});
