export { type Destination, preparePullRequest } from "./base.ts";
export { type CommentResult, commentOnRequest, setCommitStatus } from "./comment.ts";
export { type Connection, connect } from "./connection.ts";
export { openPullRequest, pullRequestLine } from "./open.ts";
export type * from "./types.ts";
