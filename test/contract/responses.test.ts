import { expect, test } from "vitest";
import type { CheckedAnswer, Contract } from "../../src/model/contract.ts";
import { brief, json, open, responding } from "./support.ts";

const needing = (name: string) => ({ schema: { type: "object", required: [name] } });
const faults = (contract: Contract, answer: Partial<CheckedAnswer>) =>
  brief(contract.check("GET", "/", json({}, answer)));
const text = (mediaType: string, text: string) => ({ mediaType, body: { kind: "text", text } as const });
const withStatuses = (...statuses: string[]) => {
  const responses = Object.fromEntries(statuses.map((s) => [s, { content: { "application/json": needing(s) } }]));
  return open({ paths: { "/": { get: { responses } } } });
};

test("a status takes its own response, then its range, then the default", () => {
  const contract = withStatuses("default", "5XX", "200", "503");
  const found = [200, 503, 504, 418].flatMap((status) => faults(contract, { status }));
  expect(found).toEqual(["200", "503", "5XX", "default"].map((name) => `body.${name} required`));
  expect(faults(withStatuses("200"), { status: 418 })).toEqual(["status undeclared-status"]);
});

test("an operation with no responses is reported as unchecked", () => {
  const contract = withStatuses();
  expect(faults(contract, {})).toEqual([]);
  expect(contract.unchecked()).toEqual([expect.stringContaining("declares no responses")]);
});

test("a declared body must be there and well-formed, except with 204 and 304", () => {
  const contract = withStatuses("default");
  expect(faults(contract, { body: undefined })).toEqual(["body missing-body"]);
  expect(faults(contract, { body: undefined, mediaType: undefined })).toEqual(["body missing-body"]);
  expect(faults(contract, { body: { kind: "malformed" } })).toEqual(["body malformed-body"]);
  expect(faults(contract, { body: { kind: "bytes" } })).toEqual(["body malformed-body"]);
  expect([204, 304].flatMap((status) => faults(contract, { status, body: undefined }))).toEqual([]);
  expect(faults(responding({ description: "no content" }), {})).toEqual([]);
});

test("the narrowest media type wins", () => {
  const content = {
    "*/*": needing("any"),
    "application/*": needing("application"),
    "application/*+json": needing("suffix"),
    "Application/JSON; charset=utf-8": needing("exact"),
  };
  const mediaTypes = ["application/json", "application/hal+json", "application/x", "x/json"];
  const found = mediaTypes.flatMap((mediaType) => faults(responding({ content }), { mediaType }));
  expect(found).toEqual(["exact", "suffix", "application", "any"].map((name) => `body.${name} required`));
});

test("parameters choose among entries of one type", () => {
  const contract = responding({ content: { "application/json;v=1": {}, "application/json;v=2": needing("b") } });
  expect(faults(contract, { headers: { "content-type": 'application/json; v="2"' } })).toEqual(["body.b required"]);
  expect(faults(contract, { headers: { "content-type": "application/json; v=1" } })).toEqual([]);
});

test("JSON under an undeclared type is still held to the JSON schema", () => {
  expect(faults(withStatuses("200"), { mediaType: "application/problem+json" })).toEqual([
    "header.content-type undeclared-media-type",
    "body.200 required",
  ]);
});

test("Swagger takes media types from the nearest `produces`, and a file is any bytes", () => {
  const swagger = (schema: object, produces?: string[]) =>
    open(
      { produces: ["application/json"], paths: { "/": { get: { produces, responses: { 200: { schema } } } } } },
      "2.0",
    );
  expect(faults(swagger({}), text("text/plain", "a"))).toEqual(["header.content-type undeclared-media-type"]);
  expect(faults(swagger({}, ["text/plain"]), text("text/plain", "a"))).toEqual([]);
  expect(faults(swagger({ type: "file" }), {})).toEqual([]);
});

test("plain text is validated, and XML is reported as unchecked", () => {
  const schema = { type: "string", minLength: 2 };
  const contract = responding({ content: { "text/plain": { schema }, "text/xml": { schema } } });
  expect(faults(contract, text("text/plain", "a"))).toEqual(["body minLength"]);
  expect(contract.unchecked()).toEqual([]);
  expect(faults(contract, text("text/xml", "a"))).toEqual([]);
  expect(contract.unchecked()).toEqual([expect.stringContaining("GET / 200 (text/xml)")]);
  const count = responding({ content: { "text/plain": { schema: { type: "integer" } } } });
  expect(["12", "x"].map((body) => faults(count, text("text/plain", body)))).toEqual([[], ["body type"]]);
});

test("an error page does not pass for an object declared under a wildcard", () => {
  expect(faults(responding({ content: { "*/*": needing("a") } }), text("text/html", "<p>"))).toEqual(["body type"]);
});

test.each([{ itemSchema: needing("a").schema }, { schema: { items: needing("a").schema } }, needing("a")])(
  "JSON lines are checked against %j",
  (media) => {
    const contract = responding({ content: { "application/jsonl": media } }, "3.2.0");
    const body: CheckedAnswer["body"] = { kind: "json-lines", value: [{ a: 1 }, {}] };
    expect(faults(contract, { mediaType: "application/jsonl", body })).toEqual(["body.1.a required"]);
    expect(faults(contract, { mediaType: "application/jsonl", body: undefined })).toEqual([]);
  },
);

test("a required header must be there, whatever its case, unless it is Content-Type", () => {
  const contract = responding({ headers: { ETag: { required: true }, "Content-Type": { required: true }, Age: {} } });
  expect(faults(contract, {})).toEqual(["header.etag missing-header"]);
  expect(faults(contract, { headers: { etag: "" } })).toEqual([]);
});

test.each([
  [{ schema: { type: "integer", maximum: 9 } }, "007", "10", "maximum"],
  [{ schema: { type: "integer" } }, "-1", "", "type"],
  [{ schema: { type: "boolean" } }, "true", "1", "type"],
  [{ schema: { type: "string", maxLength: 2 } }, "12", ["1", "123"], "maxLength"],
  [{ schema: { type: "array", items: { type: "integer" } } }, ["1, 2", "3"], "1,x", "type"],
  [{ explode: true, schema: { properties: { a: { type: "integer" } } } }, "a=1,b=x", "a=x", "type"],
  [{ content: { "application/json": needing("a") } }, '{"a":1}', "{}", "required"],
])("the header %j takes %j and not %j", (header, good, bad, keyword) => {
  const contract = responding({ headers: { X: header } });
  expect(faults(contract, { headers: { x: good } })).toEqual([]);
  expect(contract.check("GET", "/", json({}, { headers: { x: bad } }))).toMatchObject([
    { rule: "invalid-header", path: ["header", "x"], keyword },
  ]);
});

test("a Swagger header is its own schema", () => {
  const header = { type: "array", collectionFormat: "pipes", items: { type: "integer" } };
  const contract = responding({ headers: { X: header } }, "2.0");
  expect(["1|2", "1,2"].map((x) => faults(contract, { headers: { x } }))).toEqual([[], ["header.x type"]]);
});
