import { child, field, isExtension, members, type Node } from "../node.ts";
import type { Comparer } from "./comparer.ts";
import { compareContent, contentOf, type Media, swaggerContent } from "./content.ts";
import { type Endpoint, resolved } from "./endpoints.ts";
import { type Both, mapBoth, type Site, split } from "./finding.ts";
import { headersOf } from "./parameter.ts";
import { compareParameters } from "./parameters.ts";

const isSuccess = (status: string): boolean => /^[23]/.test(status);

/** By status. They may still be references. */
export const responsesOf = ({ node, references }: Endpoint): Map<string, Node> =>
  new Map(
    members(resolved(child(node, "responses"), references))
      .filter((response) => !isExtension(response))
      .map((response) => [String(response.key).replace(/xx$/i, "XX"), response]),
  );

export function responseContent(declared: Node, endpoint: Endpoint): Media[] {
  const response = resolved(declared, endpoint.references);
  if (endpoint.references.version !== "2.0") return contentOf(response, endpoint);
  return field(response, "schema") ? swaggerContent(response, "produces", endpoint) : [];
}

function compareResponse(comparer: Comparer, endpoints: Both<Endpoint>, declared: Both<Node>, site: Site): void {
  const nodes = mapBoth(declared, (node, side) => resolved(node, endpoints[side].references));
  compareParameters(
    comparer,
    mapBoth(nodes, (node, side) => headersOf(node, endpoints[side].references)),
    site,
  );
  const content = mapBoth(declared, (node, side) => responseContent(node, endpoints[side]));
  if (content.old.length > 0 && content.new.length === 0) {
    comparer.tell(
      { ...site, place: "$" },
      { rule: "body-removed", text: "was removed", ...nodes, element: { effect: "removed" } },
    );
  } else compareContent(comparer, content, site);
}

export function compareResponses(comparer: Comparer, endpoints: Both<Endpoint>, outer: Site): void {
  const responses = mapBoth(endpoints, responsesOf);
  const { gone, added, kept } = split(responses);
  const at = (status: string): Site => ({ ...outer, direction: "response", status });
  const element = (name: string, effect: "added" | "removed") => ({ kind: "other", name, effect }) as const;
  for (const [status, nodes] of kept) compareResponse(comparer, endpoints, nodes, at(status));
  for (const [status, old] of gone) {
    const range = responses.new.get(`${status[0]}XX`);
    const heirs = added.filter(([other]) => other[0] === status[0] && isSuccess(status));
    const isSpelledOut = status.endsWith("XX") && heirs.length > 0;
    const heir = range ?? (heirs.length === 1 && !isSpelledOut ? heirs[0]?.[1] : undefined);
    const isCovered = range || isSpelledOut;
    const rule = isSuccess(status) ? "success-status-removed" : "error-status-removed";
    const text = heir ? `was removed, and ${heir.key} added` : "was removed";
    if (!isCovered) comparer.tell(at(status), { rule, text, detail: "", old, element: element(status, "removed") });
    if (heir) compareResponse(comparer, endpoints, { old, new: heir }, at(status));
  }
  for (const [status, node] of added) {
    comparer.tell(at(status), {
      rule: "status-added",
      text: "was added",
      new: node,
      element: element(status, "added"),
    });
    // A client read this status by the range that covered it.
    const old = responses.old.get(`${status[0]}XX`);
    if (old) compareResponse(comparer, endpoints, { old, new: node }, at(status));
  }
}
