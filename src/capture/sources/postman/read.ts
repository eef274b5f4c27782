import { isObject, type JsonObject } from "../../../model/json.ts";
import type { Captured } from "../../exchange.ts";
import type { Surroundings } from "../files.ts";
import { objectOf, objectsOf, textOf } from "../loose.ts";
import { postmanRequest } from "./request.ts";
import { capturesIn, scriptsOf } from "./scripts.ts";
import { filler, variablesOf } from "./variables.ts";

interface Inherited {
  folders: string[];
  auth: JsonObject;
  variables: Map<string, string>;
}

const authOf = (holder: JsonObject, inherited: JsonObject): JsonObject =>
  isObject(holder.auth) && holder.auth.type && holder.auth.type !== "inherit" ? holder.auth : inherited;

/** A later environment overrides an earlier one, and each overrides the collection. */
export function readPostman(
  collection: JsonObject,
  environments: JsonObject[],
  surroundings: Surroundings,
): Iterable<Captured> {
  const environment = new Map(environments.flatMap(({ values }) => variablesOf(values, surroundings)));
  const captured = new Set<string>();

  function* visit(item: JsonObject, above: Inherited): Generator<Captured> {
    const name = textOf(item.name);
    const folders = item === collection ? [] : [...above.folders, name];
    const where = item === collection ? "the collection" : `"${folders.join(" / ")}"`;
    const auth = authOf(item, above.auth);
    const variables = item.variable
      ? new Map([...above.variables, ...variablesOf(item.variable, surroundings)])
      : above.variables;
    const scripts = scriptsOf(item);
    for (const { listen } of scripts)
      surroundings.note(where, `a ${listen === "test" ? "test" : "pre-request"} script was not run or carried over`);
    for (const child of objectsOf(item.item)) yield* visit(child, { folders, auth, variables });
    if (item.item || !item.request) return;

    const request = typeof item.request === "string" ? { url: item.request } : objectOf(item.request);
    if (!request.url) return surroundings.drop("without a URL");
    const lookUp = (key: string) => (captured.has(key) ? undefined : (environment.get(key) ?? variables.get(key)));
    const context = { where, fill: filler(lookUp, where, surroundings), surroundings };
    const exchange = postmanRequest(request, authOf(request, auth), context);
    if (!exchange) return surroundings.drop("not plain HTTP");
    const capture = capturesIn(scripts.map(({ listen, source }) => (listen === "test" ? source : "")).join("\n"));
    for (const key of Object.keys(capture)) captured.add(key);
    yield { ...exchange, name, tags: above.folders, capture };
  }
  return visit(collection, { folders: [], auth: {}, variables: new Map() });
}
