import { fromPairs } from "../../../compare/body/repeated.ts";
import type { DeclaredOperation } from "../../../contract/operations.ts";
import type { Step } from "../../../model/case.ts";
import { isObject, type Json, type JsonObject } from "../../../model/json.ts";
import { formatPlace, type Path, parsePlace } from "../../../model/place.ts";
import { isSecretName } from "../../../redact/patterns.ts";
import type { Refusal } from "../types.ts";
import type { Rename } from "./differences.ts";
import { FieldSearch } from "./fields.ts";
import { type Parts, partsOf } from "./parts.ts";
import { findRoute, type PathMove, type Routing } from "./route.ts";
import type { Terms } from "./terms.ts";

/** HTTP's own headers, which a contract does not declare. */
const STANDARD =
  /^(accept(-(charset|encoding|language))?|content-(type|encoding|language)|if-.*|user-agent|host|origin|referer|cache-control|pragma|range|sec-.*)$/;

export interface Context extends Routing {
  /** The headers and query parameters that the fixture's identities send, in lower case. */
  credentials: ReadonlySet<string>;
}

/** How one step differs from a contract. */
export interface Drift {
  operation?: DeclaredOperation;
  move?: PathMove;
  renames: Rename[];
  /** By variable: the renames along the place that fills it. */
  captures: Map<string, Rename[]>;
  /** The fields that went where no edit takes them, from place to place. */
  relocated?: Record<string, string>;
  doubts: Refusal[];
  misfits?: string[];
}

/** A value that holds nothing but the place, so that a capture is searched as a body is. */
const holding = ([key, ...rest]: Path): Json =>
  key === undefined ? null : typeof key === "number" ? [holding(rest)] : fromPairs([[key, holding(rest)]]);

function searchRequest(parts: Parts, operation: DeclaredOperation, terms: Terms, search: FieldSearch): void {
  const { query, header, body, encoding } = parts;
  const inQuery = terms.parameters(operation, "query");
  // The members of a parameter that is an object go as parameters of their own, or as `name[member]`.
  const members = new Set([...inQuery.values()].flatMap(({ schema }) => [...schema.properties().keys()]));
  const isMember = (name: string): boolean => members.has(name) || inQuery.has(name.replace(/\[.*/, ""));
  const kept = (values: JsonObject, keeps: (name: string) => boolean): JsonObject =>
    Object.fromEntries(Object.entries(values).filter(([name]) => keeps(name)));
  search.inObject(
    kept(query, (name) => inQuery.has(name) || !isMember(name)),
    inQuery,
    ["query"],
    ["query"],
  );

  const inHeaders = [...terms.parameters(operation, "header")].filter(([name]) => !STANDARD.test(name.toLowerCase()));
  const spelled = new Map(inHeaders.map(([name]) => [name.toLowerCase(), name]));
  const sent = Object.entries(kept(header, (name) => !STANDARD.test(name)));
  const respelled = Object.fromEntries(sent.map(([name, value]) => [spelled.get(name) ?? name, value]));
  search.inObject(respelled, new Map(inHeaders), ["header"], ["header"]);

  const inForm = terms.parameters(operation, "formData");
  if (inForm.size > 0 && isObject(body)) search.inObject(body, inForm, ["body"], ["body"]);
  else if (body !== undefined) search.inValue(body, terms.body(operation, encoding), ["body"], ["body"]);
}

function isCredential([part, key]: Path, { terms, history, credentials }: Context): boolean {
  const name = String(key).toLowerCase();
  const inSchemes = [terms, history?.earlier].some((each) => each?.credentials.includes(name));
  return part !== "body" && (inSchemes || credentials.has(name) || isSecretName(String(key)));
}

/** `origin` is the request as the case has it, where the step holds what a mapping made of that. */
export function driftOf({ request, capture = {}, expect }: Step, context: Context, origin = request): Drift {
  const { terms, history } = context;
  const { operation, move, doubt } = findRoute(request, context);
  if (!operation) return { renames: [], captures: new Map(), doubts: doubt ? [doubt] : [] };
  const earlier = history?.earlier.find(origin.method, origin.path);
  const parts = partsOf(request);
  const resource = operation.template.split("/").findLast((segment) => !segment.includes("{")) ?? "";
  const searchIn = (direction: "request" | "response"): FieldSearch =>
    new FieldSearch({
      ...{ direction, resource, isText: direction === "request" && parts.encoding === "form" },
      fateOf: (path) => earlier && history?.of(earlier, direction, path),
    });

  const search = searchIn("request");
  searchRequest(parts, operation, terms, search);
  const { doubts, relocated, misfits } = search.found;
  const renames = search.found.renames.filter(({ from, to }) => {
    if (!isCredential(from, context) && !isCredential(to, context)) return true;
    const reason = `${formatPlace(from)} may have become ${formatPlace(to)}, but it says who the caller is, and heal never changes an identity.`;
    doubts.unshift({ code: "identity", reason });
    return false;
  });

  const captures = new Map<string, Rename[]>();
  for (const [variable, text] of Object.entries(capture)) {
    const [part, ...place] = parsePlace(text) as Path;
    const inAnswer = searchIn("response");
    if (part === "body") inAnswer.inValue(holding(place), terms.answer(operation, expect?.status), [part], [part]);
    if (inAnswer.found.renames.length > 0) captures.set(variable, inAnswer.found.renames);
    doubts.push(...inAnswer.found.doubts);
  }
  return { operation, move, renames, captures, relocated, doubts, misfits };
}
