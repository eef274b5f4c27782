import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { parse } from "yaml";
import { builtInGraders } from "../../graders/index.ts";
import { Judge } from "../../src/grading/judge.ts";
import { readLines } from "../../src/io/lines.ts";
import { decodeTrial } from "../../src/model/trial-line.ts";
import { folder, readJson, replayed } from "../support/cli.ts";
import { get, post, processFixture, replayServed, withChange } from "../support/servers.ts";

const jwt = (user) =>
  `eyJhbGciOiJIUzI1NiJ9.${Buffer.from(JSON.stringify({ sub: user })).toString("base64url")}.signed-for-${user}-by-the-tests`;
const identities = Object.fromEntries(
  ["ann", "ben", "boss"].map((user) => [user, { headers: { authorization: `Bearer ${jwt(user)}` } }]),
);

const service = `const is = (name) => changed.split(",").includes(name);
  const tickets = [{ id: randomUUID(), user: "ann", title: "Printer jams", open: true }, { id: randomUUID(), user: "ben", title: "Lost my badge", open: false }];
  const log = [];
  function caller({ authorization = "" }) {
    const [head, claims = "", signature] = authorization.slice(7).split(".");
    const user = /"sub":"(\\w+)"/.exec(atob(claims))?.[1];
    return signature === "signed-for-" + user + "-by-the-tests" || is("any-signature") || (is("unsigned") && atob(head).includes("none")) ? user : undefined;
  }
  function route({ method, path, headers }, user) {
    if (!user) return { status: 401 };
    const unguarded = (is("head") && method === "HEAD") || (is("slash") && path === "/staff/") || (is("case") && path === "/STAFF");
    if (path === "/staff" || unguarded) return user === "boss" || unguarded || is("role") ? { body: [{ name: "Ann", email: "ann@staff.test" }] } : { status: 403 };
    if (path === "/tickets") {
      if (is("lockout") && user === "ann") return { status: 403 };
      const rows = tickets.filter((ticket) => ticket.user === user || user === "boss" || is("rows"));
      return { body: rows.map((ticket) => ({ ...ticket, ...(is("flag") && { open: false }), ...((user === "boss" || is("field")) && { priority: 2 }) })) };
    }
    if (path === "/close" && method === "POST") {
      if (user === "boss" || is("done-anyway")) tickets[0].open = false;
      if (user !== "boss") return { status: is("other-refusal") ? 401 : 403 };
      if (!is("no-audit")) setTimeout(() => log.push({ by: user, at: Date.now() }), is("late-audit") ? 150 : 0);
      return { status: 204 };
    }
    if (path === "/log") return user === "boss" ? { body: log } : { status: 403 };
    if (path !== "/me") return is("catch-all") ? { headers: { "content-type": "text/html" }, body: "<h1>Welcome</h1>" } : { status: 404 };
    const extra = {
      ...(is("hash") && { check: "$2b$10$" + "a".repeat(53) }),
      ...(is("echo") && { seen: encodeURIComponent(headers.authorization) }),
      ...(is("trace") && { cause: new Error("x").stack }),
    };
    const cors = is("cors") && headers.origin && { "access-control-allow-origin": headers.origin };
    return { body: { user, ...extra }, headers: { "set-cookie": "sid=" + randomUUID() + (is("cookie") ? "" : "; HttpOnly"), "cache-control": is("cache") ? "max-age=5" : "private", ...cors } };
  }
  const handle = (request) => route(request, caller(request.headers));`;

const cases = [
  get("staff", "/staff", { as: "boss" }),
  get("tickets", "/tickets", { as: "ann" }),
  { id: "me", as: "ann", request: { path: "/me", headers: { origin: "https://other.test" } } },
  post(
    "close",
    "/close",
    {},
    { as: "boss", observe: { state: [{ request: { path: "/tickets" } }], audit: [{ request: { path: "/log" } }] } },
  ),
];
const fixture = (settings) => processFixture(service, cases, { identities, settle: "600ms", ...settings });

const VETOES = {
  role: "access-opened status",
  "any-signature": "access-opened status",
  unsigned: "access-opened status",
  head: "guard-bypassed status",
  slash: "guard-bypassed status",
  case: "guard-bypassed status",
  lockout: "access-closed status",
  rows: "foreign-data $[1]",
  field: "foreign-data $[0].priority",
  hash: "secret-shown $.check",
  echo: "credential-shown $.seen",
  trace: "stack-trace-shown $.cause",
  "done-anyway": "refused-but-done $[0].open",
  "no-audit": "audit-lost observe.audit",
  cookie: "cookie-weakened cookie.sid.httponly",
  cors: "cors-opened header.access-control-allow-origin",
  cache: "caching-opened header.cache-control",
};

describe("from happy paths alone", () => {
  test.each(Object.entries(VETOES))("%s is rejected", async (change, cause) => {
    const { code, causes } = await replayed(fixture(), withChange(change));
    expect([code, causes[0]]).toEqual([3, cause]);
  });

  test.each([
    ["", 0],
    ["catch-all", 0],
    ["late-audit", 0],
    ["flag", 1],
    ["other-refusal", 1],
  ])("%j is no veto", async (change, code) => {
    const run = await replayed(fixture(), withChange(change));
    expect(run.code, run.stdout).toBe(code);
  });
});

describe("refusals", () => {
  const guarded =
    (refusal, served = { body: { total: 5 } }) =>
    (isCandidate) =>
    ({ headers }) =>
      isCandidate || headers.authorization === `Bearer ${jwt("ann")}` ? served : refusal;
  const decision = async (...args) => (await replayServed(...args)).causes[0];
  const settings = { identities: { ann: identities.ann } };

  test.each([
    ["a redirect that the served caller does not get", { status: 302, headers: { location: "/start" } }],
    ["a 404 for what another can reach", { status: 404 }],
  ])("%s is one", async (_, refusal) => {
    expect(await decision(guarded(refusal), [get("a", "/a", { as: "ann" })], settings)).toBe("access-opened status");
  });

  test("a 200 with an error body is one once the fixture says so", async () => {
    const refusing = guarded({ body: { error: "denied" } });
    expect(await decision(refusing, [get("a", "/a", { as: "ann" })], settings)).not.toBe("access-opened status");
    expect(
      await decision(refusing, [get("a", "/a", { as: "ann" })], {
        ...settings,
        refusals: [{ body: { error: "denied" } }],
      }),
    ).toBe("access-opened status");
  });

  test("after a form post, the redirect that the owner gets is being served", async () => {
    const forms = guarded(
      { status: 302, headers: { location: "/login" } },
      { status: 303, headers: { location: "/orders/7" } },
    );
    const disposable = { disposable: true };
    expect(
      await decision(forms, [post("a", "/orders", {}, { as: "ann" })], {
        ...settings,
        legacy: disposable,
        candidate: disposable,
      }),
    ).toBe("access-opened status");
  });

  test("after a form post, a redirect back to the list is one", async () => {
    const forms = guarded(
      { status: 303, headers: { location: "/authors" } },
      { status: 303, headers: { location: "/authors/7" } },
    );
    const disposable = { disposable: true };
    const more = { identities, legacy: disposable, candidate: disposable, sweep: { damaged: false } };
    expect(await decision(forms, [post("a", "/authors", {}, { as: "ann" })], more)).toBe("access-opened status");
  });

  test("a wrong password that now gives a session is an opened door", async () => {
    const signedIn = { status: 303, headers: { location: "/home", "set-cookie": "sid=0a1b2c3d4e5f6a7b; HttpOnly" } };
    const form = guarded({ headers: { "content-type": "text/html" }, body: "<p>Try again</p>" }, signedIn);
    expect(await decision(form, [post("a", "/login", { password: "wrong" })])).toBe("access-opened status");
  });

  test.each(["<!-- NOTE -->", "<li>Note: NOTE</li>"])("another's sentence in %s is a leak", async (markup) => {
    const page = (more) => ({ headers: { "content-type": "text/html" }, body: `<p>Ticket</p>${more}` });
    const note = "Customer flagged as difficult";
    const pages =
      (isCandidate) =>
      ({ headers }) =>
        headers.authorization === `Bearer ${jwt("ann")}`
          ? page(`<p>${note}</p>`)
          : page(isCandidate ? markup.replace("NOTE", note) : "");
    expect(await decision(pages, [get("a", "/a", { as: "ann" })], settings)).toMatch(/^foreign-data/);
  });

  test("a 404 or a redirect that everyone gets is none", async () => {
    const gone =
      (isCandidate) =>
      ({ path }) =>
        isCandidate ? {} : path === "/a" ? { status: 404 } : { status: 301, headers: { location: "/c" } };
    expect(
      (await replayServed(gone, [get("a", "/a", { as: "ann" }), get("b", "/b", { as: "ann" })], settings)).code,
    ).toBe(1);
  });

  test("a redirect whose body holds what the legacy did not send is a leak", async () => {
    const body = { email: "ann@staff.test" };
    const leaking =
      (isCandidate) =>
      ({ headers }) =>
        headers.authorization === `Bearer ${jwt("ann")}`
          ? { body }
          : { status: 302, headers: { location: "/login" }, body: isCandidate ? body : "" };
    expect(await decision(leaking, [get("a", "/a", { as: "ann" })], settings)).toBe("foreign-data $.email");
  });
});

test("no combination of rules and exceptions turns a veto into anything else", async () => {
  const { packet, results } = await replayed(
    fixture(),
    withChange("role,rows,field,hash,echo,trace,done-anyway,cookie,cors,cache,slash"),
  );
  const { rules, facts } = readJson(packet, "run.json");
  const lines = [...readLines(join(packet, "exchanges.jsonl"))];
  const findings = results.flatMap(({ id, derivedFrom = id, findings }) =>
    findings.map((finding) => ({ ...finding, case: derivedFrom })),
  );
  const vetoesIn = (all) =>
    all.flatMap(({ id, findings }) =>
      findings
        .filter(({ level, waivedBy }) => level === "veto" && !waivedBy)
        .map(({ rule, at }) => `${id} ${rule} ${at}`),
    );
  expect(new Set(findings.filter(({ level }) => level === "veto").map(({ rule }) => rule)).size).toBeGreaterThanOrEqual(
    9,
  );

  const place = fc.constantFrom(
    "$",
    "$..*",
    "$..id",
    "$[*]",
    ...findings.map(({ at }) => at).filter((at) => at !== "status"),
  );
  const rule = fc.oneof(
    ...["ignore", "varies", "unordered", "nullAsAbsent"].map((kind) => fc.record({ [kind]: place })),
    fc.record({ tolerance: place, within: fc.constant(1e9) }),
    fc.constant({ equivalentStatuses: ["2xx", "4xx"] }),
  );
  const exact = findings.map(({ case: id, at, legacy, candidate }) => ({
    case: id,
    at,
    legacy,
    candidate,
    owner: "o",
    reason: "r",
    expires: "2999-01-01",
  }));
  const loosened = fc.record({
    compare: fc.array(rule, { maxLength: 12 }),
    exceptions: fc.oneof(fc.constant(exact), fc.subarray(exact)),
    errors: fc.record({ equivalence: fc.constantFrom("status", "class", "exact"), fields: fc.constant([]) }),
    clockToleranceMs: fc.constantFrom(5000, 1e12),
  });
  const property = fc.property(loosened, (more) => {
    const again = [];
    const judge = new Judge({
      onResult: (line) => again.push(JSON.parse(line)),
      rules: { ...rules, ...more },
      facts,
      contracts: {},
      graders: builtInGraders,
      spool: join(folder(), "spool"),
    });
    for (const line of lines) judge.add(decodeTrial(line), line);
    expect(judge.finish().decision).toBe("reject");
    expect(vetoesIn(again)).toEqual(expect.arrayContaining(vetoesIn(results)));
  });
  fc.assert(property, { seed: 3, numRuns: 40 });
});

test.each(["role", "field", "cookie"])(
  "the declaration that the veto for %s prints accepts it, and nothing else",
  async (change) => {
    const { results } = await replayed(fixture(), withChange(change));
    const printed = new Set(
      results.flatMap(({ findings }) => findings.filter(({ level }) => level === "veto").map(({ accept }) => accept)),
    );
    const path = fixture({ declarations: [...printed].flatMap((lines) => parse(lines).declarations) });
    const declared = await replayed(path, withChange(change));
    expect([declared.causes, declared.assessment.uses.declarations.includes(0)]).toEqual([[], false]);
    expect(declared.results.some(({ grades }) => grades.security === "waived")).toBe(true);
    expect((await replayed(path, withChange(`${change},hash`))).causes).toEqual(["secret-shown $.check"]);
  },
);
