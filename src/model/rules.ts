import type { JsonObject } from "./json.ts";

/** An operation on each side, and the fields that moved: legacy place to candidate place. */
export interface MappingEntry {
  legacy: string;
  candidate: string;
  request?: Record<string, string>;
  response?: Record<string, string>;
  /** The candidate's statuses that `response` applies to, such as `404` or `4xx`. */
  statuses?: string[];
}

/** Exactly one of the six kinds is set. */
export interface ComparisonRule {
  ignore?: string;
  varies?: string;
  unordered?: string;
  key?: string;
  tolerance?: string;
  within?: number;
  nullAsAbsent?: string;
  /** Statuses, ranges such as `5xx`, and failures such as `timeout`. */
  equivalentStatuses?: string[];
  operation?: string;
  reason?: string;
}

export interface ErrorRules {
  equivalence: "status" | "class" | "exact";
  /** The places that `exact` compares; none means the whole body. */
  fields: string[];
}

/** An answer that refuses the caller although its status does not say so. */
export interface RefusalRule {
  status?: number;
  body?: JsonObject;
  text?: string;
}

export interface Exception {
  /** Absent for a finding of the whole run. */
  case?: string;
  step?: number;
  at: string;
  legacy: string;
  candidate: string;
  owner: string;
  reason: string;
  /** The last day on which it holds, in UTC. */
  expires: string;
}

export interface Declaration {
  operation: string;
  identity?: string;
  at?: string;
  owner: string;
  reason: string;
}

export interface Policy {
  /** Milliseconds. */
  latency?: { percentile: 50 | 90 | 95 | 99; atMost?: number; atMostTimesLegacy?: number };
  signatures?: number;
  /** How long a signed go stays good, in milliseconds. */
  expiresAfter?: number;
}

/** All that grading needs from a fixture. It is plain JSON, and frozen in the packet. */
export interface Rules {
  owner?: string;
  /** `refused` marks an identity whose credentials are meant to be invalid. */
  identities: { name: string; refused?: boolean }[];
  mapping: MappingEntry[];
  compare: ComparisonRule[];
  errors: ErrorRules;
  refusals: RefusalRule[];
  exceptions: Exception[];
  declarations: Declaration[];
  clockToleranceMs: number;
  policy: Policy;
}

/** Matches `404`, `4xx` and the name of a failure. */
export const statusMatches = (pattern: string, outcome: number | string): boolean =>
  pattern === String(outcome) || pattern.toLowerCase() === `${String(outcome)[0]}xx`;
