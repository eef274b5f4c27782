import type { CaseClass } from "./case.ts";
import type { Violation } from "./contract.ts";
import type { Selection } from "./selection.ts";

/** By lower-case name. Only `set-cookie` is a list. */
export type HeaderValues = Record<string, string | string[]>;

export interface Payload {
  body?: string;
  /** The body is not text, and `body` holds its bytes in base64. */
  base64?: true;
}

export interface SentRequest extends Payload {
  method: string;
  /** With its query, exactly as sent. */
  path: string;
  headers: Record<string, string>;
}

/** Why there is no usable answer. `unsent` means that the request could not be built, as when a capture is missing. */
export type Failure = "timeout" | "reset" | "unreachable" | "crashed" | "unreadable" | "too-large" | "unsent";

export interface Answer extends Payload {
  /** 0 with a failure. */
  status: number;
  headers: HeaderValues;
  failure?: Failure;
  detail?: string;
  /** When the request left, in epoch milliseconds, and how long the answer took. */
  at: number;
  ms: number;
  /** The target's own origin, where the answer mentions it. */
  origin?: string;
  /** The contract's verdict on the answer as it arrived, kept where redaction changed the answer. */
  violations?: Violation[];
}

export const ANONYMOUS = "anonymous";
/** The caller of a step that has no identity but carries credentials of its own. */
export const OWN_CREDENTIALS = "(own credentials)";

export type Damage = "changed token" | "unsigned token";
export const damagedCaller = (identity: string, damage: Damage): string => `${identity} (${damage})`;
export const isDamagedCaller = (caller: string): boolean => caller.endsWith(" token)");

export type Respelling = "HEAD" | "trailing slash" | "upper case" | "capital";

/** A step's `expect` with its variables filled. `body` is JSON text. */
export interface Expected {
  status?: number;
  headers?: Record<string, string>;
  body?: string;
}

/** One request to each side, and what came back. */
export interface Exchange {
  /** The case's step, from 0. An observation has the step that it follows or, as a baseline, precedes. */
  step: number;
  observes?: { what: "state" | "audit"; index: number; baseline?: true };
  caller: string;
  operation: string;
  /** As sent to the legacy. */
  request: SentRequest;
  /** Where it differs from `request`. */
  candidateRequest?: SentRequest;
  /** Absent in a fixture with no legacy. */
  legacy?: Answer;
  candidate: Answer;
  /** What the fixture's mapping module made of the candidate's answer. */
  mapped?: Answer;
  /** Further answers of the legacy to the same request. They show its noise. */
  samples?: Answer[];
  expect?: Expected;
  /** Where the candidate's own captures make it differ from `expect`. */
  candidateExpect?: Expected;
  /** The captures that found nothing. */
  missed?: { legacy: string[]; candidate: string[] };
  respelled?: {
    how: Respelling;
    /** What the legacy answers a caller whom it serves at the usual spelling. */
    protectedAnswer?: Answer;
    /** What each side answers at a path that does not exist. Asked only where a side served the respelled request. */
    catchAll?: { legacy: Answer; candidate: Answer };
  };
}

/** One run of a case, or of a request derived from it. A line of `exchanges.jsonl`. */
export interface Trial {
  id: string;
  /** `context` repeats a frozen case to set the scene for the sweep or to learn noise, and is not graded. */
  kind: "frozen" | "derived" | "context";
  /** The frozen case. */
  case: string;
  class: CaseClass;
  tags?: string[];
  owner?: string;
  /** Counts the restarts of the targets. Ids pair within a pass. */
  pass: number;
  /** Each shard has targets of its own, and so passes of its own. */
  shard?: number;
  /** An earlier derived write of this pass took effect on one side only, so that their states differ. */
  diverged?: true;
  exchanges: Exchange[];
}

/** What happened in a run apart from its exchanges. Grading reads it too. */
export interface RunFacts {
  startedAt: string;
  /** How to replay this fixture, to which a finding adds its `--case`. */
  command: string;
  hasLegacy: boolean;
  /** Writes were sampled on a second legacy. */
  writesRepeated: boolean;
  /** A recorded legacy was redacted with another key, so that its placeholders cannot be compared. */
  foreignPlaceholders?: boolean;
  selection?: Selection;
  /** How many shards this packet was merged from. */
  mergedShards?: number;
  /** Sentences on which instances were seen to share state. */
  sharedState: string[];
  /** How often a process died between two requests. */
  strayCrashes: { legacy: number; candidate: number };
  /** What the run could not try, a sentence each. */
  untried: string[];
}

export const succeeded = ({ status }: { status: number }): boolean => status >= 200 && status < 300;
export const redirected = ({ status }: { status: number }): boolean => status >= 300 && status < 400 && status !== 304;

/** The status, or the failure that stands in for it. */
export const outcomeOf = ({ status, failure }: Pick<Answer, "status" | "failure">): string => failure ?? String(status);

export const headerText = (headers: HeaderValues, name: string): string | undefined =>
  Object.hasOwn(headers, name) ? String(headers[name]) : undefined;

export const pathOnly = (path: string): string => path.split("?", 1)[0] as string;

export const failedAnswer = (failure: Failure, detail: string, at = Date.now(), ms = 0): Answer => ({
  status: 0,
  headers: {},
  failure,
  detail,
  at,
  ms,
});
