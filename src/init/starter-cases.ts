import type { Endpoint } from "../contract/generate/endpoints.ts";
import { exampleOf, isNumeric } from "../contract/generate/example.ts";
import { fieldsOf, valueAt } from "../contract/generate/fields.ts";
import { type Draft, harmOf, slugOf, stepsOf, unusedId, varied, writtenCase } from "../explore/draft.ts";
import { isScalar, type JsonObject } from "../model/json.ts";
import { fieldName } from "../model/place.ts";
import { isSecretName } from "../redact/patterns.ts";
import type { ProposedIdentity } from "./identities.ts";

type Starter = [suffix: string, draft: Draft, remark?: string];

function startersOf(endpoint: Endpoint, identities: ProposedIdentity[]): Starter[] {
  const as = identities.find(({ schemes }) => schemes.some((scheme) => endpoint.schemes.includes(scheme)))?.name;
  const values = exampleOf(endpoint.shape) as JsonObject;
  const all = fieldsOf(endpoint.shape, values);
  const isCredential = ({ path }: (typeof all)[number]): boolean =>
    path[0] !== "body" && path[0] !== "path" && isSecretName(fieldName(path));
  const example: Draft = { endpoint, as, class: "representative", values, setup: [] };
  const base = all.filter(isCredential).reduce((draft, { path }) => varied(draft, path, undefined), example);
  const fields = all.filter((field) => field.path[0] !== "path" && !field.shape.readOnly && !isCredential(field));
  const starters: Starter[] = [
    ["", base, endpoint.template.includes("{") ? "Put an id here that exists on both sides." : ""],
  ];

  const bounded = fields.find(({ shape }) => isNumeric(shape) && (shape.maximum ?? shape.minimum) !== undefined);
  const text = fields.find(({ shape }) => shape.type === "string" && shape.listed.length === 0);
  const [edge, value] = bounded ? [bounded, bounded.shape.maximum ?? bounded.shape.minimum] : [text, ""];
  if (edge)
    starters.push([
      `${fieldName(edge.path)}-${bounded ? "at-limit" : "empty"}`,
      varied(base, edge.path, value, "boundary"),
    ]);
  const needed = fields.find(({ required, path }) => required && isScalar(valueAt(base.values, path) ?? []));
  const broken = needed ?? bounded;
  if (broken)
    starters.push([
      `${needed ? "without" : "text-for"}-${fieldName(broken.path)}`,
      varied(base, broken.path, needed ? undefined : "text", "malformed"),
    ]);
  const listed = fields.find(({ shape }) => typeof shape.listed[0] === "string");
  if (listed) starters.push([`unlisted-${fieldName(listed.path)}`, varied(base, listed.path, "unlisted", "unknown")]);
  if (as) starters.unshift(["anonymous", { ...base, as: undefined, class: "authorization" }]);
  return starters;
}

/** Each operation's example, and what can be derived from it in the other classes. */
export function starterCases(
  endpoints: Endpoint[],
  identities: ProposedIdentity[],
): [remark: string, written: JsonObject][] {
  const starters = endpoints
    .toSorted((left, right) => harmOf(left) - harmOf(right))
    .flatMap((each) => startersOf(each, identities));
  const examples = starters.filter(([suffix]) => suffix === "").map(([, draft]) => draft);
  const slow =
    examples.find(({ endpoint }) => endpoint.statuses.some((status) => /408|50[34]/.test(status))) ?? examples[0];
  const [first] = examples;
  if (first && !starters.some(([, draft]) => draft.class === "unknown"))
    starters.unshift(["unknown-parameter", varied(first, ["query", "unlisted"], 1, "unknown")]);
  if (slow)
    starters.push([
      "slow",
      { ...slow, class: "timeout" },
      "Change this into a request that meets a slow upstream, or remove it.",
    ]);
  const ids = new Set<string>();
  return starters.map(([suffix, draft, remark = ""]) => {
    const { operationId, name } = draft.endpoint;
    const stem = [operationId ?? name, suffix]
      .map((part) => slugOf(part.replace(/([a-z])([A-Z])/g, "$1 $2")))
      .filter(Boolean)
      .join("-");
    return [remark, writtenCase(unusedId(stem || "case", ids), draft.class, stepsOf(draft, {}))];
  });
}
