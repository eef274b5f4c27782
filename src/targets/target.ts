import type { Answer, SentRequest } from "../model/evidence.ts";

/** Where a request stands in the evidence. A recording finds its answer by this; a live target does not need it. */
export interface Slot {
  trial: string;
  exchange: number;
  caller: string;
  part?: "catch-all" | number;
  /** The step expects a 429, which is then an answer and no reason to wait. */
  expectsLimit?: boolean;
}

/** Something that answers requests. A fault of the service is an answer with a `failure`, never an exception. */
export interface Target {
  /** `reset` gives it fresh state. */
  readonly resettable: boolean;
  /** How often its process died with no request to blame. */
  readonly strayCrashes: number;
  /** Resolves once it answers, and throws a CutoverError if it never does. */
  start(): Promise<void>;
  send(request: SentRequest, slot?: Slot): Promise<Answer>;
  reset(): Promise<void>;
  stop(): Promise<void>;
}

export interface TargetContext {
  /** `legacy`, `candidate` or `control`, for messages. */
  role: string;
  folder: string;
  environment: NodeJS.ProcessEnv;
  timeoutMs: number;
  signal: AbortSignal;
}
