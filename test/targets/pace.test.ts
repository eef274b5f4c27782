import { expect, test } from "vitest";
import { get, post, replayServed, serve } from "../support/servers.ts";

const ok = () => ({ body: { ok: true } });
const limited = (after) => ({ status: 429, headers: after === undefined ? {} : { "retry-after": after } });
const numbered = (count, make = get) => Array.from({ length: count }, (_, index) => make(`c${index}`, `/c/${index}`));

test("rate spreads each side's requests, and the wait is no part of the timeout", async () => {
  const times = [[], []];
  const service = (isCandidate) => () => times[Number(isCandidate)].push(performance.now()) && ok();
  const { code } = await replayServed(service, numbered(31), { rate: 20, timeout: "1s", candidate: { rate: 15 } });
  const [legacy, candidate] = times.map((each) => each.at(-1) - each[0]);
  expect([code, legacy > 1200, candidate > 1700]).toEqual([0, true, true]);
});

test.each([
  ["seconds", () => "1"],
  ["a date", () => new Date(Date.now() + 2000).toUTCString()],
])("a 429 with Retry-After in %s is waited out, and each write arrives once", async (_, after) => {
  const served = [];
  let [left, opensAt] = [4, 0];
  const service =
    (isCandidate) =>
    ({ path }) => {
      if (!isCandidate || !path.startsWith("/c/")) return ok();
      if (left === 0 && Date.now() >= opensAt) left = 4;
      if (left === 0) return limited(after());
      if (--left === 0) opensAt = Date.now() + 900;
      return served.push(path) && ok();
    };
  const cases = numbered(10, (id, path) => ({ id, request: { method: "POST", path } }));
  const { code, assessment, candidate } = await replayServed(service, cases, { stateless: true });
  expect([code, served.filter((path, index) => served.indexOf(path) !== index)]).toEqual([0, []]);
  expect(candidate.requests.length).toBeGreaterThan(10);
  expect(assessment.unknown).toContain("A 429 from the candidate was waited out, so rate limits were not compared.");
});

test.each([
  ["that never lifts", "0"],
  ["with no Retry-After", undefined],
  ["that asks for an hour", "3600"],
])("a 429 %s is the candidate's answer", async (_, after) => {
  const { code, results } = await replayServed((isCandidate) => (isCandidate ? () => limited(after) : ok), numbered(3));
  expect([code, results.map(({ findings }) => findings[0].candidate)]).toEqual([1, ["429", "429", "429"]]);
});

test("a service that lets nothing through is waited for once, not for each request", async () => {
  const service = (isCandidate) => (isCandidate ? () => limited("0") : ok);
  const cases = numbered(10, (id, path) => post(id, path, {}));
  const { code, candidate } = await replayServed(service, cases);
  expect([code, candidate.requests.length]).toEqual([1, 13]);
});

test("sides on one server share the lower rate", async () => {
  const times = [];
  const { url } = await serve(() => times.push(performance.now()) && ok());
  const targets = { legacy: { url: `${url}/old` }, candidate: { url: `${url}/new`, rate: 20 } };
  const { code } = await replayServed(() => ok, numbered(10), targets);
  expect([code, times.at(-1) - times[0] > 800]).toEqual([0, true]);
});

test("a case that expects a 429 gets it at once, so that a lost limit shows", async () => {
  const service = (isCandidate) => (isCandidate ? ok : () => limited("60"));
  const { code, causes } = await replayServed(service, [post("login", "/login", {}, { expect: { status: 429 } })]);
  expect([code > 0, causes]).toEqual([true, expect.arrayContaining([expect.stringMatching(/ status$/)])]);
});

test.each([429, 503])("two sides that answer %i to most requests have not been compared", async (status) => {
  const service =
    () =>
    ({ path }) =>
      path === "/c/0" ? ok() : { status };
  const { code, causes } = await replayServed(service, numbered(4));
  expect([code, causes]).toEqual([1, ["legacy-unavailable cases"]]);
  const meant = numbered(4)
    .slice(1)
    .map((each) => ({ ...each, expect: { status } }));
  expect((await replayServed(service, meant)).code).toBe(0);
});
