import { execFile, execFileSync, spawnSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { curlFor, quoted } from "../../src/report/view/commands.ts";

const lacks = (program) => spawnSync(program, ["--version"]).status !== 0;
const AWKWARD = 'it\'s "$(echo no)" `x` \\ !\r\n\u202eé';

test.skipIf(lacks("bash"))("a quoted word reaches the program as it was", () => {
  expect(execFileSync("bash", ["-c", `printf %s ${quoted(AWKWARD)}`], { encoding: "utf8" })).toBe(AWKWARD);
});

test.skipIf(lacks("bash") || lacks("curl")).each([
  [{ body: `@${AWKWARD}` }, Buffer.from(`@${AWKWARD}`)],
  [{ body: "AP8A", base64: true }, Buffer.from([0, 255, 0])],
])("a curl command sends the same request, with the credential from a variable: %#", async (payload, bytes) => {
  const received = [];
  const server = createServer(async (request, response) => {
    const { method, url, headers } = request;
    received.push([method, url, headers.authorization, headers["content-type"], await buffer(request)]);
    response.end();
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const path = "/a/../b?filter[name]={x}&y='";
  const headers = { authorization: "Bearer REDACTED_credential_alice_1_" };
  const command = curlFor({ method: "PUT", path, headers, ...payload }, "legacy");
  const LEGACY_URL = `http://127.0.0.1:${server.address().port}`;
  const env = { PATH: process.env.PATH, LEGACY_URL, LEGACY_ALICE_CREDENTIAL: "a b" };
  await promisify(execFile)("bash", ["-c", command], { env }).finally(() => server.close());
  expect(received).toEqual([["PUT", path, "Bearer a b", undefined, bytes]]);
});
