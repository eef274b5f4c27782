import type { Json, JsonObject } from "./json.ts";

export const CASE_CLASSES = ["representative", "boundary", "malformed", "authorization", "timeout", "unknown"] as const;
export type CaseClass = (typeof CASE_CLASSES)[number];

/** A request in the legacy API's terms. Its strings may hold `{{name}}`. */
export interface CaseRequest {
  method: string;
  path: string;
  query?: JsonObject;
  /** By lower-case name. */
  headers?: Record<string, string>;
  body?: Json;
  text?: string;
  form?: JsonObject;
  multipart?: JsonObject;
  base64?: string;
  /** `{{name}}` is plain text in this request. */
  literal?: boolean;
}

export interface Expectation {
  status?: number;
  headers?: Record<string, string>;
  /** A subset of the body. */
  body?: Json;
}

export interface Step {
  as?: string;
  request: CaseRequest;
  /** Variable name to the place that fills it. */
  capture?: Record<string, string>;
  expect?: Expectation;
  /** The variables that the request reads. */
  uses: readonly string[];
}

export interface Case {
  id: string;
  class: CaseClass;
  tags?: string[];
  owner?: string;
  steps: Step[];
  observe?: { state: Step[]; audit: Step[] };
  /** The file that holds it; captures reach later cases of the same file. */
  file: string;
}

const SAFE_METHODS = new Set(["GET", "HEAD", "OPTIONS", "QUERY"]);

export const isSafeMethod = (method: string): boolean => SAFE_METHODS.has(method);

export const isWrite = ({ method, headers }: { method: string; headers?: Record<string, string> }): boolean =>
  !isSafeMethod(method) || !isSafeMethod(headers?.["x-http-method-override"]?.toUpperCase() ?? method);

export const hasWrite = ({ steps }: Case): boolean => steps.some(({ request }) => isWrite(request));

/** One request that nothing else builds on. */
export const standsAlone = ({ steps, observe }: Case): boolean => steps.length === 1 && !observe && !steps[0]?.capture;

export const allSteps = ({ steps, observe }: Case): Step[] =>
  observe ? [...steps, ...observe.state, ...observe.audit] : steps;

export const VARIABLE = /\{\{\s*([A-Za-z_][\w.-]*)\s*\}\}/g;
