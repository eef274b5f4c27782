import type { Both, Finding } from "../finding.ts";
import type { RuleId } from "../rules.ts";
import type { SchemaField } from "./fields.ts";
import type { View } from "./view.ts";

/** A field that is `readOnly` has no part in a request, and one that is `writeOnly` none in a response. */
export interface Access {
  readOnly?: boolean;
  writeOnly?: boolean;
}

export interface SchemaFinding extends Finding, Access {
  /** The way from the compared schemas to what changed, such as `.sku`. */
  step?: string;
  newStep?: string;
  /** Reported in its place where values travel as text, as in a query or in XML. */
  asText?: SchemaFinding;
  asParameter?: SchemaFinding;
  /** For a removed field: its object refuses what it does not declare. */
  isRefused?: boolean;
  /** For an added field: its object refused it before. */
  wasRefused?: boolean;
  /** The field that was removed or added, in case it turns out to have moved. */
  field?: SchemaField;
}

/** How a change inside a subschema bears on the whole: `not` turns it around, and `if` may go either way. */
export type Bearing = "same" | "opposite" | "unknown";

export interface Edge extends Access {
  views: Both<View>;
  step: string;
  newStep?: string;
  /** The field's name, if the edge leads to one that kept it. */
  key?: string;
  /** It leads to a branch of a union. Whether null is allowed was settled for the whole. */
  isBranch?: boolean;
  bearing?: Bearing;
  /** Names the keyword in a message, where the place alone would mislead. */
  within?: string;
}

/** What comparing two schemas gives. It is the same wherever they are used. */
export interface Comparison {
  findings: SchemaFinding[];
  edges: Edge[];
}

export const joined = (comparisons: Comparison[]): Comparison => ({
  findings: comparisons.flatMap(({ findings }) => findings),
  edges: comparisons.flatMap(({ edges }) => edges),
});

/** A finding about a keyword, placed at it or, where it is missing, at its schema. */
export function about(views: Both<View>, keywords: string[], rule: RuleId, text: string): SchemaFinding {
  const nodeIn = (view: View) => keywords.map(view.find).find(Boolean);
  const [old, now] = [nodeIn(views.old), nodeIn(views.new)];
  return { rule, text, old: old ?? (now ? undefined : views.old.parts[0]), new: now ?? views.new.parts[0] };
}

export interface Pair {
  views: Both<View>;
  findings: SchemaFinding[];
  links: { edge: Edge; target: Pair }[];
  /** The pairs that link to it. */
  users: Pair[];
  /** It has a finding, or leads to one. */
  differs: boolean;
  /** The manners in which it was reached so far. */
  visited: Set<string>;
}
