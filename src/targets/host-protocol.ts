/** On an answer: the handler gave none. The value is the failure, and the same name with `-detail` says why. */
export const FAILURE_HEADER = "x-cutover-failure";
/** On a request: only see whether the process still turns. */
export const PING_HEADER = "x-cutover-ping";
