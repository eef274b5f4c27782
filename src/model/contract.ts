import type { Json } from "./json.ts";
import type { Path } from "./place.ts";

/** A contract's parsed files, by their path from the project's root. It is plain JSON, so that a packet can hold it. */
export interface ContractSource {
  entry: string;
  files: Record<string, unknown>;
}

export interface Operation {
  /** Method and path template, base path included: `GET /v1/orders/{id}`. */
  name: string;
  /** As declared: `200`, `5XX`, `default`. */
  statuses: string[];
  /** The names of the security schemes that it accepts. */
  schemes: string[];
}

/** What a contract needs to know of an answer. */
export interface CheckedAnswer {
  status: number;
  /** By lower-case name. */
  headers: Record<string, string | string[]>;
  /** Lower case, without parameters. */
  mediaType: string | undefined;
  /** Absent when the answer has no bytes. */
  body?:
    | { kind: "json"; value: Json }
    | { kind: "json-lines"; value: Json[] }
    | { kind: "malformed" }
    | { kind: "text"; text: string }
    | { kind: "bytes" };
}

export type ViolationRule =
  | "undeclared-operation"
  | "undeclared-status"
  | "undeclared-media-type"
  | "missing-header"
  | "invalid-header"
  | "missing-body"
  | "malformed-body"
  | "schema-violation"
  | "write-only-shown";

export interface Violation {
  rule: ViolationRule;
  /** `["status"]`, `["header", name]` or `["body", ...keys]`. A missing property is named in the path. */
  path: Path;
  /** The schema keyword that failed, for a schema violation. */
  keyword?: string;
  /** Says what was expected. It never quotes the answer's values, which may be secret. */
  message: string;
}

export interface Contract {
  readonly operations: readonly Operation[];
  /** `path` is as sent, and may have a query. */
  match(method: string, path: string): Operation | undefined;
  check(method: string, path: string, answer: CheckedAnswer): Violation[];
  /** What the checks so far could not enforce, such as an unknown format, a sentence each. */
  unchecked(): string[];
}
