import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { afterEach, beforeEach, expect, test } from "vitest";
import { openContract } from "../../src/contract/contract.ts";
import { loadContract } from "../../src/contract/load.ts";
import { parseJson } from "../../src/model/json.ts";
import { brief, json } from "./support.ts";

let folder: string;
let root: string;
beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), "cutover-contract-"));
  root = join(folder, "project");
  mkdirSync(root);
  writeFileSync(join(folder, "outside.yaml"), "type: string");
});
afterEach(() => rmSync(folder, { recursive: true }));

function load(files: Record<string, string>) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), text);
  }
  return loadContract(join(root, Object.keys(files)[0] as string), root);
}

const api = (schema: string, rest = "", version = "3.0") => `openapi: ${version}
paths:
  /:
    get:
      responses:
        200:
          content:
            application/json:
              schema: ${schema}
${rest}`;

test("several files with a cycle become plain JSON that opens without them", async () => {
  const source = await load({
    "spec/api.yaml": api("{ $ref: '../my%20types/a.yaml' }"),
    "my types/a.yaml": "{ required: [id], properties: { b: { $ref: 'b.json#/B' } } }",
    "my types/b.json": '{"B": {"properties": {"a": {"$ref": "./a.yaml"}, "n": {"maximum": 1.0}}}}',
  });
  const stored = JSON.stringify(source);
  expect(Object.keys(source.files)).toEqual(["spec/api.yaml", "my types/a.yaml", "my types/b.json"]);
  expect(stored).not.toContain(folder);
  expect(JSON.parse(stored)).toStrictEqual(source);
  const faults = openContract(JSON.parse(stored)).check("GET", "/", json({ id: 1, b: { a: {}, n: 2 } }));
  expect(brief(faults)).toEqual(["body.b.a.id required", "body.b.n maximum"]);
});

test("versions and server variables without quotes keep their spelling", async () => {
  const servers = "servers: [{ url: '/v{n}', variables: { n: { default: 1.0 } } }]";
  const source = await load({ "api.yaml": api("{}", `info: { version: 1.10 }\n${servers}`) });
  expect(source.files["api.yaml"]).toMatchObject({ openapi: "3.0", info: { version: "1.10" } });
  expect(openContract(source).operations).toEqual([{ name: "GET /v1.0/", statuses: ["200"], schemes: [] }]);
  expect((await load({ "old.yaml": "swagger: 2.0" })).files["old.yaml"]).toEqual({ swagger: "2.0" });
});

test("a bound at the edge of int64 stays exact", async () => {
  const contract = openContract(await load({ "api.yaml": api("{ maximum: 9223372036854775807 }") }));
  expect(contract.check("GET", "/", json(parseJson("9223372036854775807")))).toEqual([]);
  expect(contract.check("GET", "/", json(parseJson("9223372036854775808")))).toHaveLength(1);
});

test("a $ref in data is data, and one under a property named like data is a reference", async () => {
  const data = "{ $ref: gone.yaml }";
  const properties = "{ example: { $ref: a.yaml }, x-b: { $ref: b.yaml }, $ref: { type: string } }";
  const schema = `{ example: ${data}, default: ${data}, enum: [${data}], const: ${data}, x-a: ${data}, properties: ${properties} }`;
  const source = await load({ "api.yaml": api(schema), "a.yaml": `example: ${data}`, "b.yaml": "type: string" });
  expect(Object.keys(source.files).sort()).toEqual(["a.yaml", "api.yaml", "b.yaml"]);
});

test("path items and a discriminator's mapping may be in other files", async () => {
  const schema = "{ discriminator: { propertyName: kind, mapping: { cat: ./cat.yaml } } }";
  const source = await load({
    "api.yaml": "openapi: 3.1.0\npaths: { /pets: { $ref: paths/pets.yaml } }",
    "paths/pets.yaml": `get: { responses: { default: { content: { application/json: { schema: ${schema} } } } } }`,
    "paths/cat.yaml": "required: [lives]",
  });
  expect(brief(openContract(source).check("GET", "/pets", json({ kind: "cat" })))).toEqual(["body.lives required"]);
});

test("a URL that a schema of the contract has as its $id is no remote reference", async () => {
  const schemas = "components: { schemas: { A: { $id: 'https://api.invalid/a', type: string } } }";
  const source = await load({ "api.yaml": api("{ $ref: 'https://api.invalid/a' }", schemas, "3.1.0") });
  expect(brief(openContract(source).check("GET", "/", json(1)))).toEqual(["body type"]);
});

test.each([
  ["gone.yaml", "there is no file gone.yaml"],
  ["https://api.invalid/a.yaml", "is a URL"],
  ["../outside.yaml", "outside the project"],
  ["%2e%2e/outside.yaml", "outside the project"],
  ["link.yaml", "outside the project"],
  ["/a.yaml", "absolute"],
  ["#/components/schemas/Gone", "refers to nothing"],
])("the reference %s is a mistake with a position and a mend", async (reference, message) => {
  symlinkSync(join(folder, "outside.yaml"), join(root, "link.yaml"));
  await expect(load({ "api.yaml": api(`{ $ref: '${reference}' }`) })).rejects.toMatchObject({
    code: "input",
    message: expect.stringContaining(message),
    position: { file: join(root, "api.yaml"), line: 9, column: 31 },
    mend: expect.any(String),
  });
});

test("a mistake in a second file is placed there", async () => {
  for (const text of ["type: object\ntype: array", "type: object\nitems: { $ref: '#/gone' }"]) {
    await expect(load({ "api.yaml": api("{ $ref: a.yaml }"), "a.yaml": text })).rejects.toMatchObject({
      position: { file: expect.stringMatching(/a\.yaml$/), line: 2 },
    });
  }
});

test("a dangling reference that no response needs is let be", async () => {
  const rest = "      requestBody: { $ref: '#/gone' }\ncomponents: { schemas: { Unused: { $ref: '#/gone' } } }";
  expect(openContract(await load({ "api.yaml": api("{}", rest) })).operations).toHaveLength(1);
});

test("an entry that is no contract, is missing or is outside the root is refused", async () => {
  await expect(load({ "a.yaml": "name: x" })).rejects.toThrow("not an OpenAPI contract");
  await expect(load({ "a.yaml": "openapi: 4.0.0" })).rejects.toMatchObject({ position: { line: 1, column: 10 } });
  await expect(loadContract(join(root, "gone.yaml"), root)).rejects.toThrow("no such file");
  await expect(loadContract(join(folder, "outside.yaml"), root)).rejects.toThrow("outside the project");
});
