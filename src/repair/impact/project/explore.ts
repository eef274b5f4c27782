import { posix } from "node:path";
import { ensure } from "../../../model/maps.ts";
import { escapeRegExp } from "../../../model/words.ts";
import { countBelow } from "../../source/search.ts";
import { offsetsOf } from "../../source/words.ts";
import type { Request } from "../flow/values.ts";
import { isDistinctive } from "../names.ts";
import type { Interpreter } from "./interpreter.ts";
import { type CodeFile, type Project, parsedAhead } from "./project.ts";

/** How many callers away from a request the code is followed. */
const MOST_WAVES = 6;
/** How many constants or types in a row are followed while none leads to a request. */
const MOST_IDLE_WAVES = 2;
const MOST_HINTS = 30;
/** Up to this many names, one pattern finds them faster than looking up every word. */
const FEW_NAMES = 200;
const EXPORTS_DEFAULT = /export default|module\.exports\s*=/;

interface Place {
  file: string;
  start: number;
}

export interface Search {
  /** Finds where a path or an operation id of a changed operation may stand. */
  anchors: RegExp;
  /** Finds the changed names. */
  fields: RegExp;
  /** The places that a request depends on, if it matters. The code that uses what is declared there is followed next. */
  leadsOf(request: Request): Place[];
}

/** A name that leads to a request, and the words by which a file shows that it means this one. */
type Leads = Map<string, { files: Set<string>; hints: Set<string> }>;

/** Beside a slash, or the whole of a constant such as `CHARGES = "charges"`. */
function isInPath(text: string, start: number): boolean {
  const [head, tail] = [text.slice(Math.max(0, start - 60), start), text.slice(start, start + 80)];
  return (
    head.endsWith("/") ||
    /^[\w.-]+\//.test(tail) ||
    /["'`]\/["'`]\)/.test(tail) ||
    /([A-Z]{3}|Path|Resource)\w* ?[=:] ?["'`]$/.test(head)
  );
}

function within(offsets: number[]): (start: number, end: number) => boolean {
  offsets.sort((left, right) => left - right);
  return (start, end) => (offsets[countBelow(offsets, start)] ?? end) < end;
}

function finderFor(leads: Leads, fields: RegExp): (code: CodeFile) => number[] {
  const names = [...new Set([...leads.keys()].map((key) => key.slice(key.indexOf(" ") + 1)))];
  const pattern =
    names.length > FEW_NAMES ? /[\w$]+/g : new RegExp(`\\b(?:${names.map(escapeRegExp).join("|")})\\b`, "g");
  return ({ source: { file, text }, language }) => {
    const verdicts = new Map<string, boolean>();
    const means = (name: string): boolean => {
      const lead = leads.get(`${language} ${name}`);
      if (!lead) return false;
      if (isDistinctive(name) || /^[A-Z]/.test(name) || lead.files.has(file) || text.search(fields) >= 0) return true;
      return [...lead.hints].some((hint) => text.includes(hint));
    };
    const found = [...text.matchAll(pattern)].filter(([name]) => ensure(verdicts, name, () => means(name)));
    // `import { charge as pay }`
    const aliases = found.flatMap(
      ({ 0: name, index }) => /^ as (\w+)/.exec(text.slice(index + name.length, index + name.length + 60))?.[1] ?? [],
    );
    return [
      ...found.map(({ index }) => index),
      ...aliases.flatMap((alias) => offsetsOf(new RegExp(`\\b${alias}\\b`, "g"), text)),
    ];
  };
}

/** Enters the code that names a changed operation, then the code that uses that code, and so on outward. */
export async function explore(
  project: Project,
  interpreter: Interpreter,
  { anchors, fields, leadsOf }: Search,
): Promise<void> {
  const followed = new Set<string>();
  const hasDefault = new Map<string, boolean>();
  let find = ({ source }: CodeFile): number[] => offsetsOf(anchors, source.text);
  for (let wave = 0, idle = 0, judged = interpreter.facts.requests.length; wave < MOST_WAVES; wave++) {
    const leads: Leads = new Map();
    const follow = ({ file, start }: Place, onlyOutsideFunctions = false): void => {
      const chain = project.get(file).symbols.around(start);
      if (onlyOutsideFunctions && chain.some(({ kind }) => kind === "function")) return;
      const isInFunction = chain.some(({ kind }) => kind === "function");
      const declared = onlyOutsideFunctions
        ? chain.slice(-1)
        : chain.filter(({ kind }) => !isInFunction || kind !== "type");
      const names = declared
        .flatMap(({ name }) => /[\w$]+$/.exec(name) ?? [])
        .filter((name) => !/^(constructor|__init__|main|module|exports)$/.test(name));
      const stem = posix.basename(file.replace(/(\/(index|__init__))?\.\w+$/, ""));
      // What is exported as the default goes by any name, and only its file tells.
      const isDefault = ensure(hasDefault, file, () => EXPORTS_DEFAULT.test(project.get(file).source.text));
      for (const name of isDefault ? [...names, ...(stem.match(/[\w$]+/g) ?? []).slice(0, 1)] : names) {
        if (followed.has(`${file} ${name}`)) continue;
        followed.add(`${file} ${name}`);
        const lead = ensure(leads, `${project.get(file).language} ${name}`, () => ({
          files: new Set<string>(),
          hints: new Set<string>(),
        }));
        lead.files.add(file);
        for (const hint of [stem, chain[0]?.name.split(".")[0] ?? stem])
          if (hint !== name && lead.hints.size < MOST_HINTS) lead.hints.add(hint);
      }
    };
    const hits = [...project.files.values()]
      .map((code) => ({ code, offsets: find(code) }))
      .filter(({ offsets }) => offsets.length > 0);
    for await (const { code, offsets } of parsedAhead(hits, ({ code }) => code.symbols.needTree)) {
      const { file } = code.source;
      code.symbols.readAll();
      const [isLead, before] = [within(offsets), interpreter.facts.requests.length];
      // A bare word is too common to follow out of its file; a piece of a path is not.
      const starts = wave > 0 ? offsets : offsets.filter((start) => isInPath(code.source.text, start));
      const holdsStart = within(starts);
      const givers = interpreter.enter(file, isLead, wave === 0 ? isLead : () => false);
      for (const giver of wave === 0 ? givers : []) if (holdsStart(giver.start, giver.end)) follow(giver);
      for (const start of idle < MOST_IDLE_WAVES ? starts : []) follow({ file, start }, true);
      // Other methods may use what these stored.
      if (interpreter.facts.requests.length > before)
        interpreter.enter(file, within(offsetsOf(fields, code.source.text)), () => false);
      code.release();
    }
    const { requests } = interpreter.facts;
    const places = requests.slice(judged).flatMap(leadsOf);
    for (const place of places) follow(place);
    [judged, idle] = [requests.length, places.length > 0 ? 0 : idle + 1];
    if (leads.size === 0) return;
    find = finderFor(leads, fields);
  }
}
