import { child, field, type Node } from "../node.ts";
import type { Comparer } from "./comparer.ts";
import { compareContent, contentOf, type Media, swaggerContent } from "./content.ts";
import { type Endpoint, resolved } from "./endpoints.ts";
import { type Both, mapBoth, type Site } from "./finding.ts";
import { type Parameter, parametersOf, undeclared } from "./parameter.ts";
import { compareParameters, compareRenamed } from "./parameters.ts";
import { compareRequired } from "./schema/properties.ts";

interface Body {
  node: Node;
  isRequired: boolean;
  content: Media[];
}

/** Swagger's form fields, as the one schema that OpenAPI 3 has for them. */
function formBody(fields: Parameter[], endpoint: Endpoint): Body {
  const required = fields.filter(({ isRequired }) => isRequired).map(({ name }) => name);
  const properties = Object.fromEntries(fields.map(({ name, node }) => [name, node.value]));
  const node = { ...child(endpoint.node, "parameters"), value: { schema: { type: "object", properties, required } } };
  return { node, isRequired: required.length > 0, content: swaggerContent(node, "consumes", endpoint) };
}

export function bodyOf(endpoint: Endpoint, parameters = [...parametersOf(endpoint).values()]): Body | undefined {
  const body = parameters.findLast(({ part }) => part === "body");
  if (body) return { ...body, content: swaggerContent(body.node, "consumes", endpoint) };
  const form = parameters.filter(({ part }) => part === "formData");
  if (form.length > 0) return formBody(form, endpoint);
  if (!field(endpoint.node, "requestBody")) return undefined;
  const node = resolved(child(endpoint.node, "requestBody"), endpoint.references);
  return { node, isRequired: field(node, "required") === true, content: contentOf(node, endpoint) };
}

function compareBodies(comparer: Comparer, { old, new: now }: Both<Body | undefined>, outer: Site): void {
  const site = { ...outer, place: "$" };
  if (old && now) {
    comparer.tell(site, ...compareRequired(old.isRequired, now.isRequired, { old: old.node, new: now.node }));
    compareContent(comparer, { old: old.content, new: now.content }, site);
  } else if (old) {
    comparer.tell(site, { rule: "body-removed", text: "was removed", old: old.node, element: { effect: "removed" } });
  } else if (now) {
    const need = now.isRequired ? "required" : "optional";
    comparer.tell(site, {
      rule: `${need}-body-added`,
      text: `was added, and is ${need}`,
      new: now.node,
      element: { effect: "added" },
    });
  }
}

const namesIn = ({ template }: Endpoint): string[] =>
  [...template.matchAll(/\{([^}]*)\}/g)].map(([, name]) => `path.${name}`);

/** A path parameter is known by its position, unless an operation moved and took the same names along. */
function pairByPosition(endpoints: Both<Endpoint>): Both<string>[] {
  const names = mapBoth(endpoints, namesIn);
  const isSamePath =
    endpoints.old.template.replace(/\{[^}]*\}/g, "") === endpoints.new.template.replace(/\{[^}]*\}/g, "");
  const [gone, added] = isSamePath
    ? [names.old, names.new]
    : [names.old.filter((name) => !names.new.includes(name)), names.new.filter((name) => !names.old.includes(name))];
  return gone.length === added.length ? gone.map((old, index) => ({ old, new: added[index] as string })) : [];
}

export function compareRequests(comparer: Comparer, endpoints: Both<Endpoint>, outer: Site): void {
  const site: Site = { ...outer, direction: "request" };
  const all = mapBoth(endpoints, parametersOf);
  const bodies = mapBoth(endpoints, (endpoint, side) => bodyOf(endpoint, [...all[side].values()]));
  const rest = mapBoth(
    all,
    (some) => new Map([...some].filter(([, { part }]) => part !== "body" && part !== "formData")),
  );
  for (const places of pairByPosition(endpoints)) {
    const pair = mapBoth(places, (place, side) => all[side].get(place) ?? undeclared(place, endpoints[side]));
    rest.old.delete(places.old);
    rest.new.delete(places.new);
    compareRenamed(comparer, pair, ["it has the same position in the path"], site);
  }
  compareParameters(comparer, rest, site);
  compareBodies(comparer, bodies, site);
}
