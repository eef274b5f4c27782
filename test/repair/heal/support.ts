import { readFileSync } from "node:fs";
import { join } from "node:path";
import { builtInGraders } from "../../../graders/index.ts";
import { healWith } from "../../../src/repair/heal/heal.ts";
import { folder } from "../../support/cli.ts";
import { serve } from "../../support/servers.ts";

export const text = { type: "string" };
export const number = { type: "integer" };
/** A name that ends in `?` is optional. */
export const object = (fields) => ({
  type: "object",
  required: Object.keys(fields).filter((name) => !name.endsWith("?")),
  properties: Object.fromEntries(Object.entries(fields).map(([name, schema]) => [name.replace("?", ""), schema])),
});
export const list = (items) => ({ type: "array", items });

/** An API is `{ "POST /users": { body, query, header, answer, operationId, handle } }`. */
export function contractOf(api, more = {}) {
  const paths = {};
  const json = (schema) => ({ content: { "application/json": { schema } } });
  for (const [name, { body, query, header, answer = {}, operationId }] of Object.entries(api)) {
    const [method, path] = name.split(" ");
    const parameters = Object.entries({ query, header }).flatMap(([part, fields = {}]) =>
      Object.entries(fields).map(([key, schema]) => ({
        ...{ name: key.replace("?", ""), in: part, required: !key.endsWith("?"), schema },
      })),
    );
    const responses = { "2XX": { description: "Done", ...json(answer) }, "4XX": { description: "No", ...json({}) } };
    paths[path] = {
      ...paths[path],
      [method.toLowerCase()]: { operationId, parameters, requestBody: body && json(body), responses },
    };
  }
  return { openapi: "3.0.3", info: { title: "Shop", version: "1" }, paths, ...more };
}

function fits(value, schema) {
  if (schema.oneOf) return schema.oneOf.some((option) => fits(value, option));
  if (schema.enum) return schema.enum.includes(value);
  if (schema.type === "array") return Array.isArray(value) && value.every((each) => fits(each, schema.items));
  if (schema.type !== "object") return typeof value === (schema.type === "integer" ? "number" : "string");
  const isKnown = ([name, member]) => schema.properties[name] && fits(member, schema.properties[name]);
  return schema.required.every((name) => value?.[name] !== undefined) && Object.entries(value).every(isKnown);
}

/** Serves an API strictly: 404 for another path, and 400 for a name that is missing or unknown. */
export const service =
  (api, base = "") =>
  (request) => {
    const query = Object.fromEntries(new URLSearchParams(request.url.split("?")[1]));
    const isFor = ([name]) =>
      new RegExp(`^${name.replace(" ", ` ${base}`).replace(/\{\w+\}/g, "[^/]+")}$`).test(
        `${request.method} ${request.path}`,
      );
    const operation = Object.entries(api).find(isFor)?.[1];
    if (!operation) return { status: 404, body: { error: "no route" } };
    const isForm = request.headers["content-type"]?.includes("urlencoded");
    const body = isForm ? Object.fromEntries(new URLSearchParams(request.text)) : request.text && request.json();
    const asTexts = (fields = {}) => object(Object.fromEntries(Object.keys(fields).map((name) => [name, text])));
    const isValid =
      (!operation.body || fits(body, operation.body)) &&
      fits(query, asTexts(operation.query)) &&
      asTexts(operation.header).required.every((name) => request.headers[name.toLowerCase()]);
    if (!isValid) return { status: 400, body: { error: "invalid" } };
    return (
      operation.handle?.({ ...request, body, query }) ?? {
        status: request.method === "POST" ? 201 : 200,
        body: body || {},
      }
    );
  };

/** A fixture whose candidate serves `api`, with `cases` as its file `cases.yaml`. */
export async function fixtureFor(api, cases, { files, contract, base, ...settings } = {}) {
  const server = await serve(service(api, base));
  const candidate = { url: server.url, contract: "new.yaml" };
  const fixture = { revision: "r1", candidate, stateless: true, cases: ["cases.yaml"], ...settings };
  const path = folder({
    "fixture.yaml": fixture,
    "new.yaml": contractOf(api, contract),
    ...(cases && { "cases.yaml": cases }),
    ...files,
  });
  return { path, server, read: (name) => readFileSync(join(path, name), "utf8") };
}

export async function healed(api, cases, settings = {}, options = {}) {
  const made = await fixtureFor(api, cases, settings);
  const result = await healWith(builtInGraders, { cwd: made.path, ...options });
  return {
    ...made,
    ...result,
    ids: result.healed.map((each) => each.case),
    codes: Object.fromEntries(result.refused.map((each) => [each.case, each.code])),
  };
}

export const USERS = { "POST /users": { body: object({ email_address: text, "age?": number }) } };
export const created = { expect: { status: 201 } };
export const ok = { expect: { status: 200 } };
