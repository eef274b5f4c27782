import type { Operation } from "../model/contract.ts";
import { child, field, isExtension, members, type Node } from "./node.ts";
import type { References } from "./references.ts";
import { type BasePaths, serverBasePaths, swaggerBasePaths } from "./servers.ts";
import { METHODS } from "./structure.ts";

export interface DeclaredOperation {
  summary: Operation;
  /** In upper case. */
  method: string;
  /** The key under `paths`. */
  template: string;
  basePaths: BasePaths;
  node: Node;
  /** The list that its path gives to all of its operations. */
  sharedParameters: Node | undefined;
  /** Each under its status as a key; they may still be references. */
  responses: Node[];
}

/** The fields of a map that may be a reference. Those beside a `$ref` win over those behind it. */
export function fieldsOf(node: Node, references: References): Map<string, Node> {
  references.follow(node);
  const fields = references.chain(node).reverse().flatMap(members);
  return new Map(fields.filter((each) => each.key !== "$ref" && !isExtension(each)).map((f) => [String(f.key), f]));
}

export const operationsIn = (pathItem: Map<string, Node>): Node[] =>
  [...pathItem].flatMap(([key, node]) => {
    if (key === "additionalOperations") return members(node);
    return METHODS.includes(key) ? [node] : [];
  });

function schemesOf(operation: Node, root: Node): string[] {
  const security = child(Array.isArray(field(operation, "security")) ? operation : root, "security");
  return [...new Set(members(security).flatMap((option) => members(option).map(({ key }) => String(key))))];
}

export function listOperations(references: References): DeclaredOperation[] {
  const { root, version } = references;
  const rootPaths = version === "2.0" ? swaggerBasePaths(root) : serverBasePaths(child(root, "servers"));
  const orElse = (servers: Node | undefined, outer: BasePaths) =>
    servers && members(servers).length > 0 ? serverBasePaths(servers) : outer;

  return [...fieldsOf(child(root, "paths"), references)].flatMap(([template, pathItem]) => {
    const fields = fieldsOf(pathItem, references);
    const itemPaths = orElse(fields.get("servers"), rootPaths);
    const sharedParameters = fields.get("parameters");
    return operationsIn(fields).map((declared) => {
      const method = String(declared.key).toUpperCase();
      const node = references.follow(declared);
      const basePaths = orElse(child(node, "servers"), itemPaths);
      const responses = fieldsOf(child(node, "responses"), references);
      const name = `${method} ${basePaths.listed[0]}${template}`;
      const summary = { name, statuses: [...responses.keys()], schemes: schemesOf(node, root) };
      return { summary, method, template, basePaths, node, sharedParameters, responses: [...responses.values()] };
    });
  });
}
