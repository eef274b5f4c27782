import { isObject, type Json } from "../model/json.ts";
import { mayNameSecret } from "./mask.ts";

interface Reference {
  name: string;
  /** The keys that lead to it, joined with dots. */
  place: string;
  hasDefault: boolean;
  /** It is the first thing in its text. */
  leads: boolean;
}

/** These are digested as written, so their values are needed only to send. */
const ONLY_FOR_SENDING =
  /^(identities|provenance)\.|^(legacy|control)\.(url|command|env|reset)|^candidate\.(url|reset)/;

/** The environment variables that a fixture, as written, reads. */
export function referencesIn(value: Json, place = ""): Reference[] {
  if (Array.isArray(value) || isObject(value))
    return Object.entries(value).flatMap(([key, each]) => referencesIn(each, place ? `${place}.${key}` : key));
  return [...String(value).matchAll(/(?<!\$)\$\{(\w+)(:-[^}]*)?\}/g)].map(({ 1: name = "", 2: fallback, index }) => ({
    name,
    place,
    hasDefault: fallback !== undefined,
    leads: index === 0,
  }));
}

/** The variables that hold a credential, by their name or by where the fixture puts them. */
export function secretVariables(written: Json): Set<string> {
  const holdsSecret = ({ name, place }: Reference): boolean =>
    mayNameSecret(name) ||
    mayNameSecret(place.split(".").at(-1) as string) ||
    (place.startsWith("identities.") && place.includes(".cookies."));
  return new Set(
    referencesIn(written)
      .filter(holdsSecret)
      .map(({ name }) => name),
  );
}

/** Values for the unset variables on which no digest depends. */
export function standIns(written: Json, environment: NodeJS.ProcessEnv): Record<string, string> {
  const references = referencesIn(written);
  const secrets = secretVariables(written);
  const isDispensable = ({ name }: Reference): boolean =>
    secrets.has(name) || references.every((each) => each.name !== name || ONLY_FOR_SENDING.test(each.place));
  const standIn = ({ place, leads }: Reference): string =>
    place.endsWith(".url") ? (leads ? "http://unset.invalid" : "1") : "unset-stand-in";
  const unset = references.filter(({ name, hasDefault }) => !environment[name] && !hasDefault).filter(isDispensable);
  // A variable that a URL reads needs a URL's form, wherever else it stands.
  unset.sort((left, right) => Number(left.place.endsWith(".url")) - Number(right.place.endsWith(".url")));
  return Object.fromEntries(unset.map((reference) => [reference.name, standIn(reference)]));
}
