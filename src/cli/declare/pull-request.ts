import type { Command } from "commander";
import type { PullRequestOptions } from "../../repair/pull-request/types.ts";

export interface PullRequestFlags {
  pr?: boolean;
  prRemote?: string;
  prBase?: string;
  prBranch?: string;
  prApi?: string;
  prProject?: string;
  prTokenEnv?: string;
}

export const withPullRequest = (command: Command): Command =>
  command
    .option("--pr", "on a pass, push a branch and open a pull request (GitHub) or merge request (GitLab)")
    .option("--pr-base <branch>", "the branch to merge into (default: the one checked out)")
    .option("--pr-branch <branch>", "the branch to push (default: one under cutover/)")
    .option("--pr-remote <name>", "the git remote (default: the branch's own, or origin)")
    .option("--pr-api <url>", "the API of a self-hosted forge: https://HOST/api/v3 (GitHub) or /api/v4 (GitLab)")
    .option("--pr-project <owner/name>", "the project on the forge (default: from the remote's address)")
    .option("--pr-token-env <name>", "the variable with the token (default: GITHUB_TOKEN or GITLAB_TOKEN)");

/** Where the forge is, whether or not `--pr` was given. */
export const forgeOptions = (flags: PullRequestFlags): PullRequestOptions => ({
  remote: flags.prRemote,
  base: flags.prBase,
  branch: flags.prBranch,
  api: flags.prApi,
  project: flags.prProject,
  tokenEnv: flags.prTokenEnv,
});

/** Undefined without `--pr`. */
export const pullRequestOptions = (flags: PullRequestFlags): PullRequestOptions | undefined =>
  flags.pr ? forgeOptions(flags) : undefined;
