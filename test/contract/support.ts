import { openContract } from "../../src/contract/contract.ts";
import type { CheckedAnswer, Contract, Violation } from "../../src/model/contract.ts";
import type { Json } from "../../src/model/json.ts";

export function open(document: object, version = "3.0.3"): Contract {
  const stated = version === "2.0" ? { swagger: version } : { openapi: version };
  return openContract({ entry: "api.yaml", files: { "api.yaml": { ...stated, ...document } } });
}

export const ref = (name: string) => ({ $ref: `#/components/schemas/${name}` });

export const json = (value: Json, rest: Partial<CheckedAnswer> = {}): CheckedAnswer => ({
  status: 200,
  headers: {},
  mediaType: "application/json",
  body: { kind: "json", value },
  ...rest,
});

/** A contract whose one operation, `GET /`, has this response for 200. */
export const responding = (response: object, version?: string, schemas: object = {}): Contract =>
  open({ paths: { "/": { get: { responses: { 200: response } } } }, components: { schemas } }, version);

export const withSchema = (schema: unknown, version?: string, schemas?: object): Contract =>
  responding(version === "2.0" ? { schema } : { content: { "application/json": { schema } } }, version, schemas);

export const brief = (violations: Violation[]): string[] =>
  violations.map(({ path, keyword, rule }) => `${path.join(".")} ${keyword ?? rule}`);

/** Gives the faults of a body under a schema, each as its path and keyword. */
export function checker(schema: unknown, version?: string, schemas?: object): (value: Json) => string[] {
  const contract = withSchema(schema, version, schemas);
  return (value) => brief(contract.check("GET", "/", json(value)));
}
