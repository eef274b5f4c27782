import { childAt } from "../../../compare/tree.ts";
import { isObject, type Json, type JsonObject } from "../../../model/json.ts";
import type { Path } from "../../../model/place.ts";
import { listSome } from "../../../model/words.ts";
import { Differences, keyOf } from "./differences.ts";
import { type Fate, wildPlace } from "./history.ts";
import { type Heir, matchFields } from "./match-fields.ts";
import { findMoves } from "./moves.ts";
import type { Declared, Schema } from "./schema.ts";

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
  readonly found = new Differences();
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
    const earlier = this.found.renames.length;
    const heirs = this.#heirs(value, declared, from);
    if (from[0] !== "header") this.#noteMisfits(value, declared, heirs, from, to);
    for (const [name, member] of Object.entries(value)) {
      const now = this.#settle(heirs.get(name), [...from, name], to) ?? name;
      const schema = declared.get(now)?.schema ?? others;
      if (schema && typeof member === "object") this.inValue(member, schema, [...from, name], [...to, now]);
    }
    if (from[0] === "body" && !this.#setting.isText && declared.size > 0)
      this.#findMoves(value, declared, from, to, earlier);
  }

  #isHidden = ({ schema }: Declared): boolean =>
    schema.says(this.#setting.direction === "request" ? "readOnly" : "writeOnly") === true;

  #namesAt = (from: Path): string[] => [
    this.#setting.resource,
    ...from.slice(1).filter((key) => typeof key === "string"),
  ];

  /** The renames from `earlier` on are those within this object. */
  #findMoves(value: JsonObject, declared: Map<string, Declared>, from: Path, to: Path, earlier: number): void {
    const within = this.found.renames.slice(earlier);
    const taken = new Set(within.flatMap((each) => [keyOf("from", each.from), keyOf("to", each.to)]));
    const { moves, ambiguous } = findMoves(value, declared, {
      names: this.#namesAt(from),
      isHidden: this.#isHidden,
      isTaken: (path, side) => taken.has(keyOf(side, [...(side === "to" ? to : from), ...path])),
      fateOf: (path) => this.#setting.fateOf([...from, ...path]),
      placeOf: (path) => wildPlace([...to, ...path]),
    });
    for (const move of moves)
      this.found.renames.push({ ...move, from: [...from, ...move.from], to: [...to, ...move.to], holder: from.length });
    for (const move of moves) this.#noteNeeded(value, declared, move.to, to);
    for (const { from: path, candidates } of ambiguous) this.#settle({ candidates }, [...from, ...path], to);
  }

  /** An object that a move makes may need more than what moves into it. */
  #noteNeeded(
    value: Json | undefined,
    declared: Map<string, Declared>,
    [name = "", ...rest]: string[],
    to: Path,
  ): void {
    const inside = rest.length > 0 && declared.get(name)?.schema.properties();
    if (!inside) return;
    const sent = childAt(value, name);
    if (!isObject(sent)) this.#noteMisfits({}, inside, new Map(), [], [...to, name]);
    this.#noteNeeded(sent, inside, rest, [...to, name]);
  }

  #heirs(value: JsonObject, declared: Map<string, Declared>, from: Path): Map<string, Heir> {
    const { direction, isText, fateOf } = this.#setting;
    const heirs = new Map<string, Heir>();
    const unknown = Object.entries(value).filter(([name]) => !declared.has(name));
    if (unknown.length === 0) return heirs;
    const missing = new Map(
      [...declared]
        .filter(([name, each]) => !Object.hasOwn(value, name) && !this.#isHidden(each))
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
    const names = this.#namesAt(from);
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
        this.found.misfit(
          "from",
          [...from, name],
          `The contract has no ${wildPlace([...from, name])}, and its other fields are unrelated to that.`,
        );
    }
    for (const [name, { required, schema }] of declared) {
      if (required && !sent.has(name) && schema.says("readOnly") !== true)
        this.found.misfit(
          "to",
          [...to, name],
          `The contract requires ${wildPlace([...to, name])}, and heal invents no value.`,
        );
    }
  }

  #relocate(from: Path, name: string, place: string | undefined): void {
    const reason = `${wildPlace(from)} has moved to ${place ?? `${name} in another object`}, which is more than a new name. Move it by hand.`;
    this.found.doubt(from, { code: "restructured", reason }, place);
  }

  /** Notes a rename or a doubt, and returns the new name if there is one. */
  #settle(heir: Heir | undefined, from: Path, holder: Path): string | undefined {
    if (heir && "name" in heir) {
      this.found.renames.push({ from, to: [...holder, heir.name], evidence: heir.evidence });
      return heir.name;
    }
    const gone = `The contract has no ${wildPlace(from)}`;
    if (heir && "candidates" in heir) {
      const names = listSome(heir.candidates);
      const why = heir.candidates.length > 1 ? `it could be any of ${names}` : `another field could be ${names} too`;
      this.found.doubt(from, { code: "ambiguous", reason: `${gone}, and the match is ambiguous: ${why}.` });
    } else if (heir)
      this.found.doubt(from, {
        code: "unrelated",
        reason: `${gone}, and it is taken to be unrelated to ${heir.unlike}.`,
      });
    return undefined;
  }
}
