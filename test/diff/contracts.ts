import { diffContracts } from "../../src/contract/diff/diff.ts";

export const TODAY = "2030-06-01";
export const [text, integer] = [{ type: "string" }, { type: "integer" }];
export const object = (properties, more = {}) => ({ type: "object", properties, ...more });
export const ref = (name) => ({ $ref: `#/components/schemas/${name}` });
export const json = (schema) => ({ content: { "application/json": { schema } } });
export const query = (name, schema = text, more = {}) => ({ name, in: "query", schema, ...more });

export const api = (paths, more = {}) => ({ openapi: "3.1.0", info: { title: "t", version: "1" }, paths, ...more });
export const withOperation = (operation, more) =>
  api({ "/orders": { post: { responses: { 200: { description: "" } }, ...operation } } }, more);
export const sending = (schema, schemas) => withOperation({ requestBody: json(schema) }, { components: { schemas } });
export const receiving = (schema, schemas) =>
  withOperation({ responses: { 200: json(schema) } }, { components: { schemas } });

// Through JSON, so that no object is shared between two places, as in a file.
const source = (document) => ({ entry: "api.json", files: { "api.json": JSON.parse(JSON.stringify(document)) } });
export const changes = (old, now) => diffContracts(source(old), source(now), TODAY);
export const brief = (old, now) => changes(old, now).map(({ level, rule, at }) => `${level} ${rule} ${at}`);
