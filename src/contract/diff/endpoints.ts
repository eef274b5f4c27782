import { child, field, isExtension, members, type Node, textField } from "../node.ts";
import { fieldsOf, listOperations, operationsIn } from "../operations.ts";
import type { References } from "../references.ts";
import type { Site } from "./finding.ts";
import type { Lookup } from "./lifecycle.ts";

/** An operation, a webhook or a callback. */
export interface Endpoint {
  method: string;
  /** The key under `paths`, or `webhook:NAME`, or `callback:NAME`. */
  template: string;
  /** Undefined where the contract names no server. */
  basePaths: string[] | undefined;
  node: Node;
  /** Those of its path first, so that its own replace them. */
  parameters: Node[];
  references: References;
  reversed?: true;
}

export const lookUpIn =
  (node: Node): Lookup =>
  (keyword) =>
    field(node, keyword) === undefined ? undefined : child(node, keyword);

/** What a reference leads to. One that leads nowhere stands for itself. */
export const resolved = (node: Node, references: References): Node => references.chain(node).at(-1) ?? node;

export const nameOf = ({ method, template }: Endpoint): string => `${method} ${template}`;

export function siteOf(endpoint: Endpoint): Site {
  const operationId = textField(endpoint.node, "operationId");
  return {
    operation: nameOf(endpoint),
    ...(operationId && { operationId }),
    basePath: endpoint.basePaths?.[0] ?? "",
    direction: "operation",
    place: "",
    ...(endpoint.reversed && { reversed: true }),
  };
}

const parametersOf = (shared: Node | undefined, operation: Node): Node[] => [
  ...(shared ? members(shared) : []),
  ...members(child(operation, "parameters")),
];

export function listEndpoints(references: References): Endpoint[] {
  const { root } = references;
  const namesServers = ["servers", "basePath", "host"].some((key) => String(field(root, key) ?? "") !== "");
  return listOperations(references).map(({ method, template, basePaths, node, sharedParameters }) => ({
    method,
    template,
    basePaths: namesServers || basePaths.listed[0] ? basePaths.listed : undefined,
    node,
    parameters: parametersOf(sharedParameters, node),
    references,
  }));
}

function reversedIn(pathItem: Node, template: string, references: References): Endpoint[] {
  const fields = fieldsOf(resolved(pathItem, references), references);
  return operationsIn(fields).map((node) => ({
    method: String(node.key).toUpperCase(),
    template,
    basePaths: undefined,
    node,
    parameters: parametersOf(fields.get("parameters"), node),
    references,
    reversed: true,
  }));
}

export const listWebhooks = (references: References): Endpoint[] =>
  ["webhooks", "x-webhooks"]
    .flatMap((key) => members(child(references.root, key)))
    .flatMap((item) => reversedIn(item, `webhook:${item.key}`, references));

/** The name of a callback is no part of any message, so it goes by the expression for its URL. */
export const listCallbacks = ({ node, references }: Endpoint): Endpoint[] =>
  members(child(node, "callbacks"))
    .flatMap((callback) => members(resolved(callback, references)))
    .filter((item) => !isExtension(item) && item.key !== "$ref")
    .flatMap((item) => reversedIn(item, `callback:${item.key}`, references));
