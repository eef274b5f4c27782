import type { ContractChange } from "../../model/change.ts";
import { ensure } from "../../model/maps.ts";
import { offsetsOf } from "../source/words.ts";
import { isTestFile } from "../verdict/weakened-tests.ts";
import { HOLE } from "./flow/text.ts";
import type { Call } from "./match/calls.ts";
import { parseUrl } from "./match/url.ts";
import { type Mention, mentionsIn } from "./mentions.ts";
import { folded, isDistinctive } from "./names.ts";
import type { CodeFile } from "./project/project.ts";
import type { Trace } from "./trace.ts";
import type { Use } from "./traced-uses.ts";
import { isNamed, nameInCode, type Wanted } from "./wanted.ts";

const PLACEHOLDERS = /\$?\{[^}]*\}|%[sdv]|\/$/g;
/** A word that is far from every call says little, and is not listed under every change of that name. */
const MOST_CHANGES_OF_A_WORD = 5;

function judge({ element, operation }: ContractChange, near: string | undefined): [Use["confidence"], reason: string] {
  if (near) return ["medium", `it has the name and is near a call of ${near}, but was not seen to belong to it`];
  return isDistinctive(element.name)
    ? ["medium", `it has the name, which is an uncommon one, but was not seen to belong to ${operation}`]
    : ["low", `it is a common word, far from any call of ${operation}`];
}

/** Finds where changed names and paths are written in code that could not be followed to a request. */
export class MentionedUses {
  readonly #trace: Trace;
  readonly #wanted: Wanted;
  readonly #byName = new Map<string, ContractChange[]>();
  readonly #byOperation = new Map<string, ContractChange[]>();
  readonly #callsIn = new Map<string, [start: number, Call][]>();
  /** The places that are known to belong to some request, by file and offset. */
  readonly #explained = new Set<string>();

  constructor(changes: ContractChange[], trace: Trace, wanted: Wanted) {
    this.#trace = trace;
    this.#wanted = wanted;
    for (const change of changes.filter(({ level }) => level !== "info")) {
      if (!isNamed(change))
        for (const { operation } of change.sites) ensure(this.#byOperation, operation, () => []).push(change);
      else if (change.element.effect !== "added")
        ensure(this.#byName, folded(nameInCode(change)), () => []).push(change);
    }
    for (const call of trace.calls) {
      for (const part of call.url?.spelling.parts ?? [])
        if (part.is === "piece") this.#explained.add(`url ${part.site.file} ${part.site.start}`);
      for (const { file, start } of call.route && !call.isLookalike
        ? [call.site, call.request.made?.outermost ?? call.site]
        : [])
        ensure(this.#callsIn, file, () => []).push([start, call]);
    }
    for (const [{ file, start }, { touches }] of trace.groups) {
      if (touches.some(({ call }) => !call.doubt)) this.#explained.add(`${file} ${start}`);
    }
  }

  #ofPath({ text, start }: Mention, file: string): [ContractChange, Use][] {
    const [, method, path = ""] =
      /^(?:([A-Z]+) )?(\S*)$/.exec(text.replace(PLACEHOLDERS, (found) => (found === "/" ? `/${HOLE}` : HOLE))) ?? [];
    const starts = [0, ...[...text.matchAll(/\}/g)].map(({ index }) => index + 1)];
    if (path.startsWith(".") || starts.some((offset) => this.#explained.has(`url ${file} ${start + offset}`)))
      return [];
    const fits = this.#trace.matcher.fitsOf(parseUrl({ text: path, parts: [], builders: [] }));
    return fits
      .filter(({ route, isExact }) => isExact && (!method || method === route.method))
      .flatMap(({ route }) =>
        (this.#byOperation.get(route.name) ?? []).map((change): [ContractChange, Use] => {
          const reason = `it is the path of ${route.name}, but no request was seen to use it`;
          return [
            change,
            { site: { file, start, end: start + text.length }, kind: "url", confidence: "medium", reason },
          ];
        }),
      );
  }

  #ofName({ text, start, kind }: Mention, code: CodeFile, near: Map<unknown, Set<string>>): [ContractChange, Use][] {
    const { file } = code.source;
    const site = { file, start, end: start + text.length };
    if (this.#explained.has(`${file} ${start}`)) return [];
    const around = near.size > 0 ? near.get(code.symbols.around(start).at(-1)) : undefined;
    const isLoose = code.language === "go" || code.language === "java" ? /type|property|key/.test(kind) : false;
    return (this.#byName.get(folded(text)) ?? []).flatMap((change, index): [ContractChange, Use][] => {
      const { name, kind: element } = change.element;
      const isSame = text === name || isLoose || (element === "header" && text.toLowerCase() === name.toLowerCase());
      if (!isSame || (element === "value" && kind !== "literal")) return [];
      const operation = around && change.sites.find((each) => around.has(each.operation))?.operation;
      // Outside a test's stand-in for the server, a key that is written is the code's own, and no response's.
      const isOwn =
        /^key(word)?$/.test(kind) &&
        !isTestFile(file) &&
        change.sites.every(({ direction }) => direction === "response");
      const [confidence, reason] = isOwn
        ? (["low", "it is a key that the code writes, and the change is to a response"] as const)
        : judge(change, operation);
      return confidence === "low" && index >= MOST_CHANGES_OF_A_WORD
        ? []
        : [[change, { site, kind, confidence, reason }]];
    });
  }

  /** Where a file's text has a changed name or path that no request explains. Only those places are looked at. */
  offsetsIn({ source: { file, text } }: CodeFile): number[] {
    const { paths, fields } = this.#wanted;
    const names = offsetsOf(fields, text).filter((start) => !this.#explained.has(`${file} ${start}`));
    return this.#byOperation.size > 0 ? [...names, ...offsetsOf(paths, text)] : names;
  }

  in(code: CodeFile, offsets: number[]): [ContractChange, Use][] {
    const { file } = code.source;
    const hasPath = (literal: string): boolean => this.#byOperation.size > 0 && literal.search(this.#wanted.paths) >= 0;
    const near = new Map<unknown, Set<string>>();
    for (const [start, { route }] of this.#callsIn.get(file) ?? [])
      ensure(near, code.symbols.around(start).at(-1), () => new Set()).add(route?.name ?? "");
    return mentionsIn(code, offsets, (name) => this.#byName.has(folded(name)), hasPath).flatMap((mention) =>
      mention.kind === "url" ? this.#ofPath(mention, file) : this.#ofName(mention, code, near),
    );
  }
}
