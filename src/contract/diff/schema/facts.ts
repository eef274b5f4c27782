import { type Json, typeName } from "../../../model/json.ts";
import { members, type Node } from "../../node.ts";
import { canonical } from "../finding.ts";
import { isAssertion } from "./keywords.ts";
import type { Union, View } from "./view.ts";

/** What a view's keywords come to, however they are spelt. A missing set allows everything. */
export interface Facts {
  /** Without null. */
  types: string[] | undefined;
  nullable: boolean;
  /** By their canonical text. */
  values: Map<string, Node> | undefined;
  required: Map<string, Node>;
  /** The unions that say more than a list of types or values would. */
  unions: Union[];
}

export const coversType = (types: string[] | undefined, type: string): boolean =>
  !types || types.includes(type) || (type === "integer" && types.includes("number"));

export const sharedTypes = (one: string[], other: string[]): string[] => [
  ...new Set([...one.filter((type) => coversType(other, type)), ...other.filter((type) => coversType(one, type))]),
];

const typeOfValue = ({ value }: Node): string => (Number.isInteger(value) ? "integer" : typeName(value as Json));
const typeList = ({ value }: Node): string[] => [value].flat().map((type) => String(type).replace("file", "string"));
const valueLists = (view: View): Node[][] => [
  ...view.all("enum").map(members),
  ...view.all("const").map((one) => [one]),
];
const assertsOnly = (view: View, keywords: string[]): boolean =>
  [...view.keywords].every((keyword) => keywords.includes(keyword) || !isAssertion(keyword));

function impliedTypes(view: View, values: Facts["values"]): string[] | undefined {
  if (values) return [...new Set([...values.values()].map(typeOfValue))];
  if (view.find("properties")) return ["object"];
  return view.find("items") || view.find("prefixItems") ? ["array"] : undefined;
}

function work(view: View): Facts {
  const [types, lists, unions] = [view.all("type").map(typeList), valueLists(view), [] as Union[]];
  for (const union of view.unions) {
    const branches = union.branches.map((branch) => view.of([branch]));
    if (branches.every((branch) => valueLists(branch).length === 1 && assertsOnly(branch, ["type", "enum", "const"]))) {
      lists.push(branches.flatMap(valueLists).flat());
    } else if (branches.every((branch) => branch.find("type") && assertsOnly(branch, ["type"]))) {
      const listed = branches.flatMap((branch) => branch.all("type").flatMap(typeList));
      // A whole number fits both, which `oneOf` refuses.
      const overlaps = union.node.key === "oneOf" && listed.includes("integer") && listed.includes("number");
      if (overlaps) unions.push(union);
      else types.push(listed);
    } else unions.push(union);
  }
  const maps = lists.map((list) => new Map(list.map((node) => [canonical(node.value), node])));
  const values = maps[0] && new Map([...maps[0]].filter(([key]) => maps.every((map) => map.has(key))));
  const allowed = types.length > 0 ? types.reduce(sharedTypes) : impliedTypes(view, values);
  const required = view.all("required").flatMap((list) => (Array.isArray(list.value) ? members(list) : []));
  return {
    types: allowed && [...new Set(allowed)].filter((type) => type !== "null").sort(),
    nullable: view.is("nullable") || view.is("x-nullable") || view.hasNullBranch || !!allowed?.includes("null"),
    values,
    required: new Map(required.map((node) => [String(node.value), node])),
    unions,
  };
}

const known = new WeakMap<View, Facts>();

export function factsOf(view: View): Facts {
  if (!known.has(view)) known.set(view, work(view));
  return known.get(view) as Facts;
}

export const isOnly = (view: View, type: string): boolean => factsOf(view).types?.join() === type;

export const isScalarView = (view: View): boolean =>
  factsOf(view).types?.every((type) => type !== "object" && type !== "array") ?? false;

/** Whether it refuses the fields that it does not declare. */
export const isClosed = (view: View): boolean =>
  [...view.all("additionalProperties"), ...view.all("unevaluatedProperties")].some(({ value }) => value === false);
