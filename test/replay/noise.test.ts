import { randomInt, randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { replayed } from "../support/cli.ts";
import { get, post, processFixture, replayServed, serve } from "../support/servers.ts";

test("the legacy is asked again only where the sides differ", async () => {
  const { code, legacy, assessment } = await replayServed(
    () =>
      ({ path }) => ({ body: { id: path === "/noisy" ? randomUUID() : 1 } }),
    [get("a", "/steady"), get("b", "/noisy")],
  );
  expect([code, legacy.requests.map(({ path }) => path).sort()]).toEqual([0, ["/noisy", "/noisy", "/steady"]]);
  expect(assessment.noise).toEqual([{ at: "$.id", kind: "id", absorbed: 1 }]);
});

test("samples that agree by chance are taken again before the candidate is blamed", async () => {
  const service = (isCandidate) => {
    let asked = 0;
    return () => ({ body: isCandidate || ++asked === 6 ? ["b", "a"] : ["a", "b"] });
  };
  expect((await replayServed(service, [get("a", "/")])).causes).toEqual([]);
});

test("an unstable list does not excuse the order of a sorted one", async () => {
  const service = (isCandidate) => {
    let asked = 0;
    return ({ url }) => ({ body: isCandidate || (url === "/rows" && ++asked % 2 === 0) ? [2, 1] : [1, 2] });
  };
  const { grades } = await replayServed(service, [get("any", "/rows"), get("sorted", "/rows?sort=n")]);
  expect([grades.any, grades.sorted]).toEqual(["skip pass pass pass", "skip fail pass pass"]);
});

test("a write whose one sample agrees by chance is rehearsed on the two legacies", async () => {
  const service = `let writes = 0;
    const isFirst = !changed && !fs.existsSync("first") && !fs.writeFileSync("first", "");
    const handle = ({ method }) => (method === "POST" ? { body: changed || (++writes === 4 && isFirst) ? ["b", "a"] : ["a", "b"] } : undefined);`;
  expect(
    (await replayed(processFixture(service, [post("a", "/", {})]), { env: { CHANGE: "other-order" } })).causes,
  ).toEqual([]);
});

test("a legacy that flips its status is inconclusive, never noise and never a veto", async () => {
  const service = (isCandidate) => {
    let asked = 0;
    return () => ({ status: isCandidate || asked++ > 0 ? 200 : 403 });
  };
  const { code, grades } = await replayServed(service, [get("a", "/")], { sweep: false });
  expect([code, grades.a]).toEqual([1, "skip inconclusive inconclusive inconclusive"]);
});

const numbering = () => {
  let next = randomInt(1000, 900_000);
  return ({ method }) => (method === "POST" ? { status: 201, body: { id: next++ } } : { status: 404 });
};

test("a write to a url is not repeated, so its serial number needs a control", async () => {
  const alone = await replayServed(numbering, [post("a", "/", {})]);
  expect([alone.causes, alone.legacy.requests.length]).toEqual([["value-changed $.id"], 1]);
  const { url } = await serve(numbering());
  expect((await replayServed(numbering, [post("a", "/", {})], { control: { url, disposable: true } })).causes).toEqual(
    [],
  );
});

test("a random id that was known before a write is not fresh in its answer", async () => {
  const [known, other] = [randomUUID(), randomUUID()];
  const service =
    (isCandidate) =>
    ({ method }) => ({
      body: method === "GET" ? [known] : { id: randomUUID(), customer: isCandidate ? other : known },
    });
  expect((await replayServed(service, [get("a", "/customers"), post("b", "/orders", {})])).causes).toEqual([
    "value-changed $.customer",
  ]);
});

test("an order that is fixed within a process is sampled in further processes", async () => {
  // Of the legacies, only the fifth to start has the candidate's order.
  const service = `let start = 1;
    const claim = () => { try { return fs.mkdirSync("start-" + start), true; } catch { return false; } };
    while (!changed && !claim()) start++;
    const order = changed || start === 5 ? ["b", "a"] : ["a", "b"];
    const handle = () => ({ body: order });`;
  expect((await replayed(processFixture(service, [get("a", "/")]), { env: { CHANGE: "other-order" } })).causes).toEqual(
    [],
  );
});
