import { isIdName } from "../compare/noise/ids.ts";
import { View } from "../compare/view.ts";
import type { Endpoint } from "../contract/generate/endpoints.ts";
import { exampleOf } from "../contract/generate/example.ts";
import { fieldsOf, valueAt } from "../contract/generate/fields.ts";
import { isDeclaredRefusal, leadsToSignIn } from "../grading/knowledge/access.ts";
import { isWrite } from "../model/case.ts";
import { isScalar, type JsonObject, stringifyJson } from "../model/json.ts";
import { ensure } from "../model/maps.ts";
import { fieldName } from "../model/place.ts";
import type { Setup } from "../replay/stage.ts";
import { type Draft, ENDS_SESSION, harmOf, varied } from "./draft.ts";
import { KnownValues } from "./known-values.ts";
import type { Played, Runner } from "./runner.ts";

const ROUNDS = 3;
const KNOWN_VALUES_TRIED = 4;
const MOST_GUESSES = 16;

/** Finds requests that the legacy serves, since varying one that it refuses shows only the refusal. */
export class Scout {
  readonly known: KnownValues;
  /** Each identity, and then no one. */
  readonly callers: (string | undefined)[];
  /** By operation. */
  readonly served = new Map<string, Played[]>();
  readonly #setup: Setup;
  readonly #runner: Runner;
  readonly #goesOn: () => boolean;
  readonly #tried = new Set<string>();
  readonly #settled = new Set<Endpoint>();

  constructor(setup: Setup, runner: Runner, goesOn: () => boolean) {
    this.#setup = setup;
    this.#runner = runner;
    this.#goesOn = goesOn;
    this.known = new KnownValues(setup.fixture.variables);
    this.callers = [...setup.fixture.identities.keys(), undefined];
  }

  isServed({ exchange }: Played): boolean {
    const answer = exchange?.legacy;
    if (!answer || answer.failure || answer.status >= 400 || leadsToSignIn(answer)) return false;
    return !isDeclaredRefusal(new View(answer), this.#setup.fixture.rules.refusals);
  }

  async run(endpoints: Endpoint[], frozen: Draft[]): Promise<void> {
    const ordered = endpoints.toSorted(
      (left, right) =>
        harmOf(left) - harmOf(right) || left.template.split("{").length - right.template.split("{").length,
    );
    for (let round = 1; round <= ROUNDS; round++) {
      const before = this.#settled.size;
      for (const endpoint of ordered) {
        // It would cost every later request its caller, and is explored last from its example.
        if (ENDS_SESSION.test(endpoint.template)) continue;
        const own = frozen.filter((draft) => draft.endpoint.name === endpoint.name);
        for (const draft of own) await this.#try(draft);
        if (!this.#settled.has(endpoint)) await this.#guess(endpoint, own);
      }
      if (this.#settled.size === before) break;
    }
  }

  /** From the contract alone. */
  example(endpoint: Endpoint, full = false): Draft {
    const values = exampleOf(endpoint.shape, full) as JsonObject;
    const draft: Draft = { endpoint, as: this.callers[0], class: "representative", values, setup: [] };
    const credentials = fieldsOf(endpoint.shape, values).filter(({ path }) => this.isCredential(path));
    return credentials.reduce((each, { path }) => varied(each, path, undefined), draft);
  }

  /** A parameter that the identities fill. A generated value would stand in their way. */
  isCredential([part, name]: readonly (string | number)[]): boolean {
    const key = part === "header" ? "headers" : part === "cookie" ? "cookies" : part === "query" ? part : undefined;
    if (!key) return false;
    const isOfIdentity = [...this.#setup.fixture.identities.values()].some(({ legacy }) =>
      Object.hasOwn(legacy[key], String(name)),
    );
    return isOfIdentity || (part === "header" && this.#setup.redactor.isCredentialHeader(String(name)));
  }

  async #guess(endpoint: Endpoint, frozen: Draft[]): Promise<void> {
    const starts = [...frozen.slice(0, 1), this.example(endpoint), this.example(endpoint, true)];
    const guesses = starts.flatMap((start) => this.#withKnownValues(start));
    for (const guess of guesses.slice(0, MOST_GUESSES)) {
      const owner = guess.setup.at(-1)?.as ?? guess.as;
      for (const as of new Set([owner, ...this.callers])) {
        const played = await this.#try({ ...guess, as });
        if (played && this.isServed(played)) {
          this.#settled.add(endpoint);
          // Each caller may be shown other ids.
          if (isWrite(endpoint)) return;
        }
        // The fault lies in the request, and not in who sent it.
        const status = played?.exchange?.legacy?.status;
        if (status === 400 || status === 422 || status === 0) break;
      }
      if (this.#settled.has(endpoint)) return;
    }
  }

  /** The draft with ever less likely known values for its ids, then as it is, then with another value of one enum. */
  #withKnownValues(draft: Draft): Draft[] {
    const present = fieldsOf(draft.endpoint.shape, draft.values).filter(({ path }) => {
      const value = valueAt(draft.values, path);
      return value !== undefined && isScalar(value) && !String(value).includes("{{");
    });
    const open = present
      .filter(
        ({ shape, path }) =>
          path[0] === "path" || isIdName(fieldName(path)) || (shape.type === "string" && shape.examples.length === 0),
      )
      .filter(({ shape }) => shape.listed.length === 0)
      .map((field) => ({ field, known: this.known.for(draft.endpoint, field) }))
      .filter(({ known }) => known.length > 0);
    const filled = Array.from({ length: open.length > 0 ? KNOWN_VALUES_TRIED : 0 }, (_, rank) =>
      open.reduce(
        (each, { field, known }) => this.known.apply(each, field, known[rank % known.length] as (typeof known)[number]),
        draft,
      ),
    );
    const others = present.flatMap(({ path, shape }) =>
      shape.listed.slice(1, 2).map((value) => varied(filled[0] ?? draft, path, value)),
    );
    return [...filled, draft, ...others.slice(0, 2)];
  }

  async #try(draft: Draft): Promise<Played | undefined> {
    const { endpoint, as = null, values, setup } = draft;
    const key = JSON.stringify([endpoint.name, endpoint.body?.encoding, as, stringifyJson(values), setup]);
    if (this.#tried.has(key) || !this.#goesOn()) return undefined;
    this.#tried.add(key);
    const played = await this.#runner.play(draft);
    if (!this.isServed(played)) return played;
    ensure(this.served, endpoint.name, () => []).push(played);
    this.known.learn(played);
    const [step] = played.steps;
    // The check for shared state looks through these.
    if (step && setup.length === 0 && endpoint.method === "GET" && !stringifyJson(values).includes("{{"))
      this.#setup.suite.reads.push({ ...step, uses: [] });
    return played;
  }
}
