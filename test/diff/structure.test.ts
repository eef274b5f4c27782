import { Ajv2020 } from "ajv/dist/2020.js";
import fc from "fast-check";
import { expect, test } from "vitest";
import {
  api,
  brief,
  changes,
  integer,
  json,
  object,
  query,
  receiving,
  ref,
  sending,
  text,
  withOperation,
} from "./contracts.ts";
import { guarded } from "./examples.ts";

test("a schema that refers to itself through allOf shows no change against itself, and one change once", () => {
  const tree = (more) => ({
    Node: { allOf: [ref("Node"), object({ next: ref("Node"), name: { ...text, ...more } })] },
  });
  expect(brief(sending(ref("Node"), tree()), sending(ref("Node"), tree()))).toEqual([]);
  expect(brief(sending(ref("Node"), tree()), sending(ref("Node"), tree({ maxLength: 3 })))).toEqual([
    "breaking limit-tightened $.name",
  ]);
});

test("a change is found from every entry into a cycle", () => {
  const ring = (type) =>
    api(Object.fromEntries(["A", "B"].map((name) => [`/${name}`, { get: { responses: { 200: json(ref(name)) } } }])), {
      components: { schemas: { A: object({ b: ref("B"), c: ref("C") }), B: object({ a: ref("A") }), C: { type } } },
    });
  const [change, ...others] = changes(ring("string"), ring("integer"));
  expect([change.sites.map(({ operation, place }) => `${operation} ${place}`), others]).toEqual([
    ["GET /A $.c", "GET /B $.a.c"],
    [],
  ]);
});

test("the order of security alternatives and the name of a scheme mean nothing", () => {
  const ways = [{ o: ["r"] }, { o: ["w"] }];
  expect(brief(guarded(ways), guarded(ways.toReversed()))).toEqual([]);
  const named = (name) =>
    withOperation(
      {},
      { security: [{ [name]: [] }], components: { securitySchemes: { [name]: { type: "http", scheme: "bearer" } } } },
    );
  expect(brief(named("jwt"), named("token"))).toEqual([]);
});

test.each([
  ["null", { ...text, nullable: true }, { anyOf: [text, { type: "null" }] }],
  ["a whole bound", { ...integer, minimum: 1 }, { ...integer, exclusiveMinimum: 0 }],
  ["a limit that limits nothing", text, { ...text, minLength: 0, description: "Text." }],
  ["bytes", { ...text, format: "byte" }, { ...text, contentEncoding: "base64" }],
  ["one value", { const: { a: 1, b: 2 } }, { enum: [{ b: 2, a: 1 }] }],
  ["a split into allOf", object({ a: text, b: text }), { allOf: [object({ a: text }), object({ b: text })] }],
  [
    "branches in another order",
    { oneOf: [object({ a: text }), object({ b: text })] },
    { oneOf: [object({ b: text }), object({ a: text })] },
  ],
  [
    "a shared field dealt out to the branches",
    object({ id: text }, { oneOf: [object({ a: text }), object({ b: text })] }),
    { oneOf: [object({ id: text, a: text }), object({ id: text, b: text })] },
  ],
])("another spelling of %s is no change", (_, old, now) => {
  for (const wrap of [sending, receiving])
    expect([brief(wrap(old), wrap(now)), brief(wrap(now), wrap(old))]).toEqual([[], []]);
});

test("a required field that became one of two choices still lets the old request in", () => {
  const fields = { id: integer, owner: text, repo: text, number: integer };
  const choice = object(fields, { oneOf: [{ required: ["id"] }, { required: ["owner", "repo", "number"] }] });
  const found = changes(sending(object({ id: integer }, { required: ["id"] })), sending(choice));
  expect(found.filter(({ level }) => level !== "info").map(({ rule }) => rule)).toEqual([]);
});

test("a renamed schema is no change, unless a discriminator sends its name", () => {
  const pets = (name, more) =>
    sending(
      { oneOf: [ref(name), ref("Dog")], ...more },
      { [name]: object({ purrs: text }), Dog: object({ barks: text }) },
    );
  const selected = { discriminator: { propertyName: "kind" } };
  expect(brief(pets("Cat"), pets("Kitten"))).toEqual([]);
  expect(brief(pets("Cat", selected), pets("Kitten", selected))).toEqual([
    "breaking alternative-removed $",
    "info alternative-added $",
  ]);
});

test("Swagger 2.0 and its translation are the same contract", () => {
  const ids = { type: "array", items: text };
  const swagger = (collectionFormat) => ({
    swagger: "2.0",
    basePath: "/v1",
    securityDefinitions: { basic: { type: "basic" } },
    security: [{ basic: [] }],
    paths: {
      "/files": {
        parameters: [{ name: "ids", in: "query", ...ids, collectionFormat }],
        post: {
          consumes: ["multipart/form-data"],
          parameters: [{ name: "file", in: "formData", type: "file", required: true }],
          responses: { 200: { schema: { ...text, "x-nullable": true }, headers: { "X-Left": integer } } },
        },
      },
    },
  });
  const form = object({ file: { ...text, format: "binary" } }, { required: ["file"] });
  const post = {
    parameters: [query("ids", ids, { explode: false })],
    requestBody: { required: true, content: { "multipart/form-data": { schema: form } } },
    responses: { 200: { ...json({ type: ["string", "null"] }), headers: { "x-left": { schema: integer } } } },
  };
  const components = { securitySchemes: { login: { type: "http", scheme: "Basic" } } };
  const translated = api({ "/v1/files": { post } }, { components, security: [{ login: [] }] });
  expect(brief(swagger("csv"), translated)).toEqual([]);
  expect(brief(swagger("multi"), translated)).toEqual(["breaking serialization-changed query.ids"]);
});

test("a change to a shared schema is told once, with every place and the gravest level first", () => {
  const shop = (values) =>
    withOperation(
      {
        requestBody: json(object({ billing: ref("Address"), shipping: ref("Address") })),
        responses: { 200: json({ items: ref("Address") }) },
      },
      { components: { schemas: { Address: object({ country: { enum: values } }) } } },
    );
  const found = changes(shop(["de", "fr"]), shop(["de"]));
  expect(found.map(({ sites }) => sites.map(({ level, place }) => `${level} ${place}`))).toEqual([
    ["breaking $.billing.country", "breaking $.shipping.country", "info $[*].country"],
  ]);
  expect(found[0].element).toEqual({ kind: "value", name: "fr", effect: "removed" });
});

test("an id stays the same whatever else changed, and no two changes share one", () => {
  const old = withOperation({ parameters: [query("a"), query("b")] });
  const [alone] = changes(old, withOperation({ parameters: [query("a"), query("b", integer)] }));
  const among = changes(
    withOperation({ parameters: [query("z"), query("a"), query("b")] }),
    withOperation({ parameters: [query("b", integer), query("a", integer)], tags: ["new"] }),
  );
  expect(among.find(({ at }) => at === "query.b").id).toBe(alone.id);
  expect(new Set(among.map(({ id }) => id)).size).toBe(4);
});

test("keys such as __proto__ and type are ordinary field names", () => {
  const odd = (type) =>
    sending(JSON.parse(`{"properties":{"__proto__":{"type":"${type}"},"type":{},"a.b":{"type":"${type}"}}}`));
  expect(changes(odd("string"), odd("boolean")).map(({ at }) => at)).toEqual(["$.__proto__", "$['a.b']"]);
});

test("whenever a validator finds a value that the change shuts out, the diff does not call it compatible", () => {
  const small = fc.integer({ min: 0, max: 2 });
  const limits = {
    type: fc.constantFrom("string", "integer", "number", "object", "array"),
    enum: fc.uniqueArray(fc.constantFrom(1, 2, "x", "yy"), { minLength: 1 }),
    ...Object.fromEntries(["minimum", "exclusiveMaximum", "maxLength", "minItems"].map((keyword) => [keyword, small])),
    required: fc.constantFrom(["a"], ["b"]),
  };
  const leaf = fc.oneof(
    ...Object.entries(limits).map(([keyword, value]) => value.map((each) => ({ [keyword]: each }))),
  );
  const holders = [
    ...["items", "contains", "not", "additionalProperties"].map((keyword) => (inner) => ({ [keyword]: inner })),
    ...["allOf", "anyOf", "prefixItems"].map((keyword) => (inner) => ({ [keyword]: [inner, { maxLength: 1 }] })),
    (inner) => ({ properties: { a: inner } }),
    (inner) => ({ if: inner, else: { minimum: 2 } }),
    (inner) => ({ dependentSchemas: { a: inner } }),
  ];
  const values = [0, 1, 2, 1.5, "", "x", "yy"].flatMap((value) => [value, [value], { a: value }, { b: value }]);
  const ajv = new Ajv2020({ strict: false, validateSchema: false });
  let shutOut = 0;
  const holds = fc.property(
    leaf,
    leaf,
    fc.array(fc.constantFrom(...holders), { maxLength: 2 }),
    (one, other, wraps) => {
      const [old, now] = [one, other].map((schema) => wraps.reduce((inner, wrap) => wrap(inner), schema));
      if (!values.some((value) => ajv.validate(old, value) && !ajv.validate(now, value))) return;
      shutOut++;
      expect(changes(sending(old), sending(now))[0].level).not.toBe("info");
      expect(changes(receiving(now), receiving(old))[0].level).not.toBe("info");
    },
  );
  fc.assert(holds, { seed: 8, numRuns: 400 });
  expect(shutOut).toBeGreaterThan(100);
});

test("where every schema leads to every other, each change is told, with a bounded list of places", () => {
  const size = 600;
  const web = (type) => {
    const numbers = Array.from({ length: size }, (_, index) => index);
    const schemaOf = (index) =>
      object({ id: { type }, next: ref((index + 1) % size), far: ref((index * 7 + 3) % size) });
    const paths = numbers.slice(0, 10).map((index) => [`/${index}`, { get: { responses: { 200: json(ref(index)) } } }]);
    return api(Object.fromEntries(paths), { components: { schemas: { ...numbers.map(schemaOf) } } });
  };
  const found = changes(web("string"), web("integer"));
  expect(found).toHaveLength(size);
  expect(found.flatMap(({ sites }) => sites).length).toBeLessThan(10 * size);
});
