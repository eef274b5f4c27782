import { parseBody } from "../../compare/body/parse.ts";
import type { Comparison } from "../../compare/comparison.ts";
import { generalPlace, maskVolatile } from "../../compare/noise/ids.ts";
import { leaves, walk } from "../../compare/tree.ts";
import type { View } from "../../compare/view.ts";
import { ANONYMOUS, type Exchange, isDamagedCaller, succeeded } from "../../model/evidence.ts";
import { fingerprint } from "../../model/hash.ts";
import { isObject, isScalar, type Json, type JsonObject, type Scalar } from "../../model/json.ts";
import { fieldName, type Path } from "../../model/place.ts";
import type { Callers } from "./callers.ts";
import { distinctiveTexts, identifyingFields, wordsOf } from "./data-facts.ts";

export interface ForeignData {
  what: "record" | "field" | "value";
  path: Path;
  value: Json;
  /** The identities to which the legacy showed it. */
  shownTo: string[];
}

type Translate = (text: string) => string;

/** Something that an answer shows: it is another's if only others saw any of `keys`, and this caller none of `alibis`. */
interface Fact extends Omit<ForeignData, "shownTo"> {
  keys: string[];
  alibis?: string[];
}

function recordKeys(record: JsonObject, translate: Translate): string[] {
  const identity = identifyingFields(record);
  if (identity.length === 0) return [];
  const spell = (fields: [string, Json][], text: Translate): string =>
    fields
      .map(([key, value]) => `${key}=${text(String(value))}`)
      .sort()
      .join();
  const scalars = Object.entries(record).filter(([, value]) => isScalar(value));
  const steady = identity.some(([, value]) => maskVolatile(String(value)) === String(value));
  // The second key finds a row whose fresh id has not been paired.
  return [
    `record ${spell(identity, translate)} ${identity.length > 1 ? "" : Object.keys(record).sort()}`,
    ...(steady ? [`row ${spell(scalars, maskVolatile)}`] : []),
  ];
}

/** Calls `visit` on each fact, outermost first. Returning false skips what the fact holds. */
function eachFact(view: View, operation: string, translate: Translate, visit: (fact: Fact) => unknown): void {
  const visitValue = (value: Scalar, path: Path): void => {
    for (const text of distinctiveTexts(value, fieldName(path), path[0] === "body")) {
      if (visit({ what: "value", path, value, keys: [`value ${translate(text)}`] }) === false) return;
    }
  };
  const owners = new Map<Json, string>();
  walk(view.body ?? null, ["body"], (value, path) => {
    if (isScalar(value)) return visitValue(value, path);
    if (!isObject(value)) return true;
    const keys = recordKeys(value, translate);
    if (keys.length > 0 && visit({ what: "record", path, value, keys }) === false) return false;
    const [firstIdentifier] = identifyingFields(value).sort(
      ([left], [right]) => left.length - right.length || left.localeCompare(right),
    );
    const owner = firstIdentifier
      ? `${firstIdentifier[0]}=${translate(String(firstIdentifier[1]))}`
      : owners.get(value);
    const place = `${operation} ${generalPlace(path)}`;
    for (const [name, member] of Object.entries(value)) {
      if (owner && isObject(member)) owners.set(member, owner);
      const content = isScalar(member) ? maskVolatile(String(member)) : "";
      const hasContent = member !== null && member !== "" && (isScalar(member) || Object.keys(member).length > 0);
      const keys = hasContent
        ? [place, ...(owner ? [owner] : [])].map((scope) => `field ${scope} ${name}=${content}`)
        : [];
      const alibis = [`has ${place} ${name}`, ...(owner ? [`has ${owner} ${name}`] : [])];
      visit({ what: "field", path: [...path, name], value: member, keys, alibis });
    }
    return true;
  });
  for (const { path, value } of leaves(view.tree.header, ["header"])) visitValue(value, path);
}

/** Which callers the legacy showed each record, field and distinctive value. */
export class ShownData {
  readonly #callers: Callers;
  readonly #shownTo = new Map<number, bigint>();
  readonly #sentBy = new Map<number, bigint>();

  constructor(callers: Callers) {
    this.#callers = callers;
  }

  learn({ exchange, legacy, samples }: Comparison, isRefusal: boolean): void {
    if (!legacy || legacy.failure) return;
    const caller = this.#callers.bit(exchange.caller);
    const add = (to: Map<number, bigint>, key: string): void => {
      const hash = fingerprint(key);
      to.set(hash, (to.get(hash) ?? 0n) | caller);
    };
    for (const text of sentTexts(exchange)) add(this.#sentBy, `value ${text}`);
    // What an error says is no one's data, but the caller has seen it.
    const memory = succeeded(legacy) && !isRefusal ? this.#shownTo : this.#sentBy;
    for (const view of [legacy, ...samples.slice(0, 1)]) {
      eachFact(view, exchange.operation, String, ({ keys, alibis = [] }) => {
        for (const key of [...keys, ...alibis]) add(memory, key);
      });
    }
  }

  /** What a candidate's answer shows that the legacy showed only to others. `legacyId` translates the fresh ids. */
  foreignIn(view: View, { caller, operation }: Exchange, legacyId: (id: string) => string | undefined): ForeignData[] {
    const mine = this.#callers.bit(caller) | this.#callers.bit(ANONYMOUS);
    const shownTo = (key: string): bigint => this.#shownTo.get(fingerprint(key)) ?? 0n;
    const known = (key: string): bigint => shownTo(key) | (this.#sentBy.get(fingerprint(key)) ?? 0n);
    const found: ForeignData[] = [];
    const withinFound = (path: Path): boolean =>
      found.slice(-20).some((outer) => outer.path.every((segment, index) => segment === path[index]));
    eachFact(
      view,
      operation,
      (text) => legacyId(text) ?? text,
      ({ keys, alibis = [], ...fact }) => {
        const others = keys.reduce((set, key) => set | shownTo(key), 0n);
        if (others === 0n || [...keys, ...alibis].some((key) => known(key) & mine)) return true;
        const names = this.#callers.names(others).filter((name) => !isDamagedCaller(name));
        if (!withinFound(fact.path)) found.push({ ...fact, shownTo: names });
        return false;
      },
    );
    return found;
  }
}

function sentTexts({ request }: Exchange): string[] {
  const query = new URLSearchParams(request.path.replace("?", "&").replaceAll("/", "&"));
  const body = leaves(parseBody(request)?.value, []).map(({ value }) => String(value));
  const texts = [...query.keys(), ...query.values(), ...Object.values(request.headers), ...body];
  return [...texts, ...texts.flatMap(wordsOf)];
}
