import type { Comparison } from "../../compare/comparison.ts";
import type { Mapping } from "../../compare/mapping/mapping.ts";
import { WrittenRules } from "../../compare/written-rules.ts";
import type { Answer } from "../../model/evidence.ts";
import type { Rules } from "../../model/rules.ts";
import type { Limits } from "./limits.ts";
import { type Layout, type Line, type Marking, sideBySide } from "./side-by-side.ts";
import { clip, contrast } from "./text.ts";

export interface AnswerPart {
  title: string;
  lines: Line[];
}

interface Setting {
  rules: Rules;
  mapping: Mapping;
  limits: Limits;
  ofRun: ReadonlySet<string>;
}

const TREE_FORMATS: Record<string, string> = { "json-lines": "JSON lines", form: "form", multipart: "multipart" };

export const statusText = ({ status, failure, detail }: Answer): string =>
  failure ? `${failure}${detail ? ` (${clip(detail, 200)})` : ""}` : String(status);

/** Status, headers, cookies and body of both answers, the candidate's in the legacy's terms. */
export function answerParts(comparison: Comparison, markings: Map<string, Marking>, setting: Setting): AnswerPart[] {
  const { rules, mapping, limits, ofRun } = setting;
  const { exchange } = comparison;
  const size = Math.max(exchange.legacy?.body?.length ?? 0, exchange.candidate.body?.length ?? 0);
  const status = { title: "Status", lines: [statusLine(comparison, markings)] };
  if (size > limits.body) return [status, { title: "Body, too long to lay out", lines: [rawLine(comparison, limits)] }];

  const written = new WrittenRules(rules.compare, exchange);
  const layout: Layout = {
    markings,
    ofRun,
    longestValue: limits.value,
    compact: size > limits.spelledOut,
    isSpelling: (left, right) =>
      comparison.withoutOrigins(left) === mapping.toLegacyUrls(comparison.withoutOrigins(right)),
    keyOf: (list) => written.keyOf(list),
  };
  // With no legacy the candidate faces itself, and only what a finding names is marked.
  const { candidate, legacy = candidate } = comparison;
  const kind = (legacy.parsed ?? candidate.parsed)?.kind ?? "json";
  const format = /^(xml|html|csv)$/.test(kind) ? kind.toUpperCase() : TREE_FORMATS[kind];
  const titles = { header: "Headers", cookie: "Cookies", body: format ? `Body (${format}, as a tree)` : "Body" };
  const parts = Object.entries(titles).map(([part, title]) => ({
    title,
    lines: sideBySide(legacy.tree[part], candidate.tree[part], [part], layout),
  }));
  return [status, ...parts.filter(({ lines }) => lines.length > 0)];
}

function statusLine({ exchange }: Comparison, markings: Map<string, Marking>): Line {
  const answer = exchange.mapped ?? exchange.candidate;
  const [left, right] = [statusText(exchange.legacy ?? answer), statusText(answer)];
  const marking = markings.get("status");
  if (left === right) return { depth: 0, legacy: [left], candidate: [right], ...marking };
  return {
    depth: 0,
    legacy: ["", left, ""],
    candidate: ["", right, ""],
    mark: "differs",
    label: "differs",
    ...marking,
  };
}

function rawLine({ exchange: { candidate, legacy = candidate } }: Comparison, { value }: Limits): Line {
  const [left, right] = [legacy.body ?? "", candidate.body ?? ""];
  if (left === right) return { depth: 0, legacy: [clip(left, value)], candidate: [clip(right, value)] };
  const [mine, theirs] = contrast("", left, right, value);
  return { depth: 0, legacy: mine, candidate: theirs, mark: "differs", label: "first difference" };
}
