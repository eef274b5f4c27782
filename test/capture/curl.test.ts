import { execFile, spawnSync } from "node:child_process";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { cutover, folder } from "../support/cli.ts";
import { serve } from "../support/servers.ts";
import { imported } from "./support.ts";

test("$'...' is read as bash reads it, and ${x} in it stays text", async () => {
  const { sent, result } = await imported(String.raw`curl h/a --data-raw $'{"t":"it\'s ${"${x}"}\u0021"}'`);
  expect(sent[0]).toMatchObject({ method: "POST", body: `{"t":"it's \${x}!"}` });
  expect(result.environment).toEqual([]);
});

test("-G moves the data to the query", async () => {
  const { sent } = await imported("curl -G 'http://h/s?a=1' -d b=2 --data-urlencode 'q=x&y'");
  expect(sent).toEqual([{ method: "GET", path: "/s?a=1&b=2&q=x%26y", headers: { accept: "*/*" } }]);
});

test.each([
  [
    'curl "http://h/p" ^\r\n  -H "A: b" ^\r\n  --data-raw ^"^{^\\^"a^\\^":1^}^"',
    `curl 'http://h/p' -H 'A: b' --data-raw '{"a":1}'`,
  ],
  [
    'curl ^"http://h/?a=^\\[^\\]&b=^%^20^" &\ncurl ^"http://h/2^"',
    "curl 'http://h/?a=\\[\\]&b=%20' ;\ncurl 'http://h/2'",
  ],
  ['curl ^"http://h/^" --data-raw ^"a^\n\nb^\\^\\n^"', "curl http://h/ --data-raw $'a\\nb\\\\n'"],
  [
    'curl.exe http://h/%E2%82%AC -H "X-Api-Key: %MY_KEY%" -d "{""a"":1}"',
    `curl http://h/%E2%82%AC -H "X-Api-Key: $MY_KEY" -d '{"a":1}'`,
  ],
  ['curl http://h/ -H "X-Api-Key: %MY_KEY%"', 'curl http://h/ -H "X-Api-Key: $MY_KEY"'],
])("the cmd command %j equals its bash twin", async (cmd, bash) => {
  expect((await imported(cmd)).text).toBe((await imported(bash)).text);
});

test("names a missing file, one from elsewhere and an unset variable, and runs nothing", async () => {
  const outside = `${folder({ private: "not-for-cases" })}/private`;
  const { steps, notes, text } = await imported(
    `rm -r x\ncurl h/a -d @gone.json\ncurl h/b -d @${outside}\ncurl "$BASE/c/$(id -u)/$ID"`,
  );
  expect(steps.map(({ request }) => request.path)).toEqual(["/a", "/b", "/c/{{COMMAND_OUTPUT_1}}/{{ID}}"]);
  expect(notes).toMatch(/no curl command.*gone\.json is missing.*variable ID has no value/s);
  expect(text).not.toContain("not-for-cases");
});

test.each([
  ["curl h/a\ncurl h/b -d 'open", 2, /never closed/],
  ["curl h/a\n  -H 'a: b'", 2, /needs a final/],
  ["curl h/a -H \u201ca: b\u201d", 1, /typographic/],
])("refuses %j at its line", async (source, line, message) => {
  await expect(imported(source)).rejects.toMatchObject({ position: { line }, message: expect.stringMatching(message) });
});

const COMMANDS = String.raw`
curl -s "$BASE/plain?a=%5B&a=2&"
curl -sS -XPATCH $BASE/a/./b/../c -d 'item[]=1' -d item=2 -H 'X-Empty;' -H 'Accept:' -A agent -e http://from/
curl $BASE/json --json '{ "a":' --json ' 1.0, "b": 9007199254740993 }' -H 'x-name: Zoë'
curl $BASE/auth -u "ol':asd\"" -b 'sid=abc123; b=2' -H 'X-Api-Key: hush-key-1' -r 0-9
curl -G $BASE/get --data-urlencode 'q=a b*é~' --data-urlencode n@lines.txt
curl $BASE/file -d @lines.txt -d 'password=hush%26x'
curl $BASE/bytes --data-binary @bytes.bin -H 'Content-Type: application/octet-stream'
curl $BASE/up/ -T lines.txt
curl -I $BASE/head --next -X DELETE $BASE/one $BASE/two
curl $BASE/form -F a=1 -F 'f=@lines.txt' -F 'g=@bytes.bin;type=image/x-a;filename=b.x' -F 't=<lines.txt' --form-string 'u=@x'
curl $BASE/here --data-binary @- <<'END' | cat > /dev/null
{{a}} $HOME
END
curl $BASE/both -H 'Content-Type: application/json' -d '{"password":"hush-pass","t":"{{a}}"}' 2>&1
`;

test("an imported request arrives as real curl sends it", async ({ skip }) => {
  if (spawnSync("bash", ["-c", "curl --version"]).status !== 0) skip("this needs bash and curl");
  const [real, legacy, candidate] = [await serve(() => ({})), await serve(() => ({})), await serve(() => ({}))];
  const script = `BASE=${real.url}\n${COMMANDS}`;
  const cwd = folder({ script, "lines.txt": "a b\r\nc\n", "bytes.bin": Buffer.from([0, 255, 10, 200]) });
  await promisify(execFile)("bash", ["script"], { cwd, env: { PATH: process.env.PATH } });
  const run = await cutover(["replay", "--legacy", legacy.url, "--candidate", candidate.url, "--cases", "script"], {
    cwd,
  });
  expect(run.code, run.stdout + run.stderr).toBe(0);
  const arrived = candidate.requests.map(onTheWire);
  expect(real.requests).toHaveLength(14);
  for (const request of real.requests.map(onTheWire))
    expect(arrived.find(({ url }) => url === request.url)).toEqual(request);
});

/** Less what names the client or the connection, and the boundary, which is drawn by chance. */
function onTheWire({ method, url, bytes, headers: { host, connection, expect, "content-length": _, ...headers } }) {
  const boundary = /boundary=(.*)/.exec(headers["content-type"])?.[1] ?? "no boundary";
  // Versions of curl differ in the letter case of an escape.
  const target = url.replace(/%../g, (code) => code.toUpperCase());
  if (headers["user-agent"]?.startsWith("curl/")) delete headers["user-agent"];
  return JSON.parse(
    JSON.stringify({ method, url: target, headers, body: bytes.toString("latin1") }).replaceAll(boundary, "B"),
  );
}
