import { members, type Node, textField } from "./node.ts";

const DATA = new Set(["example", "examples", "default", "enum", "const"]);
const MAPS_OF_NAMES = new Set(["properties", "patternProperties", "$defs", "definitions", "schemas", "responses"]);

export const resolveUri = (reference: string, base: string): string | undefined =>
  URL.canParse(reference, base) ? new URL(reference, base).href : undefined;

/** The URI that references at this node are relative to: its file's, as changed by each `$id` on the way down. */
export function baseUriOf(node: Node): string {
  const outer = node.parent ? baseUriOf(node.parent) : `contract:/${encodeURI(node.file)}`;
  const id = textField(node, "$id");
  return id === undefined ? outer : (resolveUri(id.replace(/#$/, ""), outer) ?? outer);
}

export const isUnderId = (node: Node | undefined): boolean =>
  node !== undefined && (textField(node, "$id") !== undefined || isUnderId(node.parent));

/** The schemas that name themselves with `$id`, `$anchor` or `$dynamicAnchor`. */
export class Identifiers {
  readonly byUri = new Map<string, Node>();
  readonly dynamicAnchors: string[] = [];

  constructor(roots: Node[]) {
    for (const root of roots) this.#collect(root);
  }

  #collect(node: Node): void {
    if (typeof node.value !== "object") return;
    if (textField(node, "$id") !== undefined) this.byUri.set(baseUriOf(node), node);
    for (const keyword of ["$anchor", "$dynamicAnchor"]) {
      const anchor = textField(node, keyword);
      if (anchor === undefined) continue;
      this.byUri.set(`${baseUriOf(node)}#${anchor}`, node);
      if (keyword === "$dynamicAnchor") this.dynamicAnchors.push(anchor);
    }
    const holdsNames = MAPS_OF_NAMES.has(String(node.key));
    for (const member of members(node)) if (holdsNames || !DATA.has(String(member.key))) this.#collect(member);
  }
}
