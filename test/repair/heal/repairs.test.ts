import { expect, it } from "vitest";
import { parse } from "yaml";
import { get, post, serve } from "../../support/servers.ts";
import { contractOf, created, healed, list, number, object, ok, service, text, USERS } from "./support.ts";

const requests = (run) => parse(run.read("cases.healed.yaml")).map(({ request }) => request);

it("renames several fields at once, at any depth and in every member of a list", async () => {
  const line = object({ product_sku: text, quantity: number });
  const body = object({ shipping_address: object({ postal_code: text }), line_items: list(line), note: text });
  const lineItems = [
    { sku: "a", qty: 1 },
    { sku: "b", qty: 2 },
  ];
  const cases = [post("order", "/orders", { shippingAddress: { zip: "10115" }, lineItems, note: "hi" }, created)];
  const run = await healed({ "POST /orders": { body } }, cases);
  expect(requests(run)[0].body).toEqual({
    shipping_address: { postal_code: "10115" },
    line_items: [
      { product_sku: "a", quantity: 1 },
      { product_sku: "b", quantity: 2 },
    ],
    note: "hi",
  });
  expect(run.healed).toMatchObject([
    {
      case: "order",
      file: "cases.healed.yaml",
      before: { grade: "fail", answers: ["400"] },
      after: { grade: "pass", answers: ["201"] },
    },
  ]);
  expect(run.healed[0].rootCause).toContain("now takes $.line_items[*].quantity in the place of $.lineItems[*].qty");
  expect(run.verdict).toBe("pass");
});

it("renames in a query, a header, a form, and a body that is written as text", async () => {
  const api = { ...USERS, "GET /users": { query: { page_size: number, "q?": text }, header: { "X-Tenant-Id": text } } };
  const sent = (id, more) => ({ id, request: { method: "POST", path: "/users", ...more }, ...created });
  const run = await healed(api, [
    {
      id: "map",
      request: { path: "/users", query: { perPage: 5 }, headers: { "X-Tenant": "a", Accept: "*/*" } },
      ...ok,
    },
    { id: "inline", request: { path: "/users?q=perPage&perPage=5", headers: { "x-tenant": "a" } }, ...ok },
    sent("form", { form: { userEmail: "a@b.example" } }),
    sent("json", {
      text: '{ "age": 3,\n  "userEmail": "userEmail" }\n',
      headers: { "content-type": "application/json" },
    }),
    sent("pairs", { text: "userEmail=a%40b", headers: { "content-type": "application/x-www-form-urlencoded" } }),
  ]);
  expect(requests(run)).toMatchObject([
    { query: { page_size: 5 }, headers: { "X-Tenant-Id": "a", Accept: "*/*" } },
    { path: "/users?q=perPage&page_size=5", headers: { "x-tenant-id": "a" } },
    { form: { email_address: "a@b.example" } },
    { text: '{ "age": 3,\n  "email_address": "userEmail" }\n' },
    { text: "email_address=a%40b" },
  ]);
  expect(run.refused).toEqual([]);
});

it.each([
  ["/v1/users/42?full=1", "GET /v2/users/{id}", "/v2/users/42?full=1"],
  ["/v1/users/alice", "GET /api/v2/users/{name}", "/api/v2/users/alice"],
  ["/user-groups/a%2Fb/members/7", "GET /user_groups/{group}/members/{id}", "/user_groups/a%2Fb/members/7"],
  ["/orders/7", "GET /shop/orders/{id}", "/shop/orders/7"],
  ["/invoices/7", "GET /bills/{id}", "/bills/7"],
])("moves %s", async (path, operation, now) => {
  const api = { [operation]: { query: { "full?": number }, operationId: "getInvoiceById" }, "GET /v2/teams/{id}": {} };
  expect(requests(await healed(api, [get("read", path, ok)]))).toEqual([{ path: now }]);
});

it.each([
  ["/v2", "/v1/users", "/v2/users"],
  ["/v2", "/users", "/v2/users"],
  ["", "/user", "/users"],
  ["", "/users", "/users"],
])("under a contract's base path, served at '%s', sends %s to %s", async (base, path, now) => {
  const contract = { servers: [{ url: "https://api.example/v2" }] };
  const run = await healed(USERS, [post("add", path, { userEmail: "a" }, created)], { contract, base });
  expect(requests(run)).toEqual([{ method: "POST", path: now, body: { email_address: "a" } }]);
});

it("takes the alternative that a value chooses", async () => {
  const card = object({ type: { enum: ["card"] }, holder_name: text });
  const bank = object({ type: { enum: ["bank"] }, holderName: text });
  const cases = ["card", "bank"].map((type) => post(type, "/pay", { type, holderName: "A" }, created));
  const run = await healed({ "POST /pay": { body: { oneOf: [bank, card] } } }, cases);
  expect(requests(run).map(({ body }) => Object.keys(body)[1])).toEqual(["holder_name", "holderName"]);
});

it("heals a flow, its capture and its last 404, and sees which cases recover with it", async () => {
  let isThere = false;
  const answered = (there, status) => () => {
    isThere = there;
    return { status, body: { user_id: "u1" } };
  };
  const api = {
    "POST /v2/users": { ...USERS["POST /users"], answer: object({ user_id: text }), handle: answered(true, 201) },
    "DELETE /v2/users/{id}": { handle: answered(false, 200) },
    "GET /v2/users/{id}": { handle: () => ({ status: isThere ? 200 : 404, body: {} }) },
    "GET /audit/{id}": {},
  };
  const steps = (version, key, id) => [
    { request: { method: "POST", path: `/${version}/users`, body: { [key]: "a" } }, capture: { user: id }, ...created },
    { request: { method: "DELETE", path: `/${version}/users/{{user}}` }, ...ok },
    { request: { path: `/${version}/users/{{user}}` }, expect: { status: 404 } },
  ];
  const later = get("audit", "/audit/{{user}}", ok);
  const run = await healed(api, [{ id: "flow", steps: steps("v1", "userEmail", "$.userId") }, later]);
  expect(parse(run.read("cases.healed.yaml"))).toEqual([
    { id: "flow", steps: steps("v2", "email_address", "$.user_id") },
    later,
  ]);
  expect(run).toMatchObject({ ids: ["flow"], recovered: ["audit"], refused: [] });
});

it("uses an earlier contract to see what a case alone cannot show", async () => {
  const described = { type: "string", description: "What the shop calls this person" };
  const old = { "POST /users": { operationId: "signUp", body: object({ handle: described }) } };
  const api = { "POST /members": { operationId: "signUp", body: object({ alias: described }) } };
  const [cases, settings] = [
    [post("add", "/users", { handle: "a" }, created)],
    { files: { "old.yaml": contractOf(old) } },
  ];
  expect((await healed(api, cases, settings)).codes).toEqual({ add: "unrelated" });
  const run = await healed(api, cases, settings, { from: "old.yaml" });
  expect(requests(run)).toEqual([{ method: "POST", path: "/members", body: { alias: "a" } }]);
});

it.each(["new.yaml", "old.yaml", undefined])(
  "heals when both sides have moved, and the legacy's contract is %s",
  async (contract) => {
    const legacy = { url: (await serve(service(USERS))).url, contract };
    const files = { "old.yaml": contractOf({ "POST /users": { body: object({ userEmail: text }) } }) };
    const cases = [post("add", "/users", { userEmail: "a" }, created), post("silent", "/users", { userEmail: "a" })];
    const run = await healed(USERS, cases, { legacy, files });
    expect(run).toMatchObject({ ids: ["add"], codes: { silent: "no-oracle" } });
    expect(run.refused[0].reason).toContain("both sides refuse it alike");
  },
);

it("heals a stale case in the legacy's terms, through a mapping", async () => {
  const api = { "POST /api/people": { body: object({ mail: text }), handle: () => ({ status: 201, body: {} }) } };
  const old = { "POST /users": { ...USERS["POST /users"], handle: () => ({ status: 201, body: {} }) } };
  const run = await healed(api, [post("add", "/users", { userEmail: "a" }, created)], {
    legacy: { url: (await serve(service(old))).url, contract: "old.yaml" },
    mapping: [{ legacy: "POST /users", candidate: "POST /api/people", request: { "$.email_address": "$.mail" } }],
    files: { "old.yaml": contractOf(old) },
  });
  expect(requests(run)).toEqual([{ method: "POST", path: "/users", body: { email_address: "a" } }]);
});

it("heals a malformed or authorization case into the refusal that it expects", async () => {
  const api = {
    "POST /v2/users": USERS["POST /users"],
    "GET /v2/admin": { handle: () => ({ status: 403, body: {} }) },
  };
  const run = await healed(api, [
    post("empty", "/v1/users", {}, { class: "malformed", expect: { status: 400 } }),
    get("denied", "/v1/admin", { class: "authorization", expect: { status: 403 } }),
  ]);
  expect(run.ids).toEqual(["empty", "denied"]);
});

it("renames the parts of a multipart body, and what an observation asks", async () => {
  const handle = ({ text: sent }) => ({
    status: /name="profile_photo"; filename="a.png"/.test(sent) ? 201 : 400,
    body: {},
  });
  const api = { "POST /photos": { handle }, "GET /photos": { query: { page_size: number } } };
  const contract = contractOf(api);
  contract.paths["/photos"].post.requestBody = {
    content: { "multipart/form-data": { schema: object({ profile_photo: text }) } },
  };
  const server = await serve((request) => (request.method === "POST" ? handle(request) : service(api)(request)));
  const upload = (part, size) => ({
    id: "upload",
    request: { method: "POST", path: "/photos", multipart: { [part]: { filename: "a.png", text: "x" } } },
    ...created,
    observe: { state: [{ request: { path: "/photos", query: { [size]: 5 } } }] },
  });
  const candidate = { url: server.url, contract: "new.yaml" };
  const run = await healed(api, [upload("profilePhoto", "perPage")], { candidate, files: { "new.yaml": contract } });
  expect(run).toMatchObject({ verdict: "pass", refused: [] });
  expect(parse(run.read("cases.healed.yaml"))).toEqual([upload("profile_photo", "page_size")]);
});
