import { sha256 } from "../../../model/hash.ts";
import { ensure } from "../../../model/maps.ts";
import { plural } from "../../../model/words.ts";
import type { Edit, Plan, Usage } from "../../plan/format.ts";
import { readSource, type SourceFile } from "../../source/files.ts";
import { lineBefore } from "../code/found.ts";
import { describe, keyOf } from "../identifier.ts";
import type { Identifier, JudgedNotice, Located, Notice } from "../types.ts";
import { rewrite } from "./rewrite.ts";
import type { Successor } from "./successors.ts";

export type Fixes = Pick<Plan, "changes" | "usages" | "actions" | "questions" | "uncertain">;

/** Two notices about one thing make one change, since their edits would fall on the same text. */
interface Subject {
  of: Identifier;
  about: JudgedNotice<Located>[];
  places: Located[];
}

const RISKS: Partial<Record<Identifier["type"], string[]>> = {
  model: ["Another model answers differently, and may differ in price, limits and accepted parameters."],
  host: ["Requests, with their credentials, go to a host that a feed named. Check that it is the provider's."],
  endpoint: ["The new endpoint may take or return other fields."],
  "api-version": ["Only the version is changed. The new one may need other fields."],
};

function subjectsOf(notices: JudgedNotice<Located>[]): Subject[] {
  const subjects = new Map<string, Subject>();
  for (const notice of notices) {
    for (const of of notice.identifiers) {
      const key = keyOf(of);
      const places = (): Located[] => notice.usages.filter((usage) => keyOf(usage.of) === key);
      ensure(subjects, key, () => ({ of, about: [], places: places() })).about.push(notice);
    }
  }
  return [...subjects.values()].filter(({ places }) => places.length > 0);
}

function usageAt(
  { file, line, start, end, kind, identifier, of }: Located,
  source: SourceFile,
): Omit<Usage, "id" | "change"> {
  // The key and the identifier, and nothing else of the line, which may hold a secret.
  const [, key] = /\b([A-Za-z_-]{1,30})["']? ?[:=] ?["'`]?$/.exec(lineBefore(source.text, start)) ?? [];
  return {
    file,
    line,
    symbol: "<module>",
    context: key ? `${key}: ${identifier}` : identifier,
    kind: of.type === "endpoint" ? "url" : "literal",
    confidence: "high",
    reason: `the whole identifier, in a ${kind} file`,
    fileHash: source.hash,
    start,
    end,
  };
}

function whyByHand({ of, about }: Subject, successors: Successor[]): string {
  const names = successors.map(({ name }) => name).join(" or ");
  if (names) return `Move from ${describe(of)} to ${names} by hand where replacing the text is not enough.`;
  return about.some(({ replacements }) => replacements.length > 0)
    ? `Each stated replacement for ${describe(of)} is retired too.`
    : `No replacement for ${describe(of)} is stated.`;
}

/** One replacement makes an action, and several a choice. What no edit can mend is listed as uncertain. */
export function planFixes(
  root: string,
  notices: JudgedNotice<Located>[],
  successorsOf: (notice: Notice, of: Identifier) => Successor[],
): Fixes {
  const plan: Fixes = { changes: [], usages: [], actions: [], questions: [], uncertain: [] };
  const sources = new Map<string, ReturnType<typeof readSource>>();
  const taken = new Set<string>();
  for (const subject of subjectsOf(notices)) {
    const { of, about, places } = subject;
    const [first] = about as [JudgedNotice<Located>];
    const [name, tag] = [describe(of), sha256(keyOf(of)).slice(0, 8)];
    const change = first.identifiers.length > 1 ? `${first.id}-${tag}` : first.id;
    plan.changes.push({ id: change, message: `${name}: ${first.reason} (${first.source})` });
    const offered = about.flatMap((notice) => successorsOf(notice, of));
    const successors = [...new Map(offered.map((each) => [each.name, each])).values()];
    const mended = new Map<string, Edit[]>();
    const byHand: string[] = [];
    for (const place of places) {
      const source = ensure(sources, place.file, () => readSource(root, place.file));
      if ("reason" in source) continue;
      const id = `usage-${plan.usages.length + 1}`;
      plan.usages.push({ id, change, ...usageAt(place, source) });
      const edits = successors.flatMap((each) => rewrite(place, each.name, source.text) ?? []);
      const ends = [`${place.file} ${place.start}..`, `${place.file} ..${place.end}`];
      if (source.lossy || ends.some((end) => taken.has(end)) || edits.length < (successors.length || 1))
        byHand.push(id);
      else {
        mended.set(id, edits);
        for (const end of ends) taken.add(end);
      }
    }
    if (byHand.length > 0) plan.uncertain.push({ change, usages: byHand, reason: whyByHand(subject, successors) });
    const usages = [...mended.keys()];
    const choices = successors.map(({ name: answer }, position) => {
      const edits = [...mended.values()].map((each) => each[position] as Edit);
      return { answer, edits, retires: [...new Set(edits.map(({ before }) => before))] };
    });
    const risks = [...new Set([...(RISKS[of.type] ?? []), ...successors.flatMap((each) => each.risks)])];
    if (!choices[0] || usages.length === 0) continue;
    if (choices.length > 1) {
      const text = [`Which of the stated replacements takes the place of ${name}?`, ...risks].join(" ");
      plan.questions.push({ id: `choose-${tag}`, change, usages, text, choices });
      continue;
    }
    const { answer, edits, retires } = choices[0];
    const summary = `Replace ${name} with ${answer} in ${plural(usages.length, "place")}`;
    plan.actions.push({ id: `replace-${tag}`, change, usages, summary, origin: "rule", risks, edits, retires });
  }
  return plan;
}
