import { describe, expect, test } from "vitest";
import { folder, replayed } from "../support/cli.ts";
import { get, keyed, post, replayServed, serve } from "../support/servers.ts";

describe("captures", () => {
  const service = (isCandidate) => {
    const id = isCandidate ? "b7e1c2d9-0a4f-4c3b-9e55-1f2a3b4c5d6e" : "0f9e8d7c-6b5a-4a39-8281-7a6b5c4d3e2f";
    return ({ method, path, headers }) => {
      if (path === "/items" && method === "POST")
        return {
          status: 201,
          headers: { location: `http://${headers.host}/items/${id}` },
          body: { id, n: 7, odd: "a/b c" },
        };
      return path === `/items/${id}` ? { body: { id } } : { status: path === "/echo/a%2Fb%20c" ? 204 : 404 };
    };
  };
  const create = post(
    "create",
    "/items",
    {},
    { capture: { id: "$.id", n: "$.n", odd: "$.odd", link: "header.location" } },
  );
  const cases = [
    create,
    get("unrelated", "/other"),
    get("by-id", "/items/{{id}}", { expect: { status: 200, body: { id: "{{id}}" } } }),
    get("by-link", "{{link}}", { expect: { status: 200 } }),
    post("typed", "/echo/{{odd}}", { n: "{{n}}", text: "n={{n}}" }, { expect: { status: 204 } }),
  ];

  test("each side keeps its own, across cases, with their types", async () => {
    const { causes, candidate } = await replayServed(service, cases);
    expect(causes).toEqual([]);
    expect(candidate.requests.find(({ path }) => path.startsWith("/echo")).text).toBe('{"n":7,"text":"n=7"}');
  });

  test("--case brings the capturing case along", async () => {
    const { grades, code } = await replayServed(service, cases, {}, { args: ["--case", "by-id"] });
    expect([code, Object.keys(grades)]).toEqual([0, ["create", "by-id"]]);
  });

  test("a capture that the legacy does not fill is inconclusive, not a pass", async () => {
    const { grades } = await replayServed(service, [
      get("a", "/other", { capture: { id: "$.id" } }),
      get("b", "/items/{{id}}"),
    ]);
    expect(grades.b).toBe("skip inconclusive inconclusive inconclusive");
  });
});

describe("expect", () => {
  test("has to hold on both sides", async () => {
    const cases = [
      get("a", "/", { expect: { status: 200, body: { a: { b: 1 } } } }),
      get("b", "/", { expect: { body: { a: { b: 2 } } } }),
    ];
    const { grades, causes } = await replayServed(() => () => ({ body: { a: { b: 1, c: 1 } } }), cases);
    expect([grades.a, grades.b, causes]).toEqual([
      "skip pass pass pass",
      "skip fail pass pass",
      ["expectation-unmet $.a.b"],
    ]);
  });

  test("is the oracle where there is no legacy", async () => {
    const { url } = await serve(() => ({ body: { ok: true } }));
    const cases = [
      get("met", "/", { expect: { status: 200 } }),
      get("open", "/", { expect: { status: 403 } }),
      get("nothing", "/"),
    ];
    const { code, grades } = await replayed(
      folder({ "fixture.yaml": { candidate: { url }, cases: "c.yaml" }, "c.yaml": cases }),
    );
    expect([code, grades]).toEqual([
      3,
      { met: "skip pass pass pass", open: "skip fail fail fail", nothing: "skip inconclusive skip skip" },
    ]);
  });
});

describe("mapping", () => {
  test("moves the method, parameters and fields, and can be limited to statuses", async () => {
    const legacy = ({ url }) =>
      url.includes("bad")
        ? { status: 400, body: { error: "no" } }
        : { headers: { "x-total-count": "1" }, body: [{ name: "a" }] };
    const candidate = ({ json }) =>
      json().filter.text === "bad"
        ? { status: 400, body: { message: "no" } }
        : { body: { items: [{ title: "a" }], total: 1 } };
    const mapping = [
      {
        legacy: "GET /shops/{shop}/search",
        candidate: "POST /v2/{shop}/query",
        request: { "query.q": "$.filter.text" },
      },
      {
        legacy: "GET /shops/{shop}/search",
        statuses: [200],
        response: { $: "$.items", "$[*].name": "$.items[*].title", "header.x-total-count": "$.total" },
      },
      { legacy: "GET /shops/{shop}/search", statuses: "4xx", response: { "$.error": "$.message" } },
    ];
    const run = await replayServed(
      (isCandidate) => (isCandidate ? candidate : legacy),
      [get("a", "/shops/a%2Fb/search?q=x&page=2"), get("b", "/shops/1/search?q=bad")],
      { mapping },
    );
    expect(run.causes).toEqual([]);
    expect(run.candidate.requests.find(({ url }) => url.includes("page"))).toMatchObject({
      method: "POST",
      url: "/v2/a%2Fb/query?page=2",
      text: '{"filter":{"text":"x"}}',
    });
  });

  test("never hides a field that it would overwrite", async () => {
    const service = (isCandidate) => () => ({ body: isCandidate ? { sum: 5, total: 9 } : { total: 5 } });
    const { causes } = await replayServed(service, [get("a", "/a")], {
      mapping: [{ legacy: "GET /a", response: { "$.total": "$.sum" } }],
    });
    expect(causes).toEqual(["field-added $['total (unmapped)']"]);
  });

  const files = {
    "map.ts": `import type { MappingModule } from "cutover";
      export const request: MappingModule["request"] = (request) => ({ ...request, body: { euros: request.body.cents / 100 } });
      export const response: MappingModule["response"] = (answer) => ({ ...answer, status: 200, body: { cents: answer.body.euros * 100 } });`,
  };
  const converting =
    (more, status) =>
    (isCandidate) =>
    ({ json }) =>
      isCandidate ? { body: { euros: json().euros * 2, ...more } } : { status, body: { cents: json().cents * 2 } };

  test("a TypeScript module says what the declarative one cannot", async () => {
    const { causes, candidate } = await replayServed(converting(), [post("a", "/double", { cents: 250 })], {
      mapping: "map.ts",
      files,
    });
    expect([causes, candidate.requests[0].text]).toEqual([[], '{"euros":2.5}']);
  });

  test("a module cannot drop a leak out of the security grader's sight", async () => {
    const { causes } = await replayServed(
      converting({ apiKey: "k-93ab71fe" }),
      [post("a", "/double", { cents: 250 })],
      { mapping: "map.ts", files },
    );
    expect(causes).toEqual(["secret-shown $.apiKey"]);
  });
});

describe("a grader of the user's own", () => {
  const graded = (source) =>
    replayServed(
      () =>
        ({ path }) => ({ body: { total: path === "/bad" ? -1 : 1 } }),
      [get("good", "/good", { as: "ann" }), get("bad", "/bad")],
      { identities: keyed("ann"), sweep: false, graders: ["mine.ts"], files: { "mine.ts": source } },
    );

  test("gets a column, and decides", async () => {
    const { code, grades, causes, summary } = await graded(`import type { Grader } from "cutover";
      export default {
        name: "money",
        version: 1,
        rules: { "negative-total": { level: "fail", summary: "A total is below zero." } },
        grade: ({ exchanges }) => exchanges
          .filter(({ comparison }) => comparison.candidate.body.total < 0)
          .map((exchange) => ({ rule: "negative-total", exchange, at: "$.total", message: "the total is below zero" })),
      } satisfies Grader;`);
    expect([code, grades.bad, causes]).toEqual([1, "skip pass pass pass fail", ["negative-total $.total"]]);
    expect(summary.graders.money).toMatchObject({ pass: 1, fail: 1 });
  });

  test("that throws holds the run", async () => {
    const { code, grades } = await graded(
      'export const g = { name: "broken", version: 1, rules: {}, grade() { throw new Error("oops"); } };',
    );
    expect([code, grades.good]).toEqual([1, "skip pass pass pass inconclusive"]);
  });

  test("cannot take a built-in's name", async () => {
    expect((await graded('export const g = { name: "security", version: 1, rules: {}, grade: () => [] };')).code).toBe(
      2,
    );
  });
});
