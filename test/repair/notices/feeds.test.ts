import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { notices } from "../../../src/repair/notices/notices.ts";
import { everythingIn, folder } from "../../support/cli.ts";
import { get, replayServed, serve } from "../../support/servers.ts";
import { joined, retiring, TODAY } from "./support.ts";

const APP = { "app.js": 'const model = "acme-1";\n' };
const PROSE = "acme-1 shuts down on December 1, 2025. Use acme-2 instead.";
const RSS = `<?xml version="1.0"?><rss version="2.0"><channel><title>Acme</title><item><title>Update</title><description><![CDATA[<p>${PROSE}</p>]]></description></item></channel></rss>`;
const ROW = { model_id: "acme-1", shutdown_date: "2025-12-01", replacement_models: ["acme-2"] };
const statuses = (result) => result.notices.map(({ status }) => status);

function runner(feeds, files = APP, more = {}) {
  const [cwd, cache] = [folder(files), folder()];
  const env = { XDG_CACHE_HOME: cache, ...more };
  return { cwd, cache, run: (options) => notices({ repositories: ["."], feeds, today: TODAY, cwd, env, ...options }) };
}

it.each([
  ["RSS", RSS],
  [
    "Atom",
    `\ufeff<feed xmlns="http://www.w3.org/2005/Atom"><id>f</id><title>Acme</title><entry><id>e</id><title>Update</title><content type="html">&lt;p&gt;${PROSE}&lt;/p&gt;</content></entry></feed>\r\n`,
  ],
  [
    "JSON Feed",
    { version: "https://jsonfeed.org/version/1.1", title: "Acme", items: [{ id: "1", content_text: PROSE }] },
  ],
  ["a JSON Feed's extension", { title: "Acme", items: [{ id: "1", title: "Acme: acme-1", _deprecation: ROW }] }],
  ["JSON rows", [ROW]],
  [
    "YAML rows under a key",
    "provider: Acme\ndeprecations:\n- Model: acme-1\n  Sunset-Date: 1 Dec 2025\n  replacedBy: acme-2\n",
  ],
  ["rows by name", { "acme-1": { retires_on: 1764547200, successor: { id: "acme-2" } } }],
  ["release notes", { data: [{ release_note_type: "DEPRECATION", description: PROSE, published_at: "2025-01-01" }] }],
])("reads %s", async (_, feed) => {
  expect((await joined(feed, APP)).notices).toMatchObject([
    {
      status: "needs-you",
      identifiers: [{ value: "acme-1" }],
      dates: { shutdown: "2025-12-01" },
      replacements: ["acme-2"],
      source: "feed",
      usages: [{ file: "app.js", line: 1 }],
    },
  ]);
});

it.each([
  [{ deprecated: TODAY }, "needs-you"],
  [{ deprecated: "2025-06-16", shutdown: "2026-01-01" }, "watching"],
  [{ deprecated: "2026-01-01", shutdown: "2025-01-01" }, "needs-you"],
  [{ shutdown: "2030-01-01" }, "needs-you"],
  [{ status: "deprecated" }, "needs-you"],
  [{ deprecated: false }, "watching"],
  [{ status: "not deprecated" }, "watching"],
  [{ shutdown: "Not scheduled" }, "watching"],
  [{ status: "Active", tentative_retirement_date: "Not sooner than May 1, 2030" }, "watching"],
  [{ retirement_date: "Not sooner than May 1, 2030" }, "needs-you"],
  [{ kind: "new", date: "2025-01-01" }, "watching"],
  [{ text: "acme-1 will be deprecated in a later release." }, "watching"],
  [{ model: "acme-0", shutdown: "2020-01-01", replacement: "acme-1" }, "watching"],
])("judges %j as %s", async (row, status) => {
  expect(statuses(await joined([{ model: "acme-1", ...row }], APP))).toEqual([status]);
});

it.each([
  ["a name and a status", { name: "acme-1", status: "retired" }],
  ["a release's list of names", { version: "1.2.0", deprecated: ["acme-1"], added: ["acme-2"] }],
  ["a release's list of sentences", { version: "1.2.0", removed: ["The acme-1 model, in favor of acme-2."] }],
  ["an entry with attachments", { content_text: PROSE, attachments: [{ title: "Guide", url: "https://a.example" }] }],
  ["identifiers by type", { id: "7", kind: "shutdown", identifiers: { models: ["acme-1"] } }],
  ["a host beside a model", { kind: "shutdown", identifiers: ["old.acme.example", "acme-0"] }, "old.acme.example"],
])("finds what is retired in %s", async (_, row, used = "acme-1") => {
  const result = await joined([row], { "app.js": `use("${used}");\nuse("acme-2");\n` });
  expect(result.notices.filter(({ status }) => status === "needs-you")).toMatchObject([{ usages: [{ line: 1 }] }]);
});

it("keeps apart what one feed gives two ids, and lets no later repeat put a notice off", async () => {
  const rows = ["2030-01-01", "2025-01-01"].map((date) => ({ model: "acme-1", kind: "deprecation", date }));
  expect(statuses(await joined(rows, APP))).toEqual(["needs-you"]);
  const numbered = rows.map((row, index) => ({ id: `n${index}`, ...row }));
  expect((await joined(numbered, APP)).notices).toMatchObject([
    { id: "n1", status: "needs-you" },
    { id: "n0", status: "watching" },
  ]);
});

it("only watches a platform's notice where the code calls the model's maker", async () => {
  const feed = [retiring({ provider: "Azure", model: "gpt-4o" })];
  const code = (client) => ({ "a.py": `${client}.chat(model="gpt-4o")` });
  expect(statuses(await joined(feed, code("OpenAI()")))).toEqual(["watching"]);
  expect(statuses(await joined(feed, code("AzureOpenAI()")))).toEqual(["needs-you"]);
  expect(statuses(await joined(feed, code("client")))).toEqual(["needs-you"]);
  expect(statuses(await joined(feed, { ...code("OpenAI()"), ".cutover/notices.yaml": "providers: [azure]" }))).toEqual([
    "needs-you",
  ]);
});

it("judges a notice with releases by the one that the repository says it runs", async () => {
  const feed = [{ version: "batch/v1beta1", kind: "CronJob", "deprecated-in": "v1.21.0", component: "k8s" }];
  const files = { "job.yaml": "apiVersion: batch/v1beta1\nkind: CronJob" };
  expect(statuses(await joined(feed, files))).toEqual(["needs-you"]);
  expect(statuses(await joined(feed, { ...files, ".cutover/notices.yaml": "versions: { k8s: 1.20 }" }))).toEqual([
    "watching",
  ]);
  expect(statuses(await joined(feed, { ...files, ".cutover/notices.yaml": "versions: { k8s: 1.30 }" }))).toEqual([
    "needs-you",
  ]);
});

it.each([
  [RSS.replace("</channel></rss>", ""), "cut short"],
  [JSON.stringify([ROW, ROW]).slice(0, -20), "line 1"],
  ["<!DOCTYPE html><html><body>Sign in</body></html>", "a web page"],
  ['{"message":"Not Found"}', "nothing in it is a notice"],
  ['{"error":"no","details":[]}', "nothing in it is a notice"],
  ["Service Unavailable", "nothing in it is a notice"],
  ["", "empty"],
])("refuses %j", async (feed, message) => {
  await expect(joined(feed, APP)).rejects.toThrow(message);
});

it.each(["[]", '{"title":"Acme","items":[]}', '<rss version="2.0"><channel><title>Acme</title></channel></rss>'])(
  "takes %s for a feed with no notices",
  async (feed) => {
    expect(await joined(feed, APP)).toMatchObject({ complete: true, notices: [] });
  },
);

it("keeps the last whole copy of a feed whose second page fails, and writes nothing", async () => {
  let second = () => ({ body: [ROW] });
  const server = await serve((request) =>
    request.path === "/2"
      ? second(request)
      : { headers: { link: '</2>; rel="next"' }, body: [retiring({ model: "other-1" })] },
  );
  const { run, cache, cwd } = runner([`${server.url}/1`]);
  const whole = await run();
  expect(statuses(whole)).toEqual(["needs-you", "watching"]);
  const kept = everythingIn(cache) + everythingIn(cwd);
  const cutOff = ({ socket }) => void socket.end("HTTP/1.1 200 OK\r\ncontent-length: 99\r\n\r\n- model: a-1\n");
  for (second of [() => ({ status: 503 }), cutOff]) {
    const feeds = [{ error: expect.stringMatching(/503|broke off/), keptFrom: expect.any(String) }];
    expect(await run()).toMatchObject({ complete: false, notices: JSON.parse(JSON.stringify(whole.notices)), feeds });
    await expect(run({ subscribe: true })).rejects.toThrow(server.url);
  }
  expect(everythingIn(cache) + everythingIn(cwd)).toBe(kept);
});

it("sends a feed's secrets, and neither shows nor stores them", async () => {
  const server = await serve(({ url }) => ({ body: [{ ...ROW, id: url, url: `https://acme.example${url}` }] }));
  const url = `${server.url.replace("//", "//me:pa55word@")}/a81Kq0mB7vT3nLp9Wc/feed?private_token=hunter2`;
  const { run, cache } = runner([url], { "app.js": 'connect("acme-1", "opensesame");' });
  const result = await run();
  expect(statuses(result)).toEqual(["needs-you"]);
  expect(server.requests[0]).toMatchObject({
    url: expect.stringContaining("hunter2"),
    headers: { authorization: `Basic ${btoa("me:pa55word")}` },
  });
  const refusal = await run({ subscribe: true }).catch(({ message }) => message);
  expect(refusal).toContain("holds a secret");
  expect(JSON.stringify(result) + everythingIn(cache) + refusal).not.toMatch(/pa55word|a81Kq0|hunter2|opensesame/);
});

it("lets a subscription read only the variables that are meant for feeds", async () => {
  const server = await serve(() => ({ body: [ROW] }));
  const subscribed = (name) =>
    runner([], { ...APP, ".cutover/notices.yaml": `feeds: ["${server.url}/\${${name}}"]` }, { [name]: "plainword" });
  await expect(subscribed("DEPLOY_TOKEN").run()).rejects.toThrow("CUTOVER_FEED_");
  expect(JSON.stringify(await subscribed("CUTOVER_FEED_KEY").run())).not.toContain("plainword");
  expect(server.requests.map(({ url }) => url)).toEqual(["/plainword"]);
});

it("keeps a dismissal as the feed and the code change, until its last day", async () => {
  const files = { ...APP, "feed.json": JSON.stringify([ROW]), ".cutover/notices.yaml": "# ours\nfeeds: [feed.json]\n" };
  const { run, cwd } = runner([], files);
  const [{ id }] = (await run()).notices;
  await expect(run({ dismiss: ["nope"] })).rejects.toThrow('the id "nope"');
  await run({ dismiss: [id], reason: "moving in July" });
  writeFileSync(join(cwd, "feed.json"), JSON.stringify([retiring({ model: "other-1" }), { ...ROW, seen: "again" }]));
  writeFileSync(join(cwd, "more.js"), APP["app.js"]);
  expect(await run()).toMatchObject({
    notices: [{ status: "watching" }],
    dismissed: [{ id, reason: "moving in July", usages: 2 }],
  });
  const settings = readFileSync(join(cwd, ".cutover/notices.yaml"), "utf8");
  expect(settings).toContain("# ours");
  writeFileSync(join(cwd, ".cutover/notices.yaml"), `${settings}    until: 2025-06-14\n`);
  expect(statuses(await run())).toEqual(["needs-you", "watching"]);
});

it("makes one record of a notice that two feeds hold, and two of an id that they share", async () => {
  const feeds = {
    "a.json": JSON.stringify([ROW, { id: 1, title: "A" }]),
    "b.json": JSON.stringify([ROW, { id: 1, title: "B" }]),
  };
  const result = await runner(["a.json", "b.json"], { ...APP, ...feeds }).run();
  expect(result.notices[0]).toMatchObject({ feeds: ["a.json", "b.json"], usageCount: 1 });
  expect(new Set(result.notices.map(({ id }) => id)).size).toBe(3);
});

it("reads the Deprecation and Sunset headers in a packet", async () => {
  const announce = {
    deprecation: "@1735689600",
    sunset: "Mon, 01 Dec 2025 00:00:00 GMT",
    link: '<https://acme.example/why>; rel="deprecation", </v2/orders/7>; rel="successor-version"',
  };
  const service =
    () =>
    ({ path }) => ({ headers: path.startsWith("/v1/orders") ? announce : {}, body: {} });
  const { packet } = await replayServed(service, [
    get("a", "/v1/orders/7"),
    get("b", "/v1/orders/8"),
    get("c", "/v1/users"),
  ]);
  const { run, cwd } = runner([packet], { "app.js": 'fetch("/v1/users");\nfetch(`${base}/v1/orders/${id}`);' });
  expect((await run({ fix: true })).notices).toMatchObject([
    {
      status: "needs-you",
      title: "GET /v1/orders/{id}",
      dates: { deprecated: "2025-01-01", shutdown: "2025-12-01" },
      replacements: ["/v2/orders/{id}"],
      source: "https://acme.example/why",
      usages: [{ line: 2 }],
    },
  ]);
  expect(JSON.parse(readFileSync(join(cwd, "notices-plan.json"), "utf8")).actions[0].edits).toMatchObject([
    { before: "/v1", after: "/v2" },
  ]);
});
