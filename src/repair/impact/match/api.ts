import { type Endpoint, listEndpoints, nameOf } from "../../../contract/diff/endpoints.ts";
import { headersOf, parametersOf } from "../../../contract/diff/parameter.ts";
import { bodyOf } from "../../../contract/diff/request.ts";
import { responseContent, responsesOf } from "../../../contract/diff/responses.ts";
import { child, field, members, type Node, textField } from "../../../contract/node.ts";
import { References } from "../../../contract/references.ts";
import { closureOf } from "../../../contract/schema/shape.ts";
import type { ContractSource } from "../../../model/contract.ts";
import { ensure } from "../../../model/maps.ts";
import { ANY_MEMBER, tryParsePlace } from "../../../model/place.ts";
import { EACH } from "../flow/values.ts";
import { wordsOf } from "../names.ts";

export interface Route {
  /** As a change names it: `POST /orders`. */
  name: string;
  method: string;
  operationId?: string;
  segments: string[];
  /** The segments of each base path. */
  bases: string[][];
  endpoint: Endpoint;
}

export type Direction = "request" | "response";
/** The part (`body`, `query`, `header`), then keys and `[*]`. */
export type Place = readonly string[];

export const segmentsOf = (path: string): string[] =>
  path
    .replace(/[?#].*/, "")
    .split("/")
    .filter(Boolean);
export const isParameter = (segment: string): boolean => segment.includes("{");
export const isFailure = (status: string | undefined): boolean => status !== undefined && !/^[123]/.test(status);

export const placeFrom = (text: string): Place =>
  tryParsePlace(text)?.map((step) =>
    typeof step === "string" ? step : step === ANY_MEMBER || typeof step === "number" ? EACH : "..",
  ) ?? [];

function hostsOf({ root }: References, endpoints: Endpoint[]): string[] {
  const holders = [root, ...endpoints.flatMap(({ node }) => [node, node.parent ?? node])];
  const urls = holders.flatMap((holder) =>
    members(child(holder, "servers")).map((server) => textField(server, "url") ?? ""),
  );
  const host = textField(root, "host");
  const all = [...urls, ...(host ? [`//${host}`] : [])];
  return [...new Set(all.flatMap((url) => /^(?:[^/]*:)?\/\/([^/:]+)/.exec(url)?.[1]?.toLowerCase() ?? []))];
}

/** A contract, as far as telling which operation some code calls needs it. */
export class Api {
  readonly routes = new Map<string, Route>();
  readonly hosts: string[];
  /** The words of its title and hosts, by which its SDK is likely to be named. */
  readonly words: Set<string>;
  readonly #references: References;
  readonly #known = new Map<string, Node[]>();

  constructor(source: ContractSource) {
    this.#references = new References(source);
    const endpoints = listEndpoints(this.#references);
    this.hosts = hostsOf(this.#references, endpoints);
    const title = textField(child(this.#references.root, "info"), "title") ?? "";
    this.words = new Set([title, ...this.hosts.map((host) => host.replace(/\.\w+$/, ""))].flatMap(wordsOf));
    for (const endpoint of endpoints) {
      const { method, template, basePaths = [""], node } = endpoint;
      const [name, operationId] = [nameOf(endpoint), textField(node, "operationId")];
      this.routes.set(name, {
        name,
        method,
        operationId,
        segments: segmentsOf(template),
        bases: basePaths.map(segmentsOf),
        endpoint,
      });
    }
  }

  /** A schema with all that it takes in or may be. */
  parts(schemas: Node[]): Node[] {
    return schemas.flatMap((schema) => closureOf(schema, this.#references, ["allOf", "anyOf", "oneOf"]));
  }

  #top({ endpoint }: Route, direction: Direction, [part, name]: Place, failing: boolean): Node[] {
    const parameter = `${part}.${part === "header" ? name?.toLowerCase() : name}`;
    if (direction === "request") {
      if (part === "body") return bodyOf(endpoint)?.content.map(({ node }) => child(node, "schema")) ?? [];
      return [parametersOf(endpoint).get(parameter)?.schema ?? []].flat();
    }
    return [...responsesOf(endpoint)].flatMap(([status, response]) => {
      if (isFailure(status) !== failing) return [];
      if (part === "body") return responseContent(response, endpoint).map(({ node }) => child(node, "schema"));
      return (
        headersOf(this.#references.chain(response).at(-1) ?? response, this.#references).get(parameter)?.schema ?? []
      );
    });
  }

  /** The schemas of a place; none if the operation has no such place. `failing` asks about its error responses. */
  schemasAt(route: Route, direction: Direction, place: Place, failing = false): Node[] {
    return ensure(this.#known, `${route.name} ${direction} ${failing} ${place.join("\n")}`, () => {
      if (place.length <= (place[0] === "body" ? 1 : 2)) return this.#top(route, direction, place, failing);
      const key = place.at(-1) as string;
      return this.parts(this.schemasAt(route, direction, place.slice(0, -1), failing))
        .map((schema) =>
          key === EACH
            ? child(schema, field(schema, "items") ? "items" : "additionalProperties")
            : child(schema, "properties", key),
        )
        .filter(({ value }) => value !== undefined && value !== false);
    });
  }
}
