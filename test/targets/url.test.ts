import { createServer } from "node:https";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { certificate } from "../support/certificates.ts";
import { folder, replayed } from "../support/cli.ts";
import { get, post, replayServed, serve } from "../support/servers.ts";

const ok = () => () => ({ body: { ok: true } });

test("sends exactly the frozen request", async () => {
  const cases = `
- { id: path, request: { path: "//a/../b/%2e%2E/%E0%A4%A?x=[1]&x=2 3", query: { é: [1.10, b] }, headers: { X-Odd: 007 } } }
- { id: json, request: { method: POST, path: /j, body: { big: 9007199254740993, price: 1.50, zip: 010, hex: 0x1F, t: "\${x}" } } }
- { id: text, request: { method: PUT, path: /t, text: '{"a":' } }
- { id: form, request: { method: POST, path: /f, form: { a: x y, b: [1, 2] } } }
- { id: bytes, request: { method: POST, path: /b, base64: /wAB } }
- { id: parts, request: { method: POST, path: /m, multipart: { a: 1, f: { filename: x.txt, type: text/plain, text: hi } } } }`;
  const { code, legacy, candidate } = await replayServed(ok, cases);
  expect(code).toBe(0);
  for (const { requests } of [legacy, candidate]) {
    const sent = (path) => requests.find((request) => request.path === path);
    expect(requests[0].url).toBe("//a/../b/%2e%2E/%E0%A4%A?x=[1]&x=2%203&%C3%A9=1.10&%C3%A9=b");
    expect(requests[0].headers).toEqual({ host: expect.any(String), connection: "keep-alive", "x-odd": "007" });
    expect(sent("/j").text).toBe('{"big":9007199254740993,"price":1.50,"zip":"010","hex":"0x1F","t":"${x}"}');
    expect([sent("/t").text, sent("/t").headers["content-type"]]).toEqual(['{"a":', undefined]);
    expect(sent("/f").text).toBe("a=x+y&b=1&b=2");
    expect([...sent("/b").bytes]).toEqual([255, 0, 1]);
    const parts = await new Response(sent("/m").bytes, { headers: sent("/m").headers }).formData();
    expect([parts.get("a"), parts.get("f").name, await parts.get("f").text()]).toEqual(["1", "x.txt", "hi"]);
  }
});

test("HTTPS with an own CA and a client certificate", async () => {
  const ca = certificate("test CA");
  const [server, client] = [certificate("server", ca), certificate("client", ca)];
  const create = (listener) => createServer({ ...server, ca: ca.cert, requestCert: true }, listener);
  const { port } = await serve(({ socket }) => ({ body: { client: socket.getPeerCertificate().subject.CN } }), create);
  const withTls = (tls) => {
    const target = { url: `https://127.0.0.1:${port}`, tls };
    const cases = [get("who", "/", { expect: { body: { client: "client" } } })];
    return replayed(
      folder({
        "fixture.yaml": { legacy: target, candidate: target, cases: "c.yaml" },
        "c.yaml": cases,
        "ca.pem": ca.cert,
        "c.pem": client.cert,
        "k.pem": client.key,
      }),
    );
  };
  expect((await withTls({ ca: "ca.pem", cert: "c.pem", key: "k.pem" })).code).toBe(0);
  expect(await withTls({ cert: "c.pem", key: "k.pem" })).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("tls.ca"),
  });
  expect((await withTls({ ca: "ca.pem" })).code).not.toBe(0);
});

test("a target that is not there is no decision", async () => {
  const { code, stderr, summary } = await replayServed(ok, [get("a", "/")], {
    candidate: { url: "http://127.0.0.1:1", startTimeout: "100ms" },
  });
  expect([code, summary]).toEqual([2, undefined]);
  expect(stderr).toContain("the candidate does not answer at http://127.0.0.1:1");
});

test("a write is refused before anything is sent, unless the target may receive it", async () => {
  const { code, stderr, legacy } = await replayServed(ok, [get("a", "/"), post("b", "/", {})], {
    candidate: { writes: false },
  });
  expect([code, legacy.requests]).toEqual([2, []]);
  expect(stderr).toContain('Add "writes: true" to the candidate');
});

test("a redirect is compared and never followed", async () => {
  const { code, legacy } = await replayServed(
    () => () => ({ status: 301, headers: { location: "/next" } }),
    [get("a", "/old")],
  );
  expect([code, legacy.requests.map(({ url }) => url)]).toEqual([0, ["/old"]]);
});

describe("order", () => {
  async function overlaps(cases, settings) {
    const open = new Set();
    const seen = [];
    const watched = async ({ method, url }) => {
      open.add(url);
      seen.push({ url, method, beside: open.size - 1 });
      await sleep(60);
      seen.at(-1).beside = Math.max(seen.at(-1).beside, open.size - 1);
      open.delete(url);
      return { status: 204 };
    };
    await replayServed((isCandidate) => (isCandidate ? watched : () => ({ status: 204 })), cases, settings);
    return seen;
  }
  const numbered = (make, count) => Array.from({ length: count }, (_, index) => make(`c${index}`, `/c/${index}`));

  test("reads overlap up to the concurrency", async () => {
    expect(Math.max(...(await overlaps(numbered(get, 12), { concurrency: 4 })).map(({ beside }) => beside))).toBe(3);
  });

  test("a write runs alone and in file order, unless the fixture is stateless", async () => {
    const writes = numbered(post, 5);
    const alone = (await overlaps([get("r", "/r"), ...writes])).filter(({ method }) => method === "POST");
    expect(alone).toEqual(writes.map(({ request }) => ({ url: request.path, method: "POST", beside: 0 })));
    expect((await overlaps(writes, { stateless: true })).some(({ beside }) => beside > 0)).toBe(true);
  });
});

describe("a server that misbehaves", () => {
  const raw = (socket, text) => void socket.end(text);
  test.each([
    ["hangs", () => undefined, '"timeout"'],
    ["resets", ({ socket }) => void socket.resetAndDestroy(), '"reset"'],
    [
      "stops short of its length",
      ({ socket }) => raw(socket, "HTTP/1.1 200 OK\r\nContent-Length: 99\r\n\r\n{}"),
      '"reset"',
    ],
    ["does not speak HTTP", ({ socket }) => raw(socket, "hello\r\n\r\n"), '"unreadable"'],
    ["lies about its encoding", () => ({ headers: { "content-encoding": "gzip" }, body: "plain" }), '"unreadable"'],
    [
      "sends a decompression bomb",
      () => ({ headers: { "content-encoding": "gzip" }, body: gzipSync(Buffer.alloc(70 << 20)) }),
      '"too-large"',
    ],
  ])("%s: an observation that holds", async (name, bad, failure) => {
    const timeout = name === "hangs" ? "300ms" : "20s";
    const { code, results } = await replayServed((isCandidate) => (isCandidate ? bad : ok()), [get("a", "/")], {
      timeout,
    });
    expect([code, results[0].grades.error, results[0].findings[0].candidate]).toEqual([1, "fail", failure]);
  });

  test("closing each connection without saying so is no difference, and no write is sent twice", async () => {
    const closing = ({ socket }) =>
      raw(socket, 'HTTP/1.1 200 OK\r\nContent-Type: application/json\r\nContent-Length: 11\r\n\r\n{"ok":true}');
    const cases = Array.from({ length: 60 }, (_, index) => (index % 3 ? get : post)(`c${index}`, `/c/${index}`));
    const { code, candidate } = await replayServed((isCandidate) => (isCandidate ? closing : ok()), cases, {
      concurrency: 2,
    });
    expect([code, candidate.requests.filter(({ method }) => method === "POST").length]).toEqual([0, 20]);
  });
});
