import { isObject, type Json, type JsonObject } from "../../../model/json.ts";
import type { Path } from "../../../model/place.ts";
import { listSome } from "../../../model/words.ts";
import type { Refusal } from "../types.ts";
import { type Fate, wildPlace } from "./history.ts";
import { type Heir, matchFields } from "./match-fields.ts";
import type { Declared, Schema } from "./schema.ts";

/** Both are places that start with their part, such as `body`. `from` has the old names throughout, `to` the new. */
export interface Rename {
  from: Path;
  to: Path;
  evidence: string[];
}

export interface Setting {
  direction: "request" | "response";
  /** The operation's resource, such as `users`: on a user, `userId` may be `id`. */
  resource: string;
  /** The body is a form. */
  isText: boolean;
  fateOf(path: Path): Fate | undefined;
}

/** Finds the keys that a contract does not know, and what each has become. */
export class FieldSearch {
  readonly renames: Rename[] = [];
  /** Why a key was left as it is. */
  readonly doubts: Refusal[] = [];
  /** What else does not fit, and is no rename: a key with no heir, or a required one that is not sent. */
  readonly misfits: string[] = [];
  /** The fields that went to another depth, from place to place. */
  readonly relocated: Record<string, string> = {};
  readonly #setting: Setting;

  constructor(setting: Setting) {
    this.#setting = setting;
  }

  inValue(value: Json, schema: Schema, from: Path, to: Path): void {
    if (schema.nodes.length === 0) return;
    if (isObject(value)) this.inObject(value, schema.properties(value), from, to, schema.under("additionalProperties"));
    if (!Array.isArray(value)) return;
    const items = schema.under("items");
    for (const [index, member] of value.entries()) this.inValue(member, items, [...from, index], [...to, index]);
  }

  /** `others` describes the members that are not declared. */
  inObject(value: JsonObject, declared: Map<string, Declared>, from: Path, to: Path, others?: Schema): void {
    const heirs = this.#heirs(value, declared, from);
    if (from[0] !== "header") this.#noteMisfits(value, declared, heirs, from, to);
    for (const [name, member] of Object.entries(value)) {
      const now = this.#settle(heirs.get(name), [...from, name], to) ?? name;
      const schema = declared.get(now)?.schema ?? others;
      if (schema && typeof member === "object") this.inValue(member, schema, [...from, name], [...to, now]);
    }
  }

  #heirs(value: JsonObject, declared: Map<string, Declared>, from: Path): Map<string, Heir> {
    const { direction, resource, isText, fateOf } = this.#setting;
    const heirs = new Map<string, Heir>();
    const unknown = Object.entries(value).filter(([name]) => !declared.has(name));
    if (unknown.length === 0) return heirs;
    const hidden = direction === "request" ? "readOnly" : "writeOnly";
    const missing = new Map(
      [...declared]
        .filter(([name, { schema }]) => !Object.hasOwn(value, name) && schema.says(hidden) !== true)
        .map(([name, each]) => [name, { ...each, required: each.required && direction === "request" }]),
    );
    const open = unknown.filter(([name]) => {
      const { replacement, candidates = [], isAmbiguous } = fateOf([...from, name]) ?? {};
      const place = replacement?.place;
      const isElsewhere =
        place !== undefined && place.split(/[.[]/).length !== wildPlace([...from, name]).split(/[.[]/).length;
      const spelled = [...missing.keys()].find((each) => each.toLowerCase() === replacement?.name.toLowerCase());
      if (replacement && spelled && !isElsewhere && missing.delete(spelled))
        heirs.set(name, { ...replacement, name: spelled });
      else if (replacement && (isElsewhere || !declared.has(replacement.name)))
        this.#relocate([...from, name], replacement.name, place);
      else if (isAmbiguous) heirs.set(name, { candidates });
      return !replacement && !isAmbiguous;
    });
    const names = [resource, ...from.slice(1).filter((key) => typeof key === "string")];
    for (const [name, heir] of matchFields(open, missing, { names, isText: isText || from[0] !== "body" })) {
      const fate = fateOf([...from, name]);
      const isDenied =
        fate && "name" in heir && !fate.candidates.some((each) => each.toLowerCase() === heir.name.toLowerCase());
      heirs.set(name, isDenied ? { unlike: `${heir.name} (the two contracts do not show that as a rename)` } : heir);
    }
    return heirs;
  }

  #noteMisfits(
    value: JsonObject,
    declared: Map<string, Declared>,
    heirs: Map<string, Heir>,
    from: Path,
    to: Path,
  ): void {
    const sent = new Set([
      ...Object.keys(value),
      ...[...heirs.values()].flatMap((heir) => ("name" in heir ? heir.name : [])),
    ]);
    for (const name of declared.size > 0 ? Object.keys(value) : []) {
      if (!declared.has(name) && !heirs.has(name))
        this.misfits.push(
          `The contract has no ${wildPlace([...from, name])}, and its other fields are unrelated to that.`,
        );
    }
    for (const [name, { required, schema }] of declared) {
      if (required && !sent.has(name) && schema.says("readOnly") !== true)
        this.misfits.push(`The contract requires ${wildPlace([...to, name])}, and heal invents no value.`);
    }
  }

  #relocate(from: Path, name: string, place: string | undefined): void {
    if (place) this.relocated[wildPlace(from)] = place;
    const reason = `${wildPlace(from)} has moved to ${place ?? `${name} in another object`}, which is more than a new name. Move it by hand.`;
    this.doubts.push({ code: "restructured", reason });
  }

  /** Notes a rename or a doubt, and returns the new name if there is one. */
  #settle(heir: Heir | undefined, from: Path, holder: Path): string | undefined {
    if (heir && "name" in heir) {
      this.renames.push({ from, to: [...holder, heir.name], evidence: heir.evidence });
      return heir.name;
    }
    const gone = `The contract has no ${wildPlace(from)}`;
    if (heir && "candidates" in heir) {
      const names = listSome(heir.candidates);
      const why = heir.candidates.length > 1 ? `it could be any of ${names}` : `another field could be ${names} too`;
      this.doubts.push({ code: "ambiguous", reason: `${gone}, and the match is ambiguous: ${why}.` });
    } else if (heir)
      this.doubts.push({ code: "unrelated", reason: `${gone}, and it is taken to be unrelated to ${heir.unlike}.` });
    return undefined;
  }
}
