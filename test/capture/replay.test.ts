import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { cutover, everythingIn, folder, readJson, replayed } from "../support/cli.ts";
import { serve, serverSource } from "../support/servers.ts";
import { entry, har } from "./support.ts";

const prices =
  (cents) =>
  ({ path, headers }) =>
    path === "/mine" && headers.authorization !== "Bearer hush-token-1" ? { status: 401 } : { body: { path, cents } };

const payloads = (...each) =>
  Buffer.concat(each.flatMap((pieces) => [...pieces, "\n🐵🙈🙉\n"]).map((piece) => Buffer.from(piece)));

test("a GoReplay file becomes cases, and its answers a recorded legacy", async () => {
  const zipped = gzipSync('{"path":"/mine","cents":5}');
  const head = "HTTP/1.1 200 OK\r\nContent-Type: application/json\r\n";
  const traffic = payloads(
    [
      "1 aaaaaaaa01 1700000000000000000 0\nPOST /quote HTTP/1.1\r\nHost: h\r\nTransfer-Encoding: chunked\r\n\r\n1\r\na\r\n2\r\nbc\r\n0\r\n\r\n",
    ],
    ["1 aaaaaaaa02 1700000000000000001 0\nGET /mine HTTP/1.1\r\nHost: h\r\nAuthorization: Bearer hush-token-1\r\n\r\n"],
    [
      `2 aaaaaaaa02 1700000000002000000 1\n${head}Content-Encoding: gzip\r\nContent-Length: ${zipped.length}\r\n\r\n`,
      zipped,
    ],
    ["3 aaaaaaaa01 1700000000002000000 1\nHTTP/1.1 500 Replayed\r\n\r\n"],
    [`2 aaaaaaaa01 1700000000003000000 1\nHTTP/1.1 100 Continue\r\n\r\n${head}\r\n{"path":"/quote","cents":5}`],
    ["1 aaaaaaaa03 1700000000004000000 0\nPOST /cut HTTP/1.1\r\nContent-Length: 9\r\n\r\nab"],
  );
  const [same, dearer] = [await serve(prices(5)), await serve(prices(6))];
  const fixture = {
    legacy: { recorded: "out/cases.answers.jsonl" },
    candidate: { url: "${URL}" },
    cases: "out",
    include: "out/cases.identities.yaml",
  };
  const cwd = folder({ traffic, "fixture.yaml": fixture });
  const { stdout } = await cutover(["import", "traffic", "--out", "out/cases.yaml", "--answers", "--format", "json"], {
    cwd,
  });
  expect(JSON.parse(stdout)).toMatchObject({ kind: "goreplay", cases: 2, answers: 2, dropped: { unreadable: 1 } });
  const against = ({ url }) => replayed(cwd, { env: { URL: url, USER1_TOKEN: "hush-token-1" } });
  const [go, hold] = await Promise.all([against(same), against(dearer)]);
  expect(go.code, go.stdout + go.stderr).toBe(0);
  expect(JSON.stringify(go.assessment.unknown)).toContain("no other caller was tried");
  expect(same.requests[0].text).toBe("abc");
  expect([hold.code, hold.causes[0]]).toEqual([1, "value-changed $.cents"]);

  const file = join(cwd, "out/cases.yaml");
  writeFileSync(file, readFileSync(file, "utf8").replace("abc", "abd"));
  expect(await against(same)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("changed since its answer was recorded"),
  });
});

test("a recorded link to the legacy itself equals the candidate's link to itself", async () => {
  const { url } = await serve(({ headers }) => ({ body: { self: `http://${headers.host}/a` } }));
  const cwd = folder({ source: JSON.stringify(har(entry("GET /a", { json: { self: "https://shop.example/a" } }))) });
  await cutover(["import", "source", "--answers"], { cwd });
  const run = await cutover(
    ["replay", "--legacy", "cases.answers.jsonl", "--candidate", url, "--cases", "cases.yaml"],
    { cwd },
  );
  expect(run.code, run.stdout + run.stderr).toBe(0);
});

test("an access log becomes cases that find a difference", async () => {
  const line = (request, front = "") =>
    `${front}10.0.0.1 - - [10/Oct/2030:13:55:36 +0000] "${request}" 200 12 "-" "agent"\r\n`;
  const log = [
    line("GET /a?q=\\xC3\\xA9\\x22 HTTP/1.1"),
    line("GET /b HTTP/2.0", "shop.example:443 "),
    line("POST /c HTTP/1.1"),
    line("GET /x.css HTTP/1.1"),
    line("\\x16\\x03"),
  ];
  const [legacy, candidate] = [await serve(prices(5)), await serve(prices(6))];
  const cwd = folder({
    log: log.join(""),
    "fixture.yaml": { legacy: { url: legacy.url }, candidate: { url: candidate.url }, cases: "log.jsonl" },
  });
  const { stdout } = await cutover(["import", "log", "--out", "log.jsonl"], { cwd });
  expect(stdout).toContain("writes whose body a log does not hold: 1, page assets: 1, unreadable: 1");
  expect((await replayed(cwd)).code).toBe(1);
  expect(candidate.requests.map(({ url }) => url).sort()).toEqual(['/a?q=%C3%A9"', "/b"]);
});

describe("the command", () => {
  const source = JSON.stringify(har(entry("GET /a", { headers: { authorization: "Bearer it's-hush" } })));

  test("overwrites nothing unasked, and writes secrets only where it is told to", async () => {
    const cwd = folder({ source, "cases.identities.yaml": "mine" });
    expect(await cutover(["import", "source"], { cwd })).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("--force"),
    });
    expect(readdirSync(cwd)).toEqual(["cases.identities.yaml", "source"]);
    expect((await cutover(["import", "source", "--force", "--secrets", "env"], { cwd })).code).toBe(0);
    expect(readFileSync(join(cwd, "env"), "utf8")).toBe("export USER1_TOKEN='it'\\''s-hush'\n");
    expect(statSync(join(cwd, "env")).mode & 0o077).toBe(0);
  });

  test.each([
    [JSON.stringify(har(entry("GET /a.png"))), 1, "There is no API request"],
    [source.slice(0, -30), 2, "not valid JSON"],
    ["Dear team", 2, "no kind of file that can be imported"],
  ])("writes nothing for a source with no case: %#", async (text, code, message) => {
    const cwd = folder({ source: text });
    const run = await cutover(["import", "source"], { cwd });
    expect([run.code, run.stdout + run.stderr, readdirSync(cwd)]).toEqual([
      code,
      expect.stringContaining(message),
      ["source"],
    ]);
  });
});

describe("with no fixture", () => {
  const direct = (legacy, candidate, file, ...more) => [
    "replay",
    "--legacy",
    legacy,
    "--candidate",
    candidate,
    "--cases",
    file,
    "--out",
    "packet",
    ...more,
  ];

  test("the file's credentials are swept, and reach no packet", async () => {
    const server = serverSource(`const handle = ({ headers }) =>
      process.argv[2] || headers.authorization === "Bearer hush-token-1" ? { body: { a: 1 } } : { status: 401 };`);
    const cwd = folder({ "server.mjs": server, calls: "curl h/mine -H 'Authorization: Bearer hush-token-1'" });
    const run = await cutover(direct("API_TOKEN=hush-token-2 node server.mjs", "node server.mjs open", "calls"), {
      cwd,
    });
    expect(run.code, run.stderr).toBe(3);
    expect(run.stdout).toContain("--candidate 'node server.mjs open' --cases calls --case get-mine");
    expect(everythingIn(join(cwd, "packet")) + run.stdout + run.stderr).not.toContain("hush-token");
    expect(readdirSync(cwd)).toEqual(["calls", "packet", "server.mjs"]);
  });

  test("a case file is used as it is", async () => {
    const { url } = await serve(prices(5));
    const cwd = folder({ "cases.json": '{ "id": "a", "request": { "path": "/a" } }' });
    expect((await cutover(direct(url, url, "cases.json"), { cwd })).code).toBe(0);
    expect(readJson(cwd, "packet/summary.json").cases).toBe(1);
  });

  test("a write to a URL that is not known as this machine is refused before anything is sent", async () => {
    const { url, port, requests } = await serve(prices(5));
    // The same test server, in a spelling that does not count as local.
    const elsewhere = `http://[::ffff:127.0.0.1]:${port}`;
    const run = await cutover(direct(url, elsewhere, "calls"), { cwd: folder({ calls: "curl h/a -d x=1" }) });
    expect([run.code, run.stderr, requests]).toEqual([
      2,
      expect.stringMatching(/post-a: this case writes.*--writes/s),
      [],
    ]);
  });

  test("names a variable with no value, and a missing flag", async () => {
    const cwd = folder({ calls: "curl h/$NOT_SET_HERE" });
    expect((await cutover(direct("true", "true", "calls"), { cwd })).stderr).toContain(
      "holds no value for NOT_SET_HERE",
    );
    expect((await cutover(["replay", "--cases", "calls"], { cwd })).stderr).toContain("all of --legacy");
  });
});

test("other line ends lose no request: a log is read whole, and a GoReplay file is refused", async () => {
  const line = (path) => `127.0.0.1 - - [01/Jan/2030:00:00:00 +0000] "GET ${path} HTTP/1.1" 200 2\r`;
  const traffic = payloads(["1 aaaaaaaa01 1700000000000000000 0\nGET /a HTTP/1.1\r\nHost: h\r\n\r\n"]).toString();
  const cwd = folder({
    log: line("/a") + line("/b"),
    lf: traffic.replaceAll("\r\n", "\n"),
    crlf: traffic.replace(/\r?\n/g, "\r\n"),
  });
  expect(JSON.parse((await cutover(["import", "log", "--format", "json"], { cwd })).stdout).cases).toBe(2);
  for (const name of ["lf", "crlf"]) {
    expect((await cutover(["import", name, "--out", "other.yaml"], { cwd })).stderr).toContain(
      "line ends of this GoReplay file",
    );
  }
});
