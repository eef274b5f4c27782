import { isIdName } from "../compare/noise/ids.ts";
import { leaves } from "../compare/tree.ts";
import { View } from "../compare/view.ts";
import type { Endpoint } from "../contract/generate/endpoints.ts";
import { type Field, valueAt } from "../contract/generate/fields.ts";
import { isWrite } from "../model/case.ts";
import type { Json } from "../model/json.ts";
import { fieldName, formatBodyPath, type Path } from "../model/place.ts";
import { PLACEHOLDER_MARK } from "../model/placeholder.ts";
import { type Draft, stepsOf, varied } from "./draft.ts";
import type { Played } from "./runner.ts";

/** A value that the legacy showed, and how to come by it again. */
export interface Known {
  value: string | number;
  name: string;
  path: Path;
  from: Draft;
  /** A write made it, so each case can make its own. */
  isMade: boolean;
  /** It was there from the start and is the same on both sides, so it needs no capture. */
  isFixed: boolean;
}

const MOST_OF_AN_ANSWER = 300;
const bare = (name: string): string => name.toLowerCase().replace(/[^a-z\d]/g, "");
const singular = (word: string): string =>
  bare(word)
    .replace(/ies$/, "y")
    .replace(/e?s$|e$/, "");
const nounsOf = (template: string): string[] => template.split("/").filter((part) => part && !part.includes("{"));

/** The ids and other values of earlier answers, for the fields of later requests. */
export class KnownValues {
  readonly #known: Known[] = [];
  readonly #variables: Record<string, Json>;
  #pristine = true;

  constructor(variables: Record<string, Json>) {
    this.#variables = variables;
  }

  learn({ draft, exchange }: Played): void {
    if (!exchange?.legacy) return;
    const isMade = isWrite(draft.endpoint);
    this.#pristine &&= !isMade;
    const other = exchange.candidate.body ?? "";
    for (const { path, value } of leaves(new View(exchange.legacy).body, []).slice(0, MOST_OF_AN_ANSWER)) {
      if (typeof value !== "number" && (typeof value !== "string" || value === "" || value.length > 200)) continue;
      const text = String(value);
      const isFixed = this.#pristine && other.includes(text) && !text.includes(PLACEHOLDER_MARK);
      const isRepeat = this.#known.some(
        (each) => each.value === value && each.from.endpoint === draft.endpoint && each.name === fieldName(path),
      );
      if (!isRepeat) this.#known.push({ value, name: fieldName(path), path, from: draft, isMade, isFixed });
    }
  }

  /** The likeliest first. A write prefers what it can have made for itself, and a read what is already there. */
  for(endpoint: Endpoint, field: Field): Known[] {
    const name = fieldName(field.path);
    const inPath = field.path[0] === "path";
    const before = nounsOf(endpoint.template.split(`{${name}}`)[0] as string).at(-1) ?? "";
    const noun = singular(inPath ? before : name.replace(/[_-]?(id|ref|number|key)s?$/i, ""));
    const likelihood = (known: Known): number => {
      const holders = [nounsOf(known.from.endpoint.template).at(-1) ?? "", fieldName(known.path.slice(0, -1))];
      const isItsKind = holders.some((holder) => singular(holder) === noun);
      const [isId, isOwnId] = [isIdName(known.name), bare(known.name) === "id"];
      if (bare(known.name) === bare(name) && !isOwnId) return isItsKind ? 6 : 4;
      if (isItsKind && isOwnId && (inPath || isIdName(name))) return 6;
      if (inPath && isId) return isItsKind ? 3 : singular(known.name).startsWith(noun) ? 2.5 : 1;
      // A slug or a code can name a record too.
      return inPath && /^(slug|code|sku|handle|username|name)$/i.test(known.name) ? (isItsKind ? 3 : 0.9) : 0;
    };
    const rank = (known: Known): number =>
      likelihood(known) +
      (known.isMade === (isWrite(endpoint) && inPath) ? 0.5 : 0) +
      (known.from.endpoint.method === "POST" ? 0.2 : 0) -
      known.path.length / 100 -
      known.from.setup.length / 10;
    const isUsable = (known: Known): boolean => known.isFixed || inPath || isIdName(name);
    const ranked = this.#known
      .filter((known) => known.from.endpoint.name !== endpoint.name || known.isFixed)
      .filter((known) => likelihood(known) > 0 && isUsable(known))
      .sort((left, right) => rank(right) - rank(left));
    const firsts = new Map<unknown, Known>();
    for (const known of ranked) if (!firsts.has(known.value)) firsts.set(known.value, known);
    return [...firsts.values()];
  }

  /** The draft with the value in that field, and with the steps that fetch it if it needs any. */
  apply(draft: Draft, field: Field, known: Known): Draft {
    // A record's id holds only under the parent that it was found in.
    const parents = Object.keys(known.from.values.path ?? {}).filter(
      (name) => field.path[0] === "path" && name !== field.path[1] && draft.endpoint.template.includes(`{${name}}`),
    );
    const placed = parents.reduce(
      (each, name) => varied(each, ["path", name], valueAt(known.from.values, ["path", name])),
      draft,
    );
    if (known.isFixed && known.from.setup.length === 0) return varied(placed, field.path, known.value);
    const steps = stepsOf({ ...known.from, readBack: undefined }, this.#variables);
    const setup = [...draft.setup, ...steps];
    const variable = `${bare(known.name).replace(/^(?![a-z])/, "v")}${setup.length}`;
    const last = { ...(steps.at(-1) as (typeof steps)[number]), capture: { [variable]: formatBodyPath(known.path) } };
    return { ...varied(placed, field.path, `{{${variable}}}`), setup: setup.with(-1, last) };
  }
}
