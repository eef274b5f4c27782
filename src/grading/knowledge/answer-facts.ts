import { generalPlace, maskVolatile } from "../../compare/noise/ids.ts";
import { leaves, walk } from "../../compare/tree.ts";
import type { View } from "../../compare/view.ts";
import { isObject, isScalar, type Json, type JsonObject, type Scalar } from "../../model/json.ts";
import { fieldName, type Path } from "../../model/place.ts";
import { identifyingFields, textsIn } from "./data-facts.ts";

/** Something that an answer shows. The keys say how to know it again in another answer. */
export interface Fact {
  what: "record" | "field" | "value";
  path: Path;
  value: Json;
  keys: string[];
  /** Too common to be anyone's, though seeing it still counts as having seen it. */
  common?: boolean;
  /** A caller who has seen any of these is not newly shown it. */
  alibis?: string[];
  /** A field is withheld only from a caller who has seen what holds it. */
  holders?: string[];
}

/** Gives the legacy's id for one of the candidate's. */
export type Translate = (text: string) => string;

const spell = (fields: [string, Json][], text: Translate): string =>
  fields
    .map(([key, value]) => `${key}=${text(String(value))}`)
    .sort()
    .join();

function recordKeys(record: JsonObject, identity: [string, Scalar][], translate: Translate): string[] {
  const byIdentity = `record ${spell(identity, translate)} ${identity.length > 1 ? "" : Object.keys(record).sort()}`;
  if (identity.every(([, value]) => maskVolatile(String(value)) !== String(value))) return [byIdentity];
  // The second key finds a row whose fresh id has not been paired.
  return [
    byIdentity,
    `row ${spell(
      Object.entries(record).filter(([, value]) => isScalar(value)),
      maskVolatile,
    )}`,
  ];
}

function fieldFact(name: string, member: Json, path: Path, scopes: string[]): Fact {
  const content = isScalar(member) ? maskVolatile(String(member)) : "";
  const hasContent = member !== null && member !== "" && (isScalar(member) || Object.keys(member).length > 0);
  return {
    what: "field",
    path: [...path, name],
    value: member,
    keys: hasContent ? scopes.map((scope) => `field ${scope} ${name}=${content}`) : [],
    alibis: scopes.map((scope) => `has ${scope} ${name}`),
    holders: scopes,
  };
}

/** Calls `visit` on each fact, outermost first. Returning false skips what a record holds. */
export function eachFact(view: View, operation: string, translate: Translate, visit: (fact: Fact) => unknown): void {
  const visitValue = (value: Scalar, path: Path): void => {
    for (const { text, distinctive } of textsIn(value, fieldName(path))) {
      // Most headers are boilerplate. An address or an id inside one is not.
      const common = !distinctive || (path[0] === "header" && /[\s=;,/]/.test(text));
      visit({ what: "value", path, value, keys: [`value ${translate(text)}`], common });
    }
  };
  const owners = new Map<Json, string>();
  walk(view.body ?? null, ["body"], (value, path) => {
    if (isScalar(value)) return visitValue(value, path);
    if (!isObject(value)) return true;
    const identity = identifyingFields(value).sort(
      ([left], [right]) => left.length - right.length || (left < right ? -1 : 1),
    );
    const [first] = identity;
    // A record that has gained a field is still one that its caller has seen.
    const alibis = first ? [`seen ${spell(identity, translate)} ${Object.keys(value).slice(0, 4)}`] : [];
    if (first && visit({ what: "record", path, value, keys: recordKeys(value, identity, translate), alibis }) === false)
      return false;
    // A field is known by its place in this operation and, across operations, by the record that it belongs to.
    const owner = first ? `of ${first[0]}=${translate(String(first[1]))}` : owners.get(value);
    const scopes = [`in ${operation} ${generalPlace(path)}`, ...(owner ? [owner] : [])];
    for (const [name, member] of Object.entries(value)) {
      if (owner && isObject(member)) owners.set(member, owner);
      visit(fieldFact(name, member, path, scopes));
    }
    return true;
  });
  // A comment is no part of the tree, but whoever gets the page can read it.
  const isMarkup = view.parsed?.kind === "html" || view.parsed?.kind === "xml";
  for (const part of isMarkup ? (view.answer.body ?? "").split("<!--").slice(1) : [])
    visitValue((part.split("-->", 1)[0] as string).trim(), ["body"]);
  for (const { path, value } of leaves(view.tree.header, ["header"])) visitValue(value, path);
}
