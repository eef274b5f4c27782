import { expect, test } from "vitest";
import { brief, json, open } from "./support.ts";

const get = { get: {} };
const paths = (...templates: string[]) => Object.fromEntries(templates.map((template) => [template, get]));

test("the method and literal segments decide, in either order of declaration", () => {
  const entries = Object.entries({ "/o/{a}/i/{b}": get, "/o/{a}/i/find": { post: {} }, "/o/{a}/i/last": get });
  for (const ordered of [entries, entries.toReversed()]) {
    const { match } = open({ paths: Object.fromEntries(ordered) });
    expect(match("POST", "/o/1/i/find")?.name).toBe("POST /o/{a}/i/find");
    expect(match("GET", "/o/1/i/find")?.name).toBe("GET /o/{a}/i/{b}");
    expect(match("get", "/o/1/i/last?x=/y")?.name).toBe("GET /o/{a}/i/last");
    expect(match("POST", "/o/1/i/2")).toBeUndefined();
  }
});

test.each([
  ["/f/a.b.json", "/f/{name}.json"],
  ["/f/a.xml", "/f/{name}.{type}"],
  ["/f/.json", "/f/{id}"],
  ["/f/a%2Fb", "/f/{id}"],
  ["/f/100%", "/f/{id}"],
  ["/f/caf%C3%A9", "/f/café"],
  ["/f/café/parts", "/f/{id}/parts"],
  ["/f/", undefined],
  ["/f/a/", undefined],
])("%s matches %s", (path, template) => {
  const contract = open({ paths: paths("/f/{id}", "/f/{name}.{type}", "/f/{name}.json", "/f/café", "/f/{id}/parts") });
  expect(contract.match("GET", path)?.name).toBe(template && `GET ${template}`);
});

test.each([
  [{ url: "https://api.invalid/v1/" }, "/v1"],
  [{ url: "./v1" }, "/v1"],
  [{ url: "api.invalid/v1" }, "/v1"],
  [{ url: "{origin}/v1", variables: { origin: { default: "https://api.invalid/a" } } }, "/a/v1"],
  [{ url: "{s}://{host}/{v}", variables: { v: { default: "v1", enum: ["v2", "v1"] } } }, "/v2"],
  [{ url: "/t/{tenant}", variables: { tenant: { default: "demo" } } }, "/t/acme"],
])("the server %j gives the base path %s, which a request may leave out", (server, base) => {
  const { match, operations } = open({ servers: [server], paths: paths("/orders") });
  expect(match("GET", `${base}/orders`)).toBe(operations[0]);
  expect(match("GET", "/orders")).toBe(operations[0]);
  expect(match("GET", "/other/orders")).toBeUndefined();
});

test("the nearest servers give the name its base path", () => {
  const item = { servers: [{ url: "/item" }], get: {}, put: { servers: [{ url: "/own" }] } };
  const contract = open({ servers: [{ url: "/root" }], paths: { "/": get, "/b": item, "x-note": get } });
  expect(contract.operations.map(({ name }) => name)).toEqual(["GET /root/", "GET /item/b", "PUT /own/b"]);
  expect(contract.match("GET", "/root")?.name).toBe("GET /root/");
  expect(contract.match("PUT", "/item/b")).toBeUndefined();
  expect(open({ basePath: "/v2/", paths: paths("/a") }, "2.0").match("GET", "/v2/a")?.name).toBe("GET /v2/a");
});

test("HEAD falls back to GET, and has no body to check", () => {
  const responses = { 200: { content: { "application/json": { schema: { type: "object" } } } } };
  const contract = open({ paths: { "/a": { get: { responses } }, "/b": { get: {}, head: {} } } });
  expect(contract.match("HEAD", "/b")?.name).toBe("HEAD /b");
  expect(contract.check("HEAD", "/a", json(null, { body: undefined }))).toEqual([]);
  expect(brief(contract.check("PUT", "/a", json({})))).toEqual(["status undeclared-operation"]);
});

test("3.2 methods, path item references and security schemes are listed", () => {
  const item = { query: { security: [] }, additionalOperations: { COPY: { security: [{ a: [], b: [] }, { a: [] }] } } };
  const document = {
    security: [{ key: [] }],
    paths: { "/a": { $ref: "#/components/pathItems/A", get: {} } },
    components: { pathItems: { A: item } },
  };
  const listed = open(document, "3.2.0").operations.map(({ name, schemes }) => `${name} ${schemes}`);
  expect(listed).toEqual(["QUERY /a ", "COPY /a a,b", "GET /a key"]);
});

test("two templates of one shape are reported once one is used", () => {
  const contract = open({ paths: paths("/a/{id}", "/a/{name}") });
  expect(contract.unchecked()).toEqual([]);
  contract.match("GET", "/a/1");
  expect(contract.unchecked()).toEqual([expect.stringContaining("GET /a/{name} cannot be told")]);
});
