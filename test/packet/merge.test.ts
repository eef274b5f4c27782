import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { shardOf } from "../../src/model/selection.ts";
import { markOf } from "../../src/packet/merge/secret-marks.ts";
import { Project } from "../signing/project.ts";
import { cutover, everythingIn, folder, readJson, readJsonLines, replayed } from "../support/cli.ts";
import { get, keyed, post, processFixture, replayServed, withChange } from "../support/servers.ts";

const NOTES = `
const notes = [];
const PROFILES = { alice: { email: "alice.archer@example.test" }, bob: { email: "bob.baker@example.test" } };
function handle({ method, path, headers, json }) {
  const caller = /^key-of-(alice|bob)$/.exec(headers["x-api-key"] ?? "")?.[1];
  if (!caller) return { status: 401 };
  const noise = { requestId: randomUUID(), at: new Date().toISOString() };
  const mine = notes.filter(({ owner }) => owner === caller);
  if (path === "/me") return { body: { ...PROFILES[caller], ...noise } };
  if (path === "/help") return { body: { contact: changed && caller === "bob" ? PROFILES.alice.email : "the desk", ...noise } };
  if (path === "/count") return { body: { notes: changed && mine.length === 3 ? 0 : mine.length, ...noise } };
  if (path === "/notes" && method === "POST") {
    notes.push({ id: randomUUID(), owner: caller, text: json().text });
    return { status: 201, body: notes.at(-1) };
  }
  if (path === "/notes") return { body: mine };
  const note = mine.find(({ id }) => path === "/notes/" + id);
  return note && { body: note };
}`;
const [alice, bob] = [{ as: "alice" }, { as: "bob" }];
const CASES = [
  get("me", "/me", alice),
  ...[1, 2, 3, 4].flatMap((round) => [
    post(`write-${round}`, "/notes", { text: `note ${round}` }, { ...alice, capture: { note: "$.id" } }),
    get(`read-${round}`, "/notes/{{note}}", alice),
    get(`count-${round}`, "/count", alice),
    get(`list-${round}`, "/notes", alice),
  ]),
  get("support", "/help", bob),
];

async function shardsOf(fixture, count, options = {}) {
  const shards = [];
  for (let index = 1; index <= count; index++)
    shards.push(await replayed(fixture, { ...options, args: ["--shard", `${index}/${count}`] }));
  return shards;
}

async function merged(packets, options = {}) {
  const packet = join(folder(), "merged");
  return { ...(await cutover(["merge", ...packets, "--out", packet], options)), packet };
}

const frozenGrades = (packet) =>
  readJsonLines(packet, "results.jsonl")
    .filter(({ derivedFrom }) => !derivedFrom)
    .map(({ id, grades, findings }) => [id, grades, findings.map(({ rule, at }) => `${rule} ${at}`)]);

describe("three shards of a noisy, stateful fixture", () => {
  let fixture = "";
  let shards = [];
  beforeAll(async () => {
    fixture = processFixture(NOTES, CASES, { identities: keyed("alice", "bob") });
    shards = await shardsOf(fixture, 3, withChange("on"));
  });

  test("merge to the grades of one run, with a leak that no shard saw alone", async () => {
    expect(shardOf("me", 3)).not.toBe(shardOf("support", 3));
    expect(shards.map(({ summary }) => [summary.partial, summary.cases > 0, summary.graders.security.fail])).toEqual(
      Array(3).fill([true, true, 0]),
    );
    const whole = await replayed(fixture, withChange("on"));
    const { code, packet } = await merged(shards.map((each) => each.packet).reverse());
    expect([code, whole.code, whole.causes]).toEqual([3, 3, ["foreign-data $.contact", "value-changed $.notes"]]);
    expect(frozenGrades(packet)).toEqual(frozenGrades(whole.packet));
    expect(readJson(packet, "summary.json")).toEqual(whole.summary);
    expect(readJson(packet, "run.json").pins).toEqual(readJson(whole.packet, "run.json").pins);
  });

  test("with no change, merge to a go", async () => {
    const { code, stdout } = await merged((await shardsOf(fixture, 3)).map(({ packet }) => packet));
    expect([code, stdout]).toEqual([0, expect.stringContaining("18 cases")]);
  });

  test("a missing, doubled, foreign or altered shard is refused", async () => {
    const [one, two, three] = shards.map(({ packet }) => packet);
    const third = async (path, options, shard = "3/3") =>
      (await replayed(path, { ...options, args: ["--shard", shard] })).packet;
    const fewer = processFixture(NOTES, CASES.slice(1), {
      identities: keyed("alice", "bob"),
      revision: shards[0].summary.revision,
    });
    const altered = join(folder(), "copy");
    cpSync(three, altered, { recursive: true });
    writeFileSync(
      join(altered, "exchanges.jsonl"),
      readFileSync(join(three, "exchanges.jsonl"), "utf8").replace(/^.*\n/, ""),
    );
    for (const [packets, message] of [
      [[one, three], "a shard is missing: 2/3"],
      [[one, two, three, two], "shard 2/3 is there twice"],
      [[one, two, await third(fixture, {})], "it has another candidate"],
      [[one, two, await third(fewer, withChange("on"))], "it has other cases"],
      [[one, two, await third(fixture, withChange("on"), "3/4")], "it has another number of shards"],
      [[one, two, altered], "exchanges.jsonl has changed"],
      [[one, two, three, (await merged([one, two, three])).packet], "is not a shard"],
    ]) {
      const { code, stderr, packet } = await merged(packets);
      expect([code, stderr, existsSync(packet)]).toEqual([2, expect.stringContaining(message), false]);
    }
  });
});

describe("a secret that one shard knows by its name, and another saw in clear", () => {
  const secret = "k9Xv2mQ7pL4zR8wT";
  const env = withChange("on").env;
  const namedAs = (name) => {
    const service = `function handle({ path }) {
      const value = "${secret.slice(0, 8)}" + "${secret.slice(8)}";
      return { body: path === "/me" ? { ${name}: value } : { debug: changed ? "using " + value : "off" } };
    }`;
    return processFixture(service, [get("me", "/me"), get("support", "/help")], { concurrency: 1 });
  };

  test("is hidden and vetoed with no key, as in one run", async () => {
    const fixture = namedAs("api_key");
    const packets = (await shardsOf(fixture, 3, { env })).map(({ packet }) => packet);
    const [whole, joined] = [await replayed(fixture, { env }), await merged(packets)];
    expect([whole.code, joined.code]).toEqual([3, 3]);
    expect(frozenGrades(joined.packet)).toEqual(frozenGrades(whole.packet));
    expect(everythingIn(joined.packet)).not.toContain(secret);
    expect(everythingIn(joined.packet)).not.toContain(markOf(secret));
  });

  test("needs the shards' key if it is a password, which gets no mark to guess against", async () => {
    const withKey = { env: { ...env, CUTOVER_REDACTION_KEY: "one for all the shards" } };
    const packets = (await shardsOf(namedAs("password"), 3, withKey)).map(({ packet }) => packet);
    const [keyed, keyless] = [await merged(packets, withKey), await merged(packets)];
    expect([keyed.code, keyless.code]).toEqual([3, 1]);
    expect(packets.map(everythingIn).join()).not.toContain(markOf(secret));
    expect(everythingIn(keyed.packet)).not.toContain(secret);
    expect(everythingIn(keyless.packet)).toContain("was not looked for in the others");
  });
});

test("a recorded legacy serves each shard, though another shard's case observes", async () => {
  const observe = { state: [{ ...alice, request: { path: "/count" } }] };
  const cases = [
    post("me", "/notes", { text: "a note" }, { ...alice, capture: { note: "$.id" }, observe }),
    get("support", "/notes/{{note}}", alice),
  ];
  const fixtureWith = (legacy) => processFixture(NOTES, cases, { identities: keyed("alice"), sweep: false, legacy });
  const recordedIn = ({ packet }) => fixtureWith({ command: undefined, env: undefined, recorded: packet });
  const fixture = recordedIn(await replayed(fixtureWith({})));
  const joined = await merged((await shardsOf(fixture, 3)).map(({ packet }) => packet));
  expect(joined.code).toBe(0);
  expect(await cutover(["replay", recordedIn(joined), "--out", join(folder(), "again")])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("Record the legacy in one run"),
  });
});

test("a merged packet is signed and passes the gate, and a shard does not", async () => {
  const project = await Project.replayed();
  for (const index of [1, 2, 3, 4])
    expect((await project.run("replay", "--shard", `${index}/4`, "--out", `reports/${index}`)).code).toBe(0);
  await project.run("merge", "reports/1", "reports/2", "reports/3", "reports/4", "--out", "packet");
  const gate = async (packet) => {
    await project.run("sign", packet, "--key", "owner", "--decision", "go", "--review", "review.yaml");
    return project.run("gate", packet, "--trust", "allowed_signers");
  };
  expect(await gate("packet")).toMatchObject({ code: 0 });
  const shard = shardOf("price", 4);
  expect(await gate(`reports/${shard}`)).toMatchObject({
    code: 1,
    stdout: expect.stringContaining(`only shard ${shard}/4`),
  });
});

test("a stateless shard sends its own cases and those whose captures they use, and no others", async () => {
  const ids = Array.from({ length: 12 }, (_, index) => `use-${index}`);
  const cases = [
    post("login", "/login", {}, { capture: { key: "$.value" } }),
    ...ids.map((id) => post(id, `/${id}/{{key}}`, {})),
  ];
  const index = (shardOf("login", 2) % 2) + 1;
  const own = ids.filter((id) => shardOf(id, 2) === index);
  const service = () => () => ({ body: { value: "k" } });
  const { grades, candidate } = await replayServed(
    service,
    cases,
    { stateless: true },
    { args: ["--shard", `${index}/2`] },
  );
  const written = candidate.requests.filter(({ method }) => method === "POST").map(({ path }) => path);
  expect([Object.keys(grades), written.sort()]).toEqual([own, ["/login", ...own.map((id) => `/${id}/k`)].sort()]);
});

test.each([
  [["--shard", "0/3"], {}, "there is no shard 0/3"],
  [["--shard", "3"], {}, "Write it like 1/3"],
  [["--shard", "1/3"], { redact: ["$.iban"] }, "CUTOVER_REDACTION_KEY"],
])("%j with %j is refused", async (args, settings, message) => {
  const run = await replayServed(() => () => ({}), [get("a", "/")], settings, { args });
  expect(run).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
});
