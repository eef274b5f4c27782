import { ensure } from "../../../model/maps.ts";
import { pieceAt } from "../../impact/flow/text.ts";
import type { Piece } from "../../impact/flow/values.ts";
import { isParameter, segmentsOf } from "../../impact/match/api.ts";
import type { Call } from "../../impact/match/calls.ts";
import type { Segment, Url } from "../../impact/match/url.ts";
import type { Survey } from "../../impact/survey.ts";
import type { Site } from "../../impact/syntax/tree.ts";
import { isTestFile } from "../../verdict/weakened-tests.ts";
import type { Edit } from "../format.ts";
import { edit, fitsInString } from "./spelling.ts";

export interface Target {
  /** `POST /orders`. */
  name: string;
  basePath: string;
}

export interface Rerouting {
  edits: Edit[];
  /** A part of the path that has to change too, in a base URL that the code does not spell out. */
  hidden?: string;
}

/** A stretch of a URL, and what replaces it. */
type Swap = [start: number, end: number, text: string];

const endOf = ({ start, text }: Segment): number => start + text.length;
const shapeOf = (segment: string): string => segment.replace(/\{[^}]*\}/g, "{}");

/** The ways to turn the words `old[from..to)` into `words`, best first. `at` gives a word as the code writes it. */
function swapsFor(at: (index: number) => Segment | undefined, from: number, to: number, words: string[]): Swap[][] {
  const [first, last, before, after] = [at(from), at(to - 1), at(from - 1), at(to)];
  const text = words.join("/");
  const ways: (Swap[] | false | undefined)[] =
    from === to
      ? [
          after && [[after.start - 1, after.start, `/${text}/`]],
          after && [[after.start, endOf(after), `${text}/${after.text}`]],
          before && [[before.start, endOf(before), `${before.text}/${text}`]],
        ]
      : words.length === 0
        ? [
            first && last && [[first.start - 1, endOf(last), ""]],
            first && last && after && [[first.start, endOf(last) + 1, ""]],
          ]
        : [
            first &&
              words.length === to - from &&
              words.map(
                (word, index): Swap => [(at(from + index) as Segment).start, endOf(at(from + index) as Segment), word],
              ),
            first && last && [[first.start, endOf(last), text]],
          ];
  return ways.filter((way) => Array.isArray(way));
}

/** Each stretch of words that differs between two paths with the same parameters. */
function* differences(old: string[], now: string[]): Generator<[from: number, to: number, words: string[]]> {
  for (let [left, right] = [0, 0]; left <= old.length; ) {
    const next = (path: string[], from: number): number => from + [...path.slice(from), "{"].findIndex(isParameter);
    const [leftEnd, rightEnd] = [next(old, left), next(now, right)];
    let [to, upTo] = [leftEnd, rightEnd];
    while (left < to && right < upTo && old[left] === now[right]) [left, right] = [left + 1, right + 1];
    while (left < to && right < upTo && old[to - 1] === now[upTo - 1]) [to, upTo] = [to - 1, upTo - 1];
    if (left < to || right < upTo) yield [left, to, now.slice(right, upTo)];
    [left, right] = [leftEnd + 1, rightEnd + 1];
  }
}

/** Rewrites the URLs and methods of calls, and refuses where another operation shares the text. */
export class Paths {
  readonly #survey: Survey;
  readonly #targets = new Map<string, Target>();
  readonly #users = new Map<Site, Call[]>();

  constructor(survey: Survey) {
    this.#survey = survey;
    for (const { element, operation, replacement, sites } of survey.changes) {
      if (element.kind === "operation" && replacement)
        this.#targets.set(operation, {
          name: replacement.name,
          basePath: replacement.basePath ?? sites[0]?.basePath ?? "",
        });
    }
    for (const call of survey.trace.calls) {
      const sites = (call.url?.spelling.parts ?? []).flatMap((part) => (part.is === "piece" ? [part.site] : []));
      if (!call.doubt)
        for (const site of new Set([...sites, ...(call.method ? [call.method] : [])]))
          ensure(this.#users, site, () => []).push(call);
    }
  }

  targetOf(operation: string): Target | undefined {
    return this.#targets.get(operation);
  }

  #methodEdit({ method, route }: Call, verb: string): [Site, Edit][] | string {
    if (route?.method === verb) return [];
    const found = method && new RegExp(route?.method ?? "", "i").exec(method.text);
    const carriesBody = (name = ""): boolean => /^P/.test(name);
    if (!method || !found || /For[A-Z]/.test(method.text) || carriesBody(verb) !== carriesBody(route?.method))
      return `its method would have to become ${verb}`;
    const [old] = found;
    const spelled =
      old === old.toUpperCase()
        ? verb
        : old === old.toLowerCase()
          ? verb.toLowerCase()
          : verb.charAt(0) + verb.slice(1).toLowerCase();
    const start = method.start + found.index;
    return [[method, edit(this.#survey.project, method.file, start, start + old.length, spelled)]];
  }

  #edits(call: Call, { name, basePath }: Target): { edits: [Site, Edit][]; hidden?: string } | string {
    const { route, url } = call;
    if (!route || !url) return "an SDK holds its path";
    const [verb = "", path = ""] = name.split(/ (.*)/);
    const base =
      route.bases.find((each) => each.at(-1) === url.segments.at(-1 - route.segments.length)?.text) ??
      route.bases[0] ??
      [];
    const isRebased = segmentsOf(basePath).join() !== (route.bases[0] ?? []).join();
    const [old, now] = [
      [...base, ...route.segments],
      [...(isRebased ? segmentsOf(basePath) : base), ...segmentsOf(path)],
    ];
    const [before, after] = [old.filter(isParameter), now.filter(isParameter)];
    const isReordered = before.some((parameter, index) => after.includes(parameter) && after[index] !== parameter);
    if (isReordered || before.map(shapeOf).join() !== after.map(shapeOf).join())
      return "its path has other parameters now";
    if (!now.every(fitsInString)) return "the new path would have to be escaped";
    const edits = this.#methodEdit(call, verb);
    if (typeof edits === "string") return edits;
    const unseen = Math.max(old.length - url.segments.length, base.length - (call.fit?.based ?? 0));
    const at = (index: number): Segment | undefined =>
      index >= unseen && index < old.length ? url.segments.at(index - old.length) : undefined;
    let hidden: string | undefined;
    for (const [start, to, given] of differences(old, now)) {
      // What the code does not spell out is in its base URL. The rest is still worth changing.
      const inBase = Math.max(0, Math.min(to, unseen) - start);
      const isAllInBase = to <= unseen && (start < unseen || isRebased);
      if (inBase > 0 || isAllInBase)
        hidden = `the base URL has to end in /${now.slice(0, isAllInBase ? unseen + given.length - inBase : start + inBase).join("/")}`;
      if (isAllInBase) continue;
      const way = swapsFor(at, start + inBase, to, given.slice(inBase)).find((swaps) =>
        swaps.every(([from, upTo]) => pieceAt(url.spelling, from, upTo)),
      );
      if (!way) return "its path is put together from pieces that do not fit the new one";
      edits.push(...way.flatMap((swap) => this.#swap(url, swap)));
    }
    return { edits, hidden };
  }

  #swap(url: Url, [from, to, text]: Swap): [Site, Edit][] {
    const { site, start, text: old } = pieceAt(url.spelling, from, to) as Piece;
    return old === text ? [] : [[site, edit(this.#survey.project, site.file, start, start + old.length, text)]];
  }

  readonly #objections = new Map<string, string | undefined>();

  #objection(site: Site, wanted: Edit, own: Call): string | undefined {
    return ensure(this.#objections, `${own.route?.name} ${wanted.file} ${wanted.start} ${wanted.after}`, () => {
      const other = this.#users.get(site)?.find((call) => {
        if (call.route === own.route || (!call.route && isTestFile(call.request.made?.outermost.file ?? "")))
          return false;
        const target = this.#targets.get(call.route?.name ?? "");
        const theirs = target && this.#edits(call, target);
        return (
          typeof theirs !== "object" ||
          !theirs.edits.some(
            ([, { file, start, after }]) => file === wanted.file && start === wanted.start && after === wanted.after,
          )
        );
      });
      return (
        other &&
        `"${wanted.before}" is written once for this and ${other.route?.name ?? "another request"}, which does not move the same way`
      );
    });
  }

  /** `calls` are the ways in which the code comes to one usage. */
  plan(calls: Call[], target: Target): Rerouting | string {
    const outcomes = calls.map((call) => ({ call, outcome: this.#edits(call, target) }));
    const possible = outcomes.flatMap(({ call, outcome }) =>
      typeof outcome === "string" ? [] : [{ call, ...outcome }],
    );
    if (possible.length === 0) return outcomes[0]?.outcome as string;
    const whole = possible.filter(({ hidden }) => !hidden);
    const chosen = whole.length > 0 ? whole : possible;
    const objection = chosen
      .flatMap(({ call, edits }) => edits.map(([site, each]) => this.#objection(site, each, call)))
      .find(Boolean);
    return (
      objection ?? { edits: chosen.flatMap(({ edits }) => edits.map(([, each]) => each)), hidden: chosen[0]?.hidden }
    );
  }
}
