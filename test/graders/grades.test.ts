import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { replayed } from "../support/cli.ts";
import { get, keyed, replayServed } from "../support/servers.ts";

const differing = (legacy, candidate) => (isCandidate) => () => (isCandidate ? candidate : legacy);
const many = (count) => Array.from({ length: count }, (_, index) => get(`c${index}`, `/items/${index}`));

describe("contract", () => {
  const schema = {
    type: "object",
    properties: { n: { type: "integer" }, token: { type: "string", pattern: "^t-\\d+$" } },
  };
  const responses = {
    200: { description: "ok", content: { "application/json": { schema } } },
    404: { description: "no" },
  };
  const files = {
    "api.yaml": {
      openapi: "3.1.0",
      info: { title: "t", version: "1" },
      paths: { "/a": { get: { responses } }, "/b": { get: { responses } } },
    },
  };
  const run = (legacy, candidate) =>
    replayServed(differing(legacy, candidate), [get("a", "/a")], {
      files,
      legacy: { contract: "api.yaml" },
      candidate: { contract: "api.yaml" },
    });

  test("fails what only the candidate breaks", async () => {
    const { results } = await run({ body: { n: 1 } }, { body: { n: "1" } });
    expect(results[0].findings[0]).toMatchObject({ grader: "contract", rule: "schema-violation", at: "$.n" });
  });

  test("blames the contract for what the legacy breaks too", async () => {
    const { code, results } = await run({ body: { n: "1" } }, { body: { n: "1" } });
    expect([code, results[0].grades.contract, results[0].findings[0].rule]).toEqual([0, "pass", "contract-at-fault"]);
  });

  test("judges a secret by its true value, not its placeholder", async () => {
    const { results, assessment } = await run({ body: { token: "t-123456" } }, { body: { token: "t-123456" } });
    expect(results[0].findings).toEqual([]);
    expect(assessment.unknown).toEqual(
      expect.arrayContaining([
        "Operations of the contract that were not exercised: GET /b.",
        "Declared statuses that were never seen: GET /a (404).",
      ]),
    );
    expect((await run({ body: { token: "t-123456" } }, { body: { token: "x-123456" } })).grades.a).toMatch(/^fail/);
  });
});

describe("error", () => {
  test.each([
    [undefined, 400, 422, "fail fail"],
    [{ equivalence: "class" }, 400, 422, "fail pass"],
    [{ equivalence: "class" }, 400, 500, "fail fail"],
    [{ classes: { invalid: [400, 422] } }, 400, 422, "pass pass"],
    [undefined, 200, 201, "fail pass"],
  ])("with %j, %i against %i", async (errors, legacy, candidate, expected) => {
    expect(
      (await replayServed(differing({ status: legacy }, { status: candidate }), [get("a", "/")], { errors })).grades.a,
    ).toBe(`skip ${expected} pass`);
  });

  test("exact compares the fields that it names", async () => {
    const errors = { equivalence: "exact", fields: ["$.code"] };
    const grade = async (body) =>
      (
        await replayServed(
          differing({ status: 400, body: { code: 1, text: "a" } }, { status: 400, body }),
          [get("a", "/")],
          { errors },
        )
      ).results[0].grades.error;
    expect([await grade({ code: 1, text: "b" }), await grade({ code: 2, text: "a" })]).toEqual(["pass", "fail"]);
  });
});

describe("outcome", () => {
  test("an empty 401, a text, and 5 MB with one byte changed are graded like any other", async () => {
    const big = (letter) => `${"x".repeat(3_000_000)}${letter}${"x".repeat(2_000_000)}`;
    const service =
      (isCandidate) =>
      ({ path }) =>
        ({
          "/empty": { status: 401 },
          "/text": { body: `total ${Number(isCandidate)}` },
          "/big": { body: big(isCandidate ? "a" : "b") },
        })[path] ?? { status: 404 };
    const { grades, results } = await replayServed(
      service,
      ["empty", "text", "big"].map((id) => get(id, `/${id}`)),
      { timeout: "30s" },
    );
    expect(grades).toEqual({ empty: "skip pass pass pass", text: "skip fail pass pass", big: "skip fail pass pass" });
    expect(results[2].findings[0].candidate).toMatch(/^…x+ax+… \(sha256 \w+\)$/);
  });

  test("forty cases with one reason are one cause, with its hint", async () => {
    const { assessment } = await replayServed(
      differing({ body: { userName: "a b" } }, { body: { user_name: "a b" } }),
      many(40),
    );
    expect(assessment.causes).toMatchObject([
      { frozen: 40, finding: { at: "$.userName", hint: "probably renamed to $.user_name" } },
    ]);
  });

  test("a header that changes everywhere is one finding, but fails a case that asks for it", async () => {
    const conditional = { id: "conditional", request: { path: "/", headers: { "if-none-match": "x" } } };
    const { code, summary, causes } = await replayServed(differing({ headers: { etag: '"1"' } }, {}), [
      ...many(9),
      conditional,
    ]);
    expect([code, summary.graders.outcome]).toMatchObject([1, { pass: 9, fail: 1 }]);
    expect(causes).toEqual(["header-changed header.etag", "header-changed-everywhere header.etag"]);
  });

  test("a server's escape sequences stay text in the terminal", async () => {
    const { stdout } = await replayServed(differing({ body: {} }, { body: { "\u009b2J": "\u001b[2J\u202e" } }), [
      get("a", "/"),
    ]);
    expect(stdout).toContain("is new");
    expect(stdout.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\u202e]/u);
  });
});

describe("no empty greens", () => {
  test("an expired token, refused on both sides, holds and is named", async () => {
    const service =
      () =>
      ({ path, headers }) => ({ status: path === "/public" || headers["x-api-key"] === "key-of-ben" ? 200 : 401 });
    const { code, causes } = await replayServed(
      service,
      [get("a", "/private", { as: "ann" }), get("b", "/public", { as: "ann" })],
      { identities: keyed("ann", "ben") },
    );
    expect([code, causes]).toEqual([1, ["identity-never-accepted identities.ann"]]);
  });

  test("an identity that is known but only ever forbidden, or meant to be refused, does not", async () => {
    const service =
      () =>
      ({ headers }) => ({ status: { "key-of-ann": 200, "key-of-ben": 403 }[headers["x-api-key"]] ?? 401 });
    const identities = { ...keyed("ann", "ben"), revoked: { ...keyed("old").old, refused: true } };
    expect((await replayServed(service, [get("a", "/", { as: "ann" })], { identities })).causes).toEqual([]);
  });

  test("a case that nobody answers holds, unless a timeout is what it tests", async () => {
    const { grades } = await replayServed(
      () => () => undefined,
      [get("a", "/a"), get("b", "/b", { class: "timeout" })],
      { timeout: "200ms" },
    );
    expect(grades).toEqual({ a: "skip inconclusive inconclusive pass", b: "skip pass pass pass" });
  });

  test("no cases hold, and so does a legacy that knows none of the paths", async () => {
    expect((await replayServed(differing({}, {}), [])).causes).toEqual(["no-cases cases"]);
    expect((await replayServed(differing({ status: 404 }, { status: 404 }), many(3))).causes).toEqual([
      "nothing-found cases",
    ]);
  });
});

describe("exceptions", () => {
  test("the printed lines, pasted, waive that one difference and no other", async () => {
    let total = "it's ${2}";
    const service = (isCandidate) => () => ({ body: { total: isCandidate ? total : 1 } });
    const { stdout, path } = await replayServed(service, [get("a", "/", { as: "ann" })], {
      owner: "Test team",
      identities: keyed("ann"),
    });
    appendFileSync(join(path, "fixture.yaml"), /^exceptions:.*?\n\n/ms.exec(stdout)[0]);
    const waived = await replayed(path);
    expect([waived.code, waived.summary.graders.outcome]).toMatchObject([0, { pass: 0, waived: 1 }]);
    expect(waived.assessment.uses.exceptions).toEqual([3]);
    total = "3";
    const moved = await replayed(path);
    expect(moved.code).toBe(1);
    expect(moved.stdout).toContain("nothing needed exceptions entry 1");
  });

  const exception = {
    case: "a",
    at: "status",
    legacy: 200,
    candidate: 201,
    owner: "o",
    reason: "r",
    expires: "2999-01-01",
  };

  test("one that has expired accepts nothing", async () => {
    const run = (expires) =>
      replayServed(differing({}, { status: 201 }), [get("a", "/")], { exceptions: [{ ...exception, expires }] });
    expect((await run("2999-01-01")).code).toBe(0);
    expect(await run("2020-01-01")).toMatchObject({
      code: 1,
      stdout: expect.stringContaining("expired on 2020-01-01"),
    });
  });

  test("one for a status does not hide the body", async () => {
    const { causes } = await replayServed(
      differing({ body: { n: 1 } }, { status: 201, body: { n: 2 } }),
      [get("a", "/")],
      { exceptions: [exception] },
    );
    expect(causes).toEqual(["value-changed $.n"]);
  });

  test("one without a case accepts a finding of the whole run", async () => {
    const { assessment, path } = await replayServed(
      differing({ headers: { "x-api-version": "1" } }, { headers: { "x-api-version": "2" } }),
      many(6),
    );
    appendFileSync(join(path, "fixture.yaml"), assessment.causes[0].finding.accept);
    expect((await replayed(path)).code).toBe(0);
  });
});
