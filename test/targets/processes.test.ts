import { existsSync, readdirSync, readFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { folder, replayed, start } from "../support/cli.ts";
import { get, keyed, post, processFixture, withChange } from "../support/servers.ts";

const listens = (port) =>
  new Promise((resolve) => {
    const socket = connect(port, "127.0.0.1", () => resolve(Boolean(socket.destroy()))).on("error", () =>
      resolve(false),
    );
  });

describe("command", () => {
  test("one that does not start is shown with its output, less its secrets", async () => {
    const candidate = {
      command: 'echo "no database for $DB_PASSWORD" >&2; exit 7',
      env: { DB_PASSWORD: "s3cr3t-value" },
    };
    const { code, stderr, summary } = await replayed(
      processFixture("const handle = () => ({});", [get("a", "/")], { candidate }),
    );
    expect([code, summary]).toEqual([2, undefined]);
    expect(stderr).toMatch(
      /the candidate exited with code 7 before it was ready. It printed:\n +no database for REDACTED/,
    );
  });

  test("one that never listens runs out of time", async () => {
    const { code, stderr } = await replayed(
      processFixture("const handle = () => ({});", [get("a", "/")], {
        candidate: { command: "sleep 60", startTimeout: "200ms" },
      }),
    );
    expect(code).toBe(2);
    expect(stderr).toContain("listen on the port that PORT names");
  });

  test("one that a case kills is restarted, and only that case is blamed", async () => {
    const service = `const handle = async ({ path }) => {
      if (changed && path.startsWith("/kill")) process.exit(1);
      await new Promise((done) => setTimeout(done, 30));
      return { body: { path } };
    };`;
    const cases = [
      get("before", "/a"),
      get("read", "/kill"),
      get("beside", "/b"),
      post("write", "/kill-too", {}),
      get("after", "/c"),
    ];
    const { grades, causes } = await replayed(processFixture(service, cases), withChange("crash"));
    const failed = Object.keys(grades).filter((id) => grades[id].includes("fail"));
    expect([failed, causes]).toEqual([
      ["read", "write"],
      ["status-changed status", "status-changed status"],
    ]);
  });

  test.each(["finishing", "SIGINT", "SIGKILL"])("its whole group ends with the run: %s", async (ending) => {
    const service = `process.on("SIGTERM", () => {});
      fs.writeFileSync("port-" + process.env.PORT, "");
      const handle = () => (fs.writeFileSync("asked", ""), ${ending === "finishing" ? "{}" : "new Promise(() => {})"});`;
    // The server is a grandchild that ignores SIGTERM.
    const wrapped = { command: "sh -c 'node server.mjs & wait'" };
    const path = processFixture(service, [get("a", "/")], { legacy: wrapped, candidate: wrapped, timeout: "50s" });
    const { child, done } = start(["replay", path, "--out", join(path, "packet")]);
    await vi.waitUntil(() => existsSync(join(path, "asked")), 30_000);
    if (ending !== "finishing") child.kill(ending);
    expect((await done).code).toBe({ finishing: 0, SIGINT: 2, SIGKILL: null }[ending]);
    expect(existsSync(join(path, "packet"))).toBe(ending === "finishing");
    const ports = readdirSync(path)
      .filter((name) => name.startsWith("port-"))
      .map((name) => Number(name.slice(5)));
    expect(ports).toHaveLength(2);
    await vi.waitFor(async () => expect(await Promise.all(ports.map(listens))).toEqual([false, false]), 20_000);
  });
});

describe("module and msw", () => {
  const sides = (legacy, candidate, cases, files, more) =>
    replayed(folder({ "fixture.yaml": { legacy, candidate, cases: "c.yaml", ...more }, "c.yaml": cases, ...files }));

  test("msw handlers stand against a TypeScript handler, in a folder with no packages", async () => {
    const files = {
      "old mocks.mjs": `import { http, HttpResponse } from "msw";
        export const handlers = [
          http.get("https://api.example.test/items/:id", ({ params, cookies }) => HttpResponse.json({ id: params.id, sid: cookies.sid ?? null })),
          http.post("/login", async ({ request }) => HttpResponse.json(await request.json(), { headers: { "set-cookie": "sid=a; Path=/" } })),
        ];`,
      "app.ts": `export default { async fetch(request: Request): Promise<Response> {
          if (request.method === "POST") return Response.json(await request.json(), { headers: { "set-cookie": "sid=a; Path=/" } });
          return Response.json({ id: new URL(request.url).pathname.split("/")[2], sid: null });
        } };`,
    };
    const cases = [
      post("login", "/login", { a: 1 }),
      get("no-cookie-is-kept", "/items/7"),
      get("unhandled", "/other.json"),
    ];
    const { grades, results } = await sides({ msw: "old mocks.mjs" }, { module: "app.ts" }, cases, files);
    expect(grades).toEqual({
      login: "skip pass pass pass",
      "no-cookie-is-kept": "skip pass pass pass",
      unhandled: "skip fail fail pass",
    });
    expect(results[2].findings[0].message).toContain("no msw handler matches");
  });

  test("a handler that throws is no 500, and one that spins blocks no other case", async () => {
    const files = {
      "old.mjs":
        'export const fetch = (request) => new Response(null, { status: request.url.endsWith("throw") ? 500 : 204 });',
      "new.mjs": `export default (request) => {
        if (request.url.endsWith("throw")) throw new Error("no such column");
        while (request.url.endsWith("spin"));
        return new Response(null, { status: 204 });
      };`,
    };
    const { results } = await sides(
      { module: "old.mjs" },
      { module: "new.mjs" },
      ["throw", "spin", "fine"].map((id) => get(id, `/${id}`)),
      files,
      { timeout: "1s" },
    );
    expect(results.map(({ findings }) => findings[0]?.candidate)).toEqual(['"crashed"', '"timeout"', undefined]);
    expect(results[0].findings[0].message).toContain("no such column");
  });

  test("a module that exports no handler says so", async () => {
    const { code, stderr } = await sides(undefined, { module: "a.mjs" }, [get("a", "/")], {
      "a.mjs": "export const x = 1;",
    });
    expect(code).toBe(2);
    expect(stderr).toContain("it has to export a function from Request to Response");
  });
});

describe("recorded", () => {
  const service = `const notes = new Map();
    const handle = ({ method, path, headers, json }) => {
      const user = /^key-of-(ann|ben)$/.exec(headers["x-api-key"])?.[1];
      if (!user) return { status: 401 };
      if (path === "/settings") return { body: { webhookSecret: changed === "secret" ? "whsec-2222" : "whsec-1111" } };
      if (method === "POST") {
        const note = { id: randomUUID(), user, ...json(), at: new Date().toISOString(), expires: Math.floor(Date.now() / 1000) + 3600 };
        return notes.set(note.id, note) && { status: 201, body: note };
      }
      const note = notes.get(path.split("/")[2]);
      if (!note) return { status: 404 };
      if (note.user !== user && changed !== "open") return { status: 403 };
      return method === "DELETE" ? (notes.delete(note.id), { status: 204 }) : { body: changed === "text" ? { ...note, text: "" } : note };
    };`;
  const flow = (text) => ({
    id: "flow",
    as: "ann",
    steps: [
      { request: { method: "POST", path: "/notes", body: { text } }, capture: { id: "$.id" } },
      { request: { path: "/notes/{{id}}" } },
      { request: { method: "DELETE", path: "/notes/{{id}}" } },
    ],
  });
  const identities = keyed("ann", "ben");
  const against = (packet, cases, env) =>
    replayed(processFixture(service, cases, { identities, legacy: { command: undefined, recorded: packet } }), { env });

  test("an earlier packet stands in for the legacy, with its noise and its sweep", async () => {
    const live = await replayed(processFixture(service, [flow("hi")], { identities }));
    const same = await against(live.packet, [flow("hi")]);
    expect([same.causes, same.summary.derived]).toEqual([[], live.summary.derived]);
    expect((await against(live.packet, [flow("hi")], { CHANGE: "text" })).causes).toEqual(["value-changed $.text"]);
    expect((await against(live.packet, [flow("hi")], { CHANGE: "open" })).code).toBe(3);
    const edited = await against(live.packet, [flow("another text")]);
    expect([edited.code, edited.causes[0]]).toEqual([1, "not-sent status"]);
    expect(readFileSync(join(edited.packet, "results.jsonl"), "utf8")).toContain("record it again");
  });

  test("a recorded secret can be compared only under the same redaction key", async () => {
    const [cases, key] = [
      [get("settings", "/settings", { as: "ann" })],
      { CUTOVER_REDACTION_KEY: "a key that both runs have" },
    ];
    const { packet } = await replayed(processFixture(service, cases, { identities }), { env: key });
    expect((await against(packet, cases, key)).causes).toEqual([]);
    expect((await against(packet, cases, { ...key, CHANGE: "secret" })).causes).toEqual([
      "value-changed $.webhookSecret",
    ]);
    expect((await against(packet, cases)).causes).toEqual(["secret-not-comparable $.webhookSecret"]);
  });
});
