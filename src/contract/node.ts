import { CutoverError } from "../model/errors.ts";
import { isObject, own } from "../model/json.ts";
import type { Path } from "../model/place.ts";

/** A value of a contract that knows where it stands. */
export interface Node {
  value: unknown;
  file: string;
  parent?: Node;
  key?: string | number;
}

export function field({ value }: Node, key: string | number): unknown {
  if (Array.isArray(value)) return /^\d+$/.test(String(key)) ? value[Number(key)] : undefined;
  return isObject(value) ? own(value, String(key)) : undefined;
}

export function textField(node: Node, key: string): string | undefined {
  const value = field(node, key);
  return typeof value === "string" ? value : undefined;
}

/** The node under these keys. Its value is undefined if there is none. */
export const child = (node: Node, ...keys: Path): Node =>
  keys.reduce<Node>((parent, key) => ({ value: field(parent, key), file: parent.file, parent, key }), node);

/** The items of a list, or the values of a map. */
export function members(node: Node): Node[] {
  const { value, file } = node;
  if (Array.isArray(value)) return value.map((item, key) => ({ value: item, file, parent: node, key }));
  return isObject(value) ? Object.keys(value).map((key) => ({ value: value[key], file, parent: node, key })) : [];
}

export const isExtension = ({ key }: Node): boolean => String(key).startsWith("x-");

export const pathOf = ({ parent, key }: Node): Path => (parent && key !== undefined ? [...pathOf(parent), key] : []);

/** As a `$ref` would spell it: `api.yaml#/components/schemas/Order`. */
export function addressOf(node: Node): string {
  const tokens = pathOf(node).map((key) => `/${String(key).replaceAll("~", "~0").replaceAll("/", "~1")}`);
  return `${node.file}#${tokens.join("")}`;
}

/** A mistake that shows once a contract is open, when its text and so its lines are no longer at hand. */
export const mistakeAt = (node: Node, problem: string, mend: string): CutoverError =>
  new CutoverError("input", `${addressOf(node)} ${problem}`, { position: { file: node.file }, mend });

/** Takes a sentence on something that could not be enforced. */
export type NoteUnchecked = (sentence: string) => void;
