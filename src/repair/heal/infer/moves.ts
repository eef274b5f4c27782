import type { Field } from "../../../contract/diff/rename/field.ts";
import { matchFields } from "../../../contract/diff/rename/fields.ts";
import { isObject, type Json, type JsonObject, own } from "../../../model/json.ts";
import type { Fate } from "./history.ts";
import { possibleTypes } from "./match-fields.ts";
import type { Declared } from "./schema.ts";

/** As deep as `diff` follows a field, and as many fields of one object. */
const MAX_DEPTH = 3;
const MAX_FIELDS = 200;

/** A field that is sent where the contract has none. Its path starts at the object that is searched. */
interface Stray extends Field {
  fate: Fate | undefined;
}

export interface Scope {
  /** The names of what holds the object, such as `users`. */
  names: string[];
  /** It has no part in this direction. */
  isHidden(field: Declared): boolean;
  /** It was already renamed or moved, or something already goes there. */
  isTaken(path: string[], side: "from" | "to"): boolean;
  fateOf(path: string[]): Fate | undefined;
  placeOf(path: string[]): string;
}

export interface NestingChanges {
  moves: { from: string[]; to: string[]; evidence: string[] }[];
  ambiguous: { from: string[]; candidates: string[] }[];
}

/** A value that became an object, or the reverse, keeps its name and is still out of place. */
function hasOtherShape(value: Json, { schema }: Declared): boolean {
  const { types, members = [] } = schema.field("");
  if (!types || !possibleTypes(value, false)) return false;
  return isObject(value) ? !types.includes("object") : types.join() === "object" && members.length > 0;
}

function unfoldSent(value: Json, path: string[], scope: Scope, above?: Fate, isInEntity = false): Stray[] {
  if (scope.isTaken(path, "from")) return [];
  const fate = scope.fateOf(path) ?? (above?.replacement ? undefined : above);
  const types = Number.isInteger(value) ? ["integer"] : possibleTypes(value, false);
  const inside = isObject(value) ? Object.entries(value) : [];
  return [
    { path, types, fate, isInEntity, members: inside.map(([name]) => name) },
    ...(path.length < MAX_DEPTH ? inside : []).flatMap(([name, member]) =>
      unfoldSent(member, [...path, name], scope, fate, Object.hasOwn(value as JsonObject, "id")),
    ),
  ];
}

function straysIn(value: JsonObject, declared: Map<string, Declared>, at: string[], scope: Scope): Stray[] {
  return Object.entries(value).flatMap(([name, member]) => {
    const [field, path] = [declared.get(name), [...at, name]];
    if (scope.isTaken(path, "from")) return [];
    if (!field || hasOtherShape(member, field))
      return unfoldSent(member, path, scope, undefined, at.length > 0 && declared.has("id"));
    const inside = isObject(member) && path.length < MAX_DEPTH && field.schema.properties(member);
    return inside && inside.size > 0 ? straysIn(member, inside, path, scope) : [];
  });
}

function vacanciesIn(value: JsonObject, declared: Map<string, Declared>, at: string[], scope: Scope): Field[] {
  if (declared.size > MAX_FIELDS) return [];
  return [...declared].flatMap(([name, field]) => {
    const [sent, path] = [own(value, name), [...at, name]];
    if (scope.isHidden(field) || scope.isTaken(path, "to")) return [];
    const isVacant = sent === undefined || hasOtherShape(sent, field);
    const held = isObject(sent) ? sent : {};
    const isOpen = (isVacant || held === sent) && path.length < MAX_DEPTH;
    return [
      ...(isVacant ? [{ ...field.schema.field(name), path, isInEntity: at.length > 0 && declared.has("id") }] : []),
      ...(isOpen ? vacanciesIn(held, field.schema.properties(held), path, scope) : []),
    ];
  });
}

/** The fields of an object that went into or out of the objects nested in it. */
export function findMoves(value: JsonObject, declared: Map<string, Declared>, scope: Scope): NestingChanges {
  const strays = straysIn(value, declared, [], scope);
  const vacancies = new Set(strays.length > 0 ? vacanciesIn(value, declared, [], scope) : []);
  const changesHolder = (from: string[], to: string[]): boolean =>
    from.length !== to.length || (from.length > 1 && from[0] !== to[0]);
  const moves: NestingChanges["moves"] = [];
  // Where two contracts tell what became of a field, their word stands.
  for (const { path, fate: { replacement } = {} } of strays) {
    const heir = replacement && [...vacancies].find((each) => scope.placeOf(each.path) === replacement.place);
    if (heir && changesHolder(path, heir.path) && vacancies.delete(heir))
      moves.push({ from: path, to: heir.path, evidence: replacement.evidence });
  }
  const untold = strays.filter(({ fate }) => !fate);
  if (![...untold, ...vacancies].some(({ path }) => path.length > 1)) return { moves, ambiguous: [] };
  const { renames, open } = matchFields<Field>(untold, [...vacancies], scope.names);
  for (const { old, new: now, evidence } of renames)
    if (changesHolder(old.path, now.path)) moves.push({ from: old.path, to: now.path, evidence });
  const ambiguous = untold.flatMap((stray) => {
    const heirs = open.filter(({ old }) => old === stray).map((match) => match.new.path);
    const isNested = heirs.length > 1 && heirs.some((path) => changesHolder(stray.path, path));
    return isNested ? [{ from: stray.path, candidates: heirs.map((path) => path.join(".")) }] : [];
  });
  return { moves, ambiguous };
}
