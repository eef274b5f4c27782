import { expect, test } from "vitest";
import { api, changes, integer, json, object, query, ref, sending, text, withOperation } from "./contracts.ts";

const fields = (names) => object(Object.fromEntries(names.split(" ").map((name) => [name, text])));
const compared = (old, now, schemas) => changes(sending(old, schemas), sending(now, schemas));
const renames = (found) => found.flatMap(({ at, replacement }) => (replacement ? `${at} ${replacement.place}` : []));
const said = (description) => ({ ...text, description });

test.each([
  "userEmail email_address",
  "tracking tracking_number",
  "customer_id customer",
  "total totalAmount",
  "first-name FirstName",
  "surname last_name",
  "zip postalCode",
  "qty quantity",
  "phone phone_number",
  "name full_name",
  "is_active active",
  "created createdAt",
  "customerID customer_id",
  "größe Größe",
])("%s is a rename", (names) => {
  const [old, now] = names.split(" ");
  const found = compared(fields(old), fields(now));
  expect(found.map(({ rule, element, replacement }) => [rule, element.name, replacement?.name])).toEqual([
    ["property-renamed", old, now],
  ]);
});

test.each([
  "userEmail nickname",
  "status status_code",
  "nickname email_address",
  "name first_name",
  "email backup_email",
  "billing_address shipping_address",
  "created_at updated_at",
  "user_id account_id",
  "id customer_id",
  "amount tax_amount",
  "amount amount_cents",
  "timeout_ms timeout_seconds",
  "line1 line2",
  "user_name account_name",
  "email email_verified",
])("%s is none, and the change says why", (names) => {
  const [old, now] = names.split(" ");
  const found = compared(fields(old), fields(now));
  expect(renames(found)).toEqual([]);
  expect(found[0].refusal).toContain(now);
});

test.each([
  [
    "several at once",
    fields("userEmail firstName zip"),
    fields("postal_code first_name email_address"),
    ["$.userEmail $.email_address", "$.firstName $.first_name", "$.zip $.postal_code"],
  ],
  [
    "inside a list",
    object({ lines: { items: fields("qty sku") } }),
    object({ lines: { items: fields("quantity sku") } }),
    ["$.lines[*].qty $.lines[*].quantity"],
  ],
  [
    "into a new object",
    fields("street city name"),
    object({ address: fields("street city name") }),
    ["$.street $.address.street", "$.city $.address.city", "$.name $.address.name"],
  ],
  [
    "out of an object that is gone",
    object({ customer: fields("email") }),
    fields("customer_email"),
    ["$.customer.email $.customer_email"],
  ],
  [
    "into an object that stays",
    object({ zip: text, address: fields("city") }),
    object({ address: fields("city postcode") }),
    ["$.zip $.address.postcode"],
  ],
  [
    "out of an object that stays",
    object({ meta: fields("locale tag") }),
    object({ locale: text, meta: fields("tag") }),
    ["$.meta.locale $.locale"],
  ],
  [
    "into an object of its own name",
    object({ amount: integer, currency: text }),
    object({ amount: object({ value: integer, currency: text }) }),
    ["$.currency $.amount.currency", "$.amount $.amount.value"],
  ],
  [
    "with their container",
    object({ address: fields("street city zip") }),
    object({ location: fields("street city postal_code") }),
    ["$.address $.location", "$.address.zip $.location.postal_code"],
  ],
  [
    "by their description",
    object({ source: said("The card to charge.") }),
    object({ payment_method: said("The card to charge."), note: text }),
    ["$.source $.payment_method"],
  ],
  [
    "by an example, among related names",
    object({ email: { example: "a@b.example" } }),
    object({ work_email: { example: "a@b.example" } }),
    ["$.email $.work_email"],
  ],
  [
    "by a close name and the same values",
    ...["state", "status"].map((name) => object({ [name]: { enum: ["a", "b"] } })),
    ["$.state $.status"],
  ],
  [
    "not by values that their neighbours have too",
    ...["team_posts", "posts"].map((name) => object({ [name]: { enum: ["r", "w"] }, pages: { enum: ["r", "w"] } })),
    [],
  ],
  ["not into another resource", fields("body"), object({ last_update: fields("id body") }), []],
  [
    "by a unit that the description keeps",
    fields("totalCents"),
    object({ total: said("In minor units.") }),
    ["$.totalCents $.total"],
  ],
  [
    "not by a description that names no unit",
    object({ total: said("What is to pay.") }),
    object({ totalCents: said("What is to pay.") }),
    [],
  ],
  ["not into an owner", fields("id"), object({ owner: fields("id") }), []],
  [
    "not between siblings",
    object({ billing: fields("zip a"), shipping: fields("a") }),
    object({ billing: fields("a"), shipping: fields("zip a") }),
    [],
  ],
  ["not to another type", object({ userId: integer }), object({ user_id: object({}) }), []],
  [
    "not by a stock description",
    object({ colour: said("Optional field") }),
    object({ size: said("Optional field") }),
    [],
  ],
])("fields are followed %s", (_, old, now, expected) => {
  const found = compared(old, now);
  expect(renames(found)).toEqual(expected);
  if (expected.length > 0) expect(found.filter(({ rule }) => /removed|type/.test(rule))).toEqual([]);
});

test("fields of one named type are not one field", () => {
  const schemas = { User: fields("id name email") };
  expect(renames(compared(object({ author: ref("User") }), object({ reviewer: ref("User") }), schemas))).toEqual([]);
});

test.each([
  ["userEmail", "email_address contact_email", ["email_address", "contact_email"]],
  ["email", "work_email home_email", ["work_email", "home_email"]],
  ["userEmail contactEmail", "email", ["email"]],
])("%s beside %s is ambiguous", (old, now, candidates) => {
  const found = compared(fields(old), fields(now));
  expect([renames(found), found[0].candidates]).toEqual([[], candidates]);
  expect(found[0].refusal).toContain("ambiguous");
});

test("what else changed in a renamed field is told too", () => {
  const found = compared(
    object({ userId: text }),
    object({ user_id: { ...text, maxLength: 3 } }, { required: ["user_id"] }),
  );
  expect(found.map(({ rule }) => rule)).toEqual(["property-renamed", "became-required", "limit-tightened"]);
});

test("query parameters and headers are followed", () => {
  const header = (name) => ({ ...query(name), in: "header" });
  const [old, now] = [
    [query("per_page"), query("q"), header("X-Request-Id"), header("ETAG")],
    [query("pageSize"), query("search"), header("Request-ID"), header("etag")],
  ].map((parameters) => withOperation({ parameters }));
  expect(renames(changes(old, now))).toEqual([
    "query.per_page query.pageSize",
    "query.q query.search",
    "header.x-request-id header.request-id",
  ]);
});

const moves = (old, now) =>
  changes(old, now).flatMap(({ operation, rule, replacement }) =>
    rule === "operation-moved" ? `${operation} > ${replacement.basePath} ${replacement.name}` : [],
  );
const routes = (operations, more) =>
  api(
    Object.fromEntries(
      Object.entries(operations).map(([name, operation]) => [name.split(" ")[1], { [name.split(" ")[0]]: operation }]),
    ),
    more,
  );
const shaped = { summary: "Make one", requestBody: json(fields("sku quantity")) };

test.each([
  ["its operationId", { "put /a": { operationId: "x" } }, { "patch /b": { operationId: "x" } }, ["PUT /a >  PATCH /b"]],
  [
    "its path without the version",
    { "get /v1/line-items/{id}": {} },
    { "get /v2/line_items/{key}": {}, "get /v2/lines": {} },
    ["GET /v1/line-items/{id} >  GET /v2/line_items/{key}"],
  ],
  [
    "its shape and summary",
    { "post /orders": shaped },
    { "post /purchases": shaped },
    ["POST /orders >  POST /purchases"],
  ],
  ["nothing, when two fit", { "get /v1/a": {} }, { "get /v2/a": {}, "get /v3/a": {} }, []],
  ["nothing, when only the method is shared", { "get /cats": {} }, { "get /dogs": {} }, []],
])("an operation is followed by %s", (_, old, now, expected) => {
  expect(moves(routes(old), routes(now))).toEqual(expected);
});

test("a new base path moves an operation, and a new host does not", () => {
  const at = (url) => routes({ "get /a": {} }, { servers: [{ url }] });
  expect(moves(at("https://a.example/v1"), at("https://a.example/v2"))).toEqual(["GET /a > /v2 GET /a"]);
  expect(changes(at("https://a.example/v1"), at("https://b.example/v1"))).toEqual([]);
});
