import { isWrite } from "../model/case.ts";
import { type Answer, type Exchange, outcomeOf } from "../model/evidence.ts";
import type { Path } from "../model/place.ts";
import { parseBody } from "./body/parse.ts";
import { type Difference, type DiffOptions, diff, equal } from "./diff.ts";
import { HARDENING, isSpellingHeader } from "./headers.ts";
import { type Mapping, responseMoves, reversed } from "./mapping/mapping.ts";
import type { Move } from "./mapping/move.ts";
import { View } from "./view.ts";

const OWN_ORIGIN = "http://own.origin";

/** Whether two answers are the same to the byte, apart from headers that carry no meaning. */
export function sameAnswer(left: Answer, right: Answer): boolean {
  if (left.status !== right.status || left.body !== right.body || left.failure || right.failure) return false;
  return covers(left, right) && covers(right, left);
}

function covers(one: Answer, other: Answer): boolean {
  for (const name in one.headers) {
    const value = one.headers[name];
    const counterpart = other.headers[name];
    if (value !== counterpart && !isSpellingHeader(name) && (!counterpart || String(value) !== String(counterpart)))
      return false;
  }
  return true;
}

const sameContent = (left: Answer, right: Answer): boolean =>
  left.body === right.body &&
  left.base64 === right.base64 &&
  left.headers["content-type"] === right.headers["content-type"];

/** An exchange, with its answers ready to be compared. */
export class Comparison {
  readonly exchange: Exchange;
  readonly legacy: View | undefined;
  /** The candidate's answer as it arrived. */
  readonly raw: View;
  /** The fields that the mapping moves in this answer, from the legacy's place to the candidate's. */
  readonly moves: Move[];
  /** The answers are the same, and nothing needs to be known of other cases to grade them. */
  readonly identical: boolean;
  /** The further samples of the legacy that have the legacy's status. */
  readonly samples: View[];
  /** A sample in which the legacy gave another status. */
  readonly flipped: Answer | undefined;
  readonly #mapping: Mapping;
  readonly #views: Map<Answer, View> | undefined;
  #candidate: View | undefined;

  /** With `views`, an exchange that is compared again with each new sample is parsed only once. */
  constructor(exchange: Exchange, mapping: Mapping, views?: Map<Answer, View>) {
    const { request, legacy, candidate, mapped, samples = [] } = exchange;
    this.exchange = exchange;
    this.#mapping = mapping;
    const same = legacy !== undefined && sameAnswer(legacy, candidate);
    this.#views = views;
    this.legacy = legacy && this.#view(legacy);
    this.moves = responseMoves(mapping.find(request.method, request.path), (mapped ?? candidate).status);
    this.identical = same && !mapped && this.moves.length === 0 && samples.length === 0;
    this.raw = same && legacy.violations === candidate.violations ? (this.legacy as View) : this.#view(candidate);
    // Being rate-limited, or lacking a capture, says nothing of the legacy's own answer.
    const telling = samples.filter(({ status, failure }) => status !== 429 && failure !== "unsent");
    const agrees = (sample: Answer): boolean => legacy !== undefined && outcomeOf(sample) === outcomeOf(legacy);
    this.samples = telling.filter(agrees).map((sample) => this.#view(sample));
    this.flipped = telling.find((sample) => !agrees(sample));
  }

  /** The candidate's answer in the legacy's terms. */
  get candidate(): View {
    const { mapped } = this.exchange;
    this.#candidate ??= (mapped ? this.#view(mapped) : this.raw).moved(reversed(this.moves));
    return this.#candidate;
  }

  get isWrite(): boolean {
    return isWrite(this.exchange.request);
  }

  /** How `other` differs from `left`: the body first, since it is where an id is born. */
  differences(left: View, other: View, isCandidate: boolean, options: DiffOptions): Difference[] {
    const respell: DiffOptions["respell"] = (text, side) => {
      const local = this.withoutOrigins(text);
      return isCandidate && side === "right" ? this.#mapping.toLegacyUrls(local) : local;
    };
    const [mine, theirs] = [left.tree, readLike(left, other).tree];
    const between = (part: string): Difference[] =>
      equal(mine[part], theirs[part]) ? [] : diff(mine[part], theirs[part], [part], { ...options, respell });
    const isAddedHardening = ({ kind, path }: Difference): boolean =>
      kind === "added" && HARDENING.has(path[1] as string);
    return [...between("body"), ...between("header").filter((each) => !isAddedHardening(each)), ...between("cookie")];
  }

  /** Each side's own origin is spelling. */
  withoutOrigins(text: string): string {
    const { legacy, candidate, samples = [] } = this.exchange;
    let local = text;
    for (const origin of new Set([legacy, candidate, ...samples].map((answer) => answer?.origin))) {
      if (!origin) continue;
      const [scheme, host] = origin.split("://") as [string, string];
      for (const alias of new Set([
        host,
        host.replace("127.0.0.1", "localhost"),
        host.replace("localhost", "127.0.0.1"),
      ])) {
        local = replaceWhole(local, `${scheme}://${alias}`, OWN_ORIGIN);
        local = replaceWhole(local, encodeURIComponent(`${scheme}://${alias}`), encodeURIComponent(OWN_ORIGIN));
        if (alias.includes(":")) local = replaceWhole(local, alias, "own.origin");
      }
    }
    return local;
  }

  #view(answer: Answer): View {
    const { legacy, exchange } = this;
    const sharesBody = legacy && sameContent(answer, legacy.answer);
    const view =
      this.#views?.get(answer) ??
      new View(answer, "origin" in exchange.request.headers, sharesBody ? () => legacy.parsed : undefined);
    this.#views?.set(answer, view);
    return view;
  }
}

/** `http://a.test` is not the start of `http://a.test.evil` or `http://a.test:81`. */
function replaceWhole(text: string, sought: string, replacement: string): string {
  if (!text.includes(sought)) return text;
  return text.replaceAll(sought, (found, at: number) =>
    /^(?:[\w-]|[.:]\w)/.test(text.slice(at + found.length, at + found.length + 2)) ? found : replacement,
  );
}

/** The same content under another media type is one difference, in the header. */
function readLike(left: View, other: View): View {
  if (left.mediaType === other.mediaType || !left.parsed || left.parsed.kind === other.parsed?.kind) return other;
  const reread = parseBody({ ...other.answer, headers: left.headers });
  return reread?.kind === left.parsed.kind && reread.kind !== "html" ? other.withBody(reread.value) : other;
}

export const pathKey = (path: Path): string => path.join("\0");
