import { CutoverError } from "../../model/errors.ts";
import type { ModelOptions } from "../model/types.ts";
import type { PullRequestOptions } from "../pull-request/types.ts";
import type { CheckOptions } from "../verdict/checks.ts";

/** Which upgrades are wanted. In a name, `*` stands for any text. */
export interface Selection {
  include?: string[];
  exclude?: string[];
  /** `NAME@VERSION`: `express@4` allows any 4.x, and `express@4.19.2` nothing above that. */
  max?: string[];
  pre?: boolean;
  /** Stay within the major version, or under 1.0 within the minor one. */
  compatible?: boolean;
}

export interface UpgradeOptions extends Selection, CheckOptions, ModelOptions {
  /** A folder or a git URL. */
  repo: string;
  /** Only say what is outdated. Nothing is installed or checked. */
  list?: boolean;
  allowScripts?: boolean;
  /** How often a failure must show, and the safe set then pass, before anything is blamed. Default 3. */
  repeat?: number;
  /** False keeps Cutover from asking GitHub for the notes of a package that ships no fitting changelog. */
  releaseNotes?: boolean;
  /** A git revision. Judge the upgrades that the checkout has made since it branched from there. */
  against?: string;
  /** The number of the pull request or merge request that is checked out: judge it, comment, and set its status. */
  request?: number;
  /** Open a request with the safe set. */
  pr?: boolean;
  forge?: PullRequestOptions;
  cwd?: string;
  signal?: AbortSignal;
  onProgress?: (line: string) => void;
}

export const DEFAULT_REPEATS = 3;

export function checkOptions({
  against,
  request,
  pr,
  list,
  include,
  exclude,
  max,
  pre,
  compatible,
  repeat = DEFAULT_REPEATS,
}: UpgradeOptions): void {
  const refuse = (message: string): never => {
    throw new CutoverError("usage", message);
  };
  if (!Number.isInteger(repeat) || repeat < 1 || repeat > 100) refuse("--repeat takes a whole number from 1 to 100");
  if (request !== undefined && !(Number.isInteger(request) && request > 0))
    refuse("--request takes the number of a pull request or merge request");
  if ((against ?? request) !== undefined && [pr, include, exclude, max, pre, compatible].some(Boolean))
    refuse(
      "--against and --request judge the upgrades that were made, so they take no --pr and no option that chooses upgrades",
    );
  if (list && (pr || request)) refuse("--list checks nothing, so there would be nothing to send to the forge");
}
