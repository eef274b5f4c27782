import { rangeOf } from "../contract/generate/edges.ts";
import { stepOf } from "../contract/generate/example.ts";
import { type Field, valueAt } from "../contract/generate/fields.ts";
import { tidy } from "../contract/generate/shape.ts";
import { isWrite } from "../model/case.ts";
import { formatPlace } from "../model/place.ts";
import type { Setup } from "../replay/stage.ts";
import { anotherLike, fieldsAmong, withExamples } from "./bases.ts";
import type { Budget } from "./budget.ts";
import { type Draft, stepsOf, varied } from "./draft.ts";
import type { Played, Runner } from "./runner.ts";
import type { Scout } from "./scout.ts";
import { findThresholds, type Point } from "./thresholds.ts";
import {
  columnsOf,
  combinedDrafts,
  covering,
  edgeDrafts,
  isQuantity,
  namesRecord,
  sampledDrafts,
  textOf,
} from "./variations.ts";

export interface Tools {
  setup: Setup;
  runner: Runner;
  scout: Scout;
  budget: Budget;
}

const KNOWN_VALUES_TRIED = 6;
const MOST_SETTINGS = 6;
/** Ranges are repeated under further settings while they stay within this many cases. */
const RANGE_CASES = 600;

/** Varies one request that the legacy serves. All but the samples is the same for every seed. */
export class OperationSearch {
  /** Those that the state of the targets may have kept from being served. */
  readonly unserved = { valid: [] as Draft[], doubtful: [] as Draft[] };
  readonly #tools: Tools;
  readonly #base: Draft;
  readonly #fields: Field[];
  readonly #sent = new Set<string>();
  #servedCallers: Draft["as"][] = [];
  #uniqueFields: Field[] = [];
  #serial = 0;

  constructor(tools: Tools, base: Draft) {
    const { scout } = tools;
    this.#tools = tools;
    this.#base = base;
    const siblings = (scout.served.get(base.endpoint.name) ?? []).map(({ draft }) => draft);
    this.#fields = fieldsAmong(base, siblings).filter(({ path }) => !scout.isCredential(path));
  }

  /** `isServed` is false for a base that is only a guess. Then its combinations would all fail alike. */
  async enumerate(isServed: boolean): Promise<void> {
    const { setup, scout, runner } = this.#tools;
    const base = this.#base;
    if (isServed && isWrite(base.endpoint)) await this.#findUniqueFields();
    const asEach = await this.#send(this.#asEachCaller(base));
    this.#servedCallers = asEach.filter((played) => scout.isServed(played)).map(({ draft }) => draft.as);
    const { method, path } = stepsOf(base, setup.fixture.variables)[base.setup.length]?.request ?? {
      method: "",
      path: "",
    };
    await this.#send(edgeDrafts(base, this.#fields, setup.translator.mapping.find(method, path)?.request ?? []));
    if (!isServed) return;

    const widened: Field[] = [];
    for (const field of this.#fields) widened.push(await this.#withKnownValues(field));
    const columns = columnsOf(base, widened);
    const { drafts, strength } = combinedDrafts(base, columns);
    if (strength < 3)
      runner.gaps.note("These have so many choices that only pairs of them were combined", base.endpoint.name);
    const combined = await this.#send(drafts, { areValid: true, again: true });
    // What one caller may not ask for, another may.
    const refused = combined.filter(({ exchange }) => exchange?.legacy?.status === 403);
    const asOthers = await this.#send(refused.flatMap(({ draft }) => this.#asEachCaller(draft)));
    const singles = columns.flatMap(({ field, choices }) => choices.map((choice) => varied(base, field.path, choice)));
    await this.#send(singles.flatMap((draft) => this.#asEachCaller(draft)));

    const served = [...combined, ...asOthers].filter((played) => scout.isServed(played)).map(({ draft }) => draft);
    await this.#sweepRanges(
      covering(
        [base, ...served],
        columns.filter(({ field }) => !isQuantity(field)),
        MOST_SETTINGS,
      ),
    );
  }

  /** Returns how many requests were new. */
  async sample(seed: number, count: number): Promise<number> {
    const base = { ...this.#base, readBack: undefined };
    return (await this.#send(sampledDrafts(base, this.#fields, this.#servedCallers, seed, count))).length;
  }

  /** Tries the values that earlier answers suggest for a field. Those that are served become its examples. */
  async #withKnownValues(field: Field): Promise<Field> {
    const { scout } = this.#tools;
    const { endpoint, as } = this.#base;
    if (field.shape.listed.length > 0 || !(namesRecord(field) || field.shape.type === "string")) return field;
    const fixed = scout.known.for(endpoint, field).filter(({ isFixed, from }) => isFixed && from.setup.length === 0);
    const drafts = fixed.slice(0, KNOWN_VALUES_TRIED).map((known) => scout.known.apply(this.#base, field, known));
    const played = await this.#send(namesRecord(field) ? drafts.flatMap((draft) => this.#asEachCaller(draft)) : drafts);
    // A write to a record that it did not make may be possible only once.
    if (isWrite(endpoint) && field.path[0] === "path") return { ...field, shape: { ...field.shape, examples: [] } };
    return withExamples(
      field,
      played.filter((each) => each.draft.as === as && scout.isServed(each)).map(({ draft }) => draft),
    );
  }

  /** Those who are likely to be refused come first, and find the target untouched. */
  #asEachCaller(draft: Draft): Draft[] {
    const others = this.#tools.scout.callers.filter((as) => as !== draft.as).reverse();
    return [...others.map((as): Draft => ({ ...draft, as, class: "authorization" })), draft];
  }

  async #sweepRanges(settings: Draft[]): Promise<void> {
    const ranges = this.#fields.filter(isQuantity).map((field) => ({ field, ...rangeOf(field.shape) }));
    const size = ranges.reduce((count, { values }) => count + values.length, 0);
    for (const setting of settings.slice(0, Math.max(1, Math.floor(RANGE_CASES / size)))) {
      for (const { field, values, whole } of ranges) {
        const at = (input: number): Draft =>
          varied(
            { ...setting, readBack: setting === this.#base ? setting.readBack : undefined },
            field.path,
            tidy(input),
            "boundary",
          );
        const pointsOf = (all: Played[]): Point[] =>
          all.flatMap(({ draft, exchange }) =>
            exchange?.legacy ? [{ input: Number(valueAt(draft.values, field.path)), answer: exchange.legacy }] : [],
          );
        const { maximum = Infinity } = field.shape;
        const inputs = whole || maximum > 1e9 || values.includes(maximum) ? values : [...values, maximum];
        const points = pointsOf(await this.#send(inputs.map(at), { areValid: true }));
        if (whole) continue;
        const place = `${setting.endpoint.name} ${formatPlace(field.path)}`;
        this.#tools.runner.gaps.note("These ranges are too large to try every value", place);
        await findThresholds(points, stepOf(field.shape), async (input) => pointsOf(await this.#send([at(input)]))[0]);
      }
    }
  }

  /** A write that is served only once may need a new name, key or time slot for each request. */
  async #findUniqueFields(): Promise<void> {
    const { runner, scout, budget } = this.#tools;
    const serves = async (draft: Draft): Promise<boolean> => budget.take() && scout.isServed(await runner.play(draft));
    const texts = this.#fields.filter(
      ({ path, shape }) =>
        path[0] !== "path" && shape.listed.length === 0 && anotherLike(valueAt(this.#base.values, path), 1),
    );
    // With a key that repeats, a service would serve its first answer again.
    const keys = texts.filter(({ path }) => /idempotency/i.test(path.join()));
    this.#uniqueFields = keys;
    const servesAgain = (): Promise<boolean> => serves(this.#madeUnique(this.#base, ++this.#serial));
    if ((await servesAgain()) && (await servesAgain())) return;
    for (const fields of [...texts.slice(0, 8).map((field) => [field]), texts]) {
      this.#uniqueFields = [...keys, ...fields];
      if (await servesAgain()) return;
    }
    this.#uniqueFields = keys;
  }

  #madeUnique(draft: Draft, count: number): Draft {
    return this.#uniqueFields.reduce((each, { path }) => {
      const usual = valueAt(this.#base.values, path);
      return valueAt(draft.values, path) === usual ? varied(each, path, anotherLike(usual, count)) : each;
    }, draft);
  }

  /** Sends those that are new, or `again` all. `areValid` says that the contract gives no reason to refuse them. */
  async #send(drafts: Iterable<Draft>, { areValid = false, again = false } = {}): Promise<Played[]> {
    const { runner, scout, budget } = this.#tools;
    function* unsent(search: OperationSearch): Generator<Draft> {
      for (const draft of drafts) {
        const key = `${draft.as} ${textOf(draft.values)}`;
        if (search.#sent.has(key) && !again) continue;
        search.#sent.add(key);
        yield search.#madeUnique(draft, ++search.#serial);
      }
    }
    const played = await runner.playAll(unsent(this), budget.take);
    for (const each of played) {
      const status = each.exchange?.legacy?.status ?? 409;
      const mayBeState = areValid || (each.draft.class === "boundary" && [402, 409, 429].includes(status));
      if (mayBeState && !scout.isServed(each)) this.unserved[areValid ? "valid" : "doubtful"].push(each.draft);
    }
    return played;
  }
}
