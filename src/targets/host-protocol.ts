/** On an answer: the handler gave none. The value is the failure, and the same name with `-detail` says why. */
export const FAILURE_HEADER = "x-cutover-failure";
/** On a request: only see whether the process still turns. */
export const PING_HEADER = "x-cutover-ping";

/** What a host is sent on its channel, when it is to begin. It writes back once it listens. */
export interface Orders {
  /** The target's JavaScript. Without it, the host loads the file. */
  code?: string;
  /** Each gets a copy of its own of that code. */
  ports: number[];
}
