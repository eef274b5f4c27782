import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { parse } from "yaml";
import { cutover } from "../../support/cli.ts";
import { get, keyed, post, serve } from "../../support/servers.ts";
import { contractOf, created, fixtureFor, healed, number, object, ok, service, text, USERS } from "./support.ts";

const stale = (id, more = created) => post(id, "/users", { userEmail: "a" }, more);

it.each([
  ["unrelated", { nickname: "al" }, { email_address: text }, "email_address (the names mean different things)"],
  ["unrelated", { userId: "1" }, { accountId: text }, "accountId"],
  ["unrelated", { price: 5 }, { price_cents: number }, "the unit may have changed"],
  ["unrelated", { billingZip: "1" }, { shipping_zip: text }, "mean different things"],
  ["unrelated", { userEmail: 5 }, { email_address: text }, "their types differ"],
  ["ambiguous", { email: "a" }, { work_email: text, "home_email?": text }, "any of work_email, home_email"],
  ["ambiguous", { user_email: "a", userEmail: "b" }, { email: text }, "another field could be email too"],
])("refuses as %s: %j", async (code, body, fields, why) => {
  const run = await healed({ "POST /users": { body: object(fields) } }, [post("add", "/users", body, created)]);
  expect(run).toMatchObject({ verdict: "fail", healed: [], refused: [{ code, reason: expect.stringContaining(why) }] });
  expect(run.server.requests).toHaveLength(1);
  expect(existsSync(join(run.path, "cases.healed.yaml"))).toBe(false);
});

it("refuses a path with two heirs, or none", async () => {
  const api = {
    "GET /v2/users": {},
    "GET /v3/users": {},
    "GET /v2/invoices": {},
    "GET /v2/shop/files/{id}/versions": {},
  };
  const run = await healed(api, [
    get("two", "/v1/users", ok),
    get("none", "/v1/teams", ok),
    get("sibling", "/v2/shop/pages/1/versions", ok),
  ]);
  expect(run.codes).toEqual({ two: "ambiguous", none: "unrelated", sibling: "unrelated" });
});

it("changes no expectation, and keeps a repair that did not pass out of the file", async () => {
  const echo = { expect: { status: 201, body: { userEmail: "a" } } };
  const cases = [
    stale("good"),
    stale("echo", echo),
    post("fits", "/users", { email_address: "a" }, echo),
    stale("odd", { expect: { status: 200 } }),
  ];
  const run = await healed(USERS, cases);
  expect(run).toMatchObject({
    verdict: "pass",
    ids: ["good"],
    codes: { echo: "expectation", fits: "expectation", odd: "still-fails" },
  });
  expect(parse(run.read("cases.healed.yaml")).slice(1)).toEqual(cases.slice(1));
});

it("never heals a malformed or authorization case into a success", async () => {
  const run = await healed(USERS, [
    stale("bad", { class: "malformed", ...created }),
    stale("allowed", { class: "authorization", ...created }),
    stale("body-only", { class: "malformed", expect: { body: { email_address: "a" } } }),
    stale("on-purpose", { class: "malformed", expect: { status: 400 } }),
  ]);
  expect(run).toMatchObject({ healed: [], files: [] });
  expect(run.codes).toEqual({ bad: "protected-class", allowed: "protected-class", "body-only": "protected-class" });
});

it("changes no identity, in the fixture or in a case", async () => {
  const handle = ({ headers }) => ({ status: headers["x-api-key"] === "key-of-alice" ? 401 : 200, body: {} });
  const api = { "GET /me": { handle }, "GET /mine": { header: { "Api-Key": text } } };
  const inline = { id: "inline", request: { path: "/mine", headers: { "x-api-key": "key-of-someone" } }, ...ok };
  const run = await healed(api, [get("named", "/me", { as: "alice", ...ok }), inline], { identities: keyed("alice") });
  expect(run.codes).toEqual({ named: "identity", inline: "identity" });
  expect(JSON.stringify(run.refused)).not.toContain("key-of");
});

it("says which mapping is the repair where the legacy still serves the case, and that mapping works", async () => {
  const handle = () => ({ status: 201, body: {} });
  const old = { "POST /v1/shops/{shop}/users": { body: object({ userEmail: text, city: text }), handle } };
  const api = {
    "POST /v2/shops/{id}/users": { body: object({ email_address: text, address: object({ city: text }) }), handle },
  };
  const cases = [post("add", "/v1/shops/7/users", { userEmail: "a", city: "Oslo" })];
  const settings = {
    legacy: { url: (await serve(service(old))).url, contract: "old.yaml" },
    files: { "old.yaml": contractOf(old) },
  };
  const run = await healed(api, cases, settings);
  expect(run).toMatchObject({ files: [], codes: { add: "needs-mapping" } });
  expect((await healed(api, cases, { ...settings, mapping: run.refused[0].mapping })).verdict).toBe("skip");

  const prefix = { legacy: "* /v1/{rest*}", candidate: "* /v2/{rest*}" };
  const { mapping } = (await healed(api, cases, { ...settings, mapping: [prefix] })).refused[0];
  expect((await healed(api, cases, { ...settings, mapping: [prefix, ...mapping] })).verdict).toBe("skip");
});

it("does not take two sides that both refuse the edited case for a pass", async () => {
  const legacy = { url: (await serve(service({ "POST /users": { body: object({ userEmail: text }) } }))).url };
  const api = { "POST /users": { body: object({ email_address: text, country: text }) } };
  expect(await healed(api, [stale("add", {})], { legacy })).toMatchObject({
    healed: [],
    codes: { add: "needs-mapping" },
  });
});

it("warns where the legacy serves both the old request and the healed one", async () => {
  const legacy = { url: (await serve(({ json }) => ({ status: 201, body: json() }))).url };
  const run = await healed(USERS, [stale("add")], { legacy });
  expect(run.healed[0].notes[0]).toContain("A client that still sends it will break");
  const echo = stale("add", { expect: { status: 201, body: { email_address: "a" } } });
  expect((await healed(USERS, [echo], { legacy })).healed[0].notes).toEqual([]);
});

it("refuses a repair that uncovers a security veto", async () => {
  const guarded = ({ headers, body }) => (headers["x-api-key"] ? { status: 201, body } : { status: 401, body: {} });
  const legacy = { url: (await serve(service({ "POST /users": { ...USERS["POST /users"], handle: guarded } }))).url };
  const run = await healed(USERS, [stale("add", { expect: { status: 401 } })], { legacy });
  expect(run).toMatchObject({ veto: true, verdict: "fail", healed: [], codes: { add: "security-veto" } });
});

it("finds the one repair that breaks a case that passed", async () => {
  let isLocked = false;
  const lock = (value) => () => {
    isLocked = value;
  };
  const api = {
    ...USERS,
    "POST /v2/lock": { handle: lock(true) },
    "POST /reset": { handle: lock(false) },
    "GET /door": { handle: () => ({ body: { isLocked } }) },
  };
  const door = get("door", "/door", { expect: { body: { isLocked: false } } });
  const cases = [
    post("reset", "/reset", {}, created),
    stale("first"),
    post("lock", "/v1/lock", {}, created),
    stale("last"),
    door,
  ];
  const run = await healed(api, cases, { concurrency: 1 });
  expect(run).toMatchObject({ verdict: "pass", ids: ["first", "last"], codes: { lock: "breaks-another" } });
});

it("gives no pass where a target's lasting state leaves doubt, and writes to it only twice", async () => {
  let count = 0;
  const api = { ...USERS, "POST /once": { handle: () => ({ status: count++ ? 409 : 201, body: {} }) } };
  const run = await healed(api, [post("once", "/once", {}, created), stale("add")], { stateless: false });
  expect(run).toMatchObject({ verdict: "inconclusive", ids: ["add"] });
  expect([count, run.notes[0]]).toEqual([2, expect.stringContaining("once passed in the first replay")]);
});

it("invents no value, and names the cases that now pass for the wrong reason", async () => {
  const api = {
    ...USERS,
    "POST /teams": { body: object({ team_name: text, country: text }) },
    "GET /v2/users/{id}": {},
  };
  const missing = get("missing", "/v1/users/0", { expect: { status: 404 } });
  const run = await healed(api, [stale("add"), post("team", "/teams", { teamName: "a" }, created), missing]);
  expect(run.refused).toMatchObject([{ code: "still-fails", reason: expect.stringContaining("requires $.country") }]);
  expect(run.notes).toEqual([expect.stringContaining("for the wrong reason: missing.")]);
});

it.each([true, false])("offers no case that needs the capture of a refused one (stateless: %s)", async (stateless) => {
  const api = { ...USERS, "GET /v2/users/{id}": {}, "GET /audit/{id}": {} };
  const provider = stale("add", {
    capture: { mail: "$.email_address" },
    expect: { status: 201, body: { userEmail: "a" } },
  });
  const cases = [provider, get("read", "/v1/users/{{mail}}", ok), get("audit", "/audit/{{mail}}", ok), stale("other")];
  const run = await healed(api, cases, { stateless });
  expect(run).toMatchObject({ ids: ["other"], recovered: [] });
  expect(run.codes).toEqual({ add: "expectation", read: "no-repair", audit: "no-repair" });
});

it("refuses without cases, an oracle or a contract", async () => {
  await expect(healed(USERS, [])).rejects.toThrow("has no cases");
  expect((await healed(USERS, [stale("add", {})])).codes).toEqual({ add: "no-oracle" });
  const candidate = { url: (await serve(service(USERS))).url };
  expect((await healed(USERS, [stale("add")], { candidate })).codes).toEqual({ add: "no-contract" });
});

it("refuses a field that went from the query to a header", async () => {
  const files = { "old.yaml": contractOf({ "GET /users": { query: { tenant: text } } }) };
  const api = { "GET /users": { header: { tenant: text } } };
  const run = await healed(api, [get("a", "/users?tenant=x", ok)], { files }, { from: "old.yaml" });
  expect(run.refused).toMatchObject([{ code: "restructured", reason: expect.stringContaining("header.tenant") }]);
});

it("edits no case that a recorded legacy would have no answer to", async () => {
  const legacy = { url: (await serve(service(USERS))).url };
  const { path } = await fixtureFor(USERS, [stale("add")], { legacy });
  await cutover(["replay", "--out", "packet"], { cwd: path });
  const run = await healed(USERS, [stale("add")], { legacy: { recorded: join(path, "packet") } });
  expect(run.refused).toMatchObject([{ code: "no-oracle", reason: expect.stringContaining("Record it again") }]);
  expect(run.files).toEqual([]);
});
