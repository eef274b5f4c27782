import type { Section } from "../../report/signed/outline.ts";
import type { Verdict } from "../verdict/evidence.ts";

/** Where a request goes. Each has a default that fits a plain clone and the forges' own CI. */
export interface PullRequestOptions {
  /** The git remote. Default: the current branch's, or `origin`. */
  remote?: string;
  /** The branch to merge into. Default: the one that is checked out. */
  base?: string;
  /** The branch to push. Default: one under `cutover/` that is the same on every run. */
  branch?: string;
  /** The forge's REST API. One that ends in `/api/v4` is GitLab's, any other GitHub's. */
  api?: string;
  /** `owner/name`, or `group/subgroup/name`. Default: the path in the remote's address. */
  project?: string;
  /** The environment variable that holds the token. */
  tokenEnv?: string;
}

/** Plain text, never Markdown: it is escaped when it is sent. */
export interface RequestSection extends Section {
  /** Shown as it is, in a fixed-width block. */
  code?: string;
}

export interface PatchedFile {
  /** Relative to the folder that was repaired. */
  path: string;
  /** What the checks saw before the patch, which must be what the base commit holds. None for a new file. */
  before: Uint8Array | string | undefined;
  /** None deletes the file. The same as `before` only insists that the file is committed. */
  after: Uint8Array | string | undefined;
  /** It is written anew, so what the commit holds there does not matter. */
  replaces?: boolean;
}

export interface Proposal {
  verdict: Verdict;
  /** Names the branch, so that a second run with the same topic updates the same request. */
  topic: string;
  title: string;
  rootCause: string[];
  fix: string[];
  results: { check: string; before: string; after: string }[];
  /** They follow the results. */
  sections?: RequestSection[];
  files: PatchedFile[];
}

export interface PullRequestResult {
  action: "opened" | "updated";
  forge: "github" | "gitlab";
  number: number;
  url: string;
  branch: string;
  commit: string;
  base: string;
  baseCommit: string;
}

/** A pull request or a merge request, as its forge describes it. */
export interface ForgeRequest {
  number: number;
  url: string;
  base: string;
  branch: string;
  /** The newest commit of its branch. */
  commit: string;
}

export interface CommitStatus {
  /** The commit that was checked, in full. */
  commit: string;
  /** Only a pass shows as a success. */
  verdict: Verdict;
  /** The name of the check, such as `cutover/upgrade`. */
  name: string;
  description: string;
  url?: string;
}

export interface RequestText {
  title: string;
  body: string;
}

/** What GitHub and GitLab both do. Text is sent as it is given. */
export interface Forge {
  request(number: number): Promise<ForgeRequest>;
  /** The open request from this branch of the project itself, not of a fork. */
  findOpen(branch: string): Promise<ForgeRequest | undefined>;
  create(branch: string, base: string, text: RequestText): Promise<ForgeRequest>;
  update(number: number, text: RequestText): Promise<ForgeRequest>;
  /** The comments that the token's own user wrote. */
  ownComments(number: number): Promise<{ id: number; body: string }[]>;
  addComment(number: number, body: string): Promise<number>;
  editComment(number: number, id: number, body: string): Promise<void>;
  setStatus(status: CommitStatus): Promise<void>;
}
