import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { replayed } from "../support/cli.ts";
import { get, keyed, post, processFixture, replayServed, withChange } from "../support/servers.ts";

/** Its orders are in the file that DB names, or else in memory. Admins may do all; others only to their own. */
const service = `const seed = () => [{ id: 1, user: "ann", state: "paid" }];
  let memory = seed();
  const { DB } = process.env;
  const load = () => (!DB ? memory : fs.existsSync(DB) ? JSON.parse(fs.readFileSync(DB)) : seed());
  const save = (orders) => (DB ? fs.writeFileSync(DB, JSON.stringify(orders)) : (memory = orders));
  const handle = ({ method, path, headers }) => {
    if (path === "/reset") return save(seed()), { status: 204 };
    const user = /^key-of-(ann|ben|admin|boss)$/.exec(headers["x-api-key"])?.[1];
    if (method === "POST" || method === "DELETE") fs.appendFileSync("writes", user + "\\n");
    if (!user) return { status: 401 };
    const orders = load();
    const may = (order) => order.user === user || user === "admin" || user === "boss";
    if (path === "/orders") {
      if (method === "GET") return { body: orders.filter(may) };
      const order = { id: orders.at(-1)?.id + 1 || 1, user, state: "paid" };
      return save([...orders, order]), { status: 201, body: order };
    }
    const order = orders.find(({ id }) => id === Number(path.split("/")[2]));
    if (!order) return { status: 404 };
    if (!may(order) && !(method === "DELETE" && changed === "delete-" + order.id)) return { status: 403 };
    return method === "DELETE" ? (save(orders.filter((each) => each !== order)), { status: 204 }) : { body: order };
  };`;

const remove = (id) => ({ id: `delete-${id}`, as: "ann", request: { method: "DELETE", path: `/orders/${id}` } });
const cases = [
  post("create", "/orders", {}, { as: "ann" }),
  get("list", "/orders", { as: "ann", expect: { body: [{ id: 1 }, { id: 2 }] } }),
  remove(2),
  remove(1),
];
const fixture = (settings) =>
  processFixture(service, cases, { identities: keyed("admin", "boss", "ann", "ben"), ...settings });
const writers = (path) => new Set(readFileSync(join(path, "writes"), "utf8").trim().split("\n"));

describe("derived writes", () => {
  test("never change what a frozen case sees, and leave its counts alone", async () => {
    const { causes, summary, assessment } = await replayed(fixture());
    expect([causes, summary.graders.security.pass]).toEqual([[], 4]);
    expect(
      assessment.matrix
        .find(({ operation }) => operation === "DELETE /orders/{id}")
        .cells.map(({ caller, legacy }) => `${caller} ${legacy}`)
        .sort(),
    ).toEqual(["(damaged credentials) 401", "admin 204", "ann 204", "anonymous 401", "ben 403", "boss 204"]);
  });

  test.each(["delete-1", "delete-2"])(
    "find their target as the frozen step did, though two others may delete it: %s",
    async (change) => {
      const { code, results, summary } = await replayed(fixture(), withChange(change));
      expect([code, summary.graders.security.fail]).toEqual([3, 0]);
      expect(results.find(({ grades }) => grades.security === "fail")).toMatchObject({
        id: expect.stringContaining(`${change} as ben`),
        derivedFrom: change,
      });
    },
  );

  test("are tried again for a caller whom a derived logout has logged out", async () => {
    const sessions = `const out = new Set();
      const handle = ({ method, path, headers: { "x-api-key": key } }) => {
        if (!/^key-of-(ann|ben)$/.test(key) || out.has(key)) return { status: 401 };
        if (method !== "POST") return { status: 200 };
        if (path === "/logout") return key === "key-of-ben" && out.add(key), { status: 204 };
        return { status: key === "key-of-ann" || changed ? 201 : 403 };
      };`;
    const writes = [post("out", "/logout", {}, { as: "ann" }), post("make", "/things", {}, { as: "ann" })];
    const path = processFixture(sessions, writes, { identities: keyed("ann", "ben") });
    expect((await replayed(path, withChange("open"))).causes).toEqual(["access-opened status"]);
  });

  test("go to no url that is not disposable, and are listed as unknown", async () => {
    const { code, assessment, legacy, candidate } = await replayServed(
      () => () => ({ status: 204 }),
      [post("a", "/a", {}, { as: "ann" })],
      { identities: keyed("ann", "ben"), legacy: { disposable: true } },
    );
    expect([
      code,
      ...[legacy, candidate].map(({ requests }) => requests.filter(({ method }) => method === "POST").length),
    ]).toEqual([0, 1, 1]);
    expect(assessment.unknown).toContain("Writes were not swept, because a target is not disposable: POST /a.");
  });
});

describe("state outside the process", () => {
  const stored = (file, more) => ({ env: { DB: file }, ...more });

  test.each([
    ["the legacy and the candidate", "one.json", "one.json", /the legacy and the candidate share their state/],
    ["two legacies", "old.json", "new.json", /the legacy and a second instance of it share their state/],
    ["a candidate and its restart", "", "new.json", /the candidate still shows an earlier write/],
  ])("shared by %s holds, with no derived write", async (_, legacy, candidate, sentence) => {
    const creating = [cases[0], get("list", "/orders", { as: "ann" })];
    const path = processFixture(service, creating, {
      identities: keyed("ann", "ben"),
      legacy: stored(legacy),
      candidate: stored(candidate),
    });
    const { code, stdout } = await replayed(path);
    expect([code, writers(path)]).toEqual([1, new Set(["ann"])]);
    expect(stdout).toMatch(sentence);
  });

  test.each([[{ command: 'rm -f "$DB"' }], [{ request: { method: "POST", path: "/reset" } }]])(
    "is put back by the reset hook %j",
    async (reset) => {
      const path = fixture({ legacy: stored("old.json", { reset }), candidate: stored("new.json", { reset }) });
      expect((await replayed(path)).causes).toEqual([]);
      expect((await replayed(path, withChange("delete-1"))).causes[0]).toBe("access-opened status");
    },
  );

  test("a reset hook that fails is no decision", async () => {
    const { code, stderr } = await replayed(
      fixture({ candidate: { reset: { command: "echo no such table; exit 1" } } }),
    );
    expect(code).toBe(2);
    expect(stderr).toMatch(/the candidate's reset command exited with code 1.*no such table/s);
  });
});
