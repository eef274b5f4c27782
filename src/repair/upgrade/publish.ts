import { CutoverError } from "../../model/errors.ts";
import { plural } from "../../model/words.ts";
import {
  type Connection,
  commentOnRequest,
  connect,
  type Destination,
  type ForgeRequest,
  openPullRequest,
  type PullRequestOptions,
  type PullRequestResult,
  setCommitStatus,
} from "../pull-request/index.ts";
import type { FileChange } from "../workspace/patch.ts";
import { sectionsOf, tally } from "./report/sections.ts";
import type { UpgradeResult } from "./result.ts";

export interface Review {
  connection: Connection;
  request: ForgeRequest;
}

/** The status goes to the request's newest commit, so that commit has to be what is checked out. */
export async function openReview(
  folder: string,
  number: number,
  options: PullRequestOptions,
  env: NodeJS.ProcessEnv,
): Promise<Review> {
  const connection = await connect(folder, options, env);
  const request = await connection.forge.request(number);
  const git = connection.git();
  const [head, base, merged] = (await git.run(["log", "-1", "--format=%H %P"])).split(" ");
  // CI checks out the request merged into its base.
  const isMerge =
    merged === request.commit &&
    (await git.ask("merge-base", "--is-ancestor", `${base}`, `${connection.remote}/${request.base}`)) === "";
  if (head !== request.commit && !isMerge) {
    throw new CutoverError(
      "usage",
      `request ${number} is at commit ${request.commit.slice(0, 12)}, which is not what is checked out`,
      {
        mend: `Check out its branch, ${request.branch}.`,
      },
    );
  }
  if ((await git.run(["status", "--porcelain", "-uno"])) !== "")
    throw new CutoverError(
      "usage",
      "the checkout has changes that are not committed, so its result would not be the request's",
    );
  return { connection, request };
}

async function postReview(
  { connection, request: { number, url, commit } }: Review,
  result: UpgradeResult,
): Promise<UpgradeResult["request"]> {
  const topic = `upgrade${connection.prefix && `/${connection.prefix.slice(0, -1)}`}`;
  await setCommitStatus(connection, {
    commit,
    verdict: result.verdict,
    name: `cutover/${topic}`,
    description: `${result.veto ? "reject" : result.verdict}: ${tally(result)}`,
  });
  const { action } = await commentOnRequest(connection, number, topic, sectionsOf(result));
  return { number, url, commit, comment: action };
}

function proposeSafeSet(to: Destination, result: UpgradeResult, changes: FileChange[]): Promise<PullRequestResult> {
  const safe = result.reports.filter(({ status }) => status === "safe");
  const steps = safe.map(({ dependency, from, to: version }) => `${dependency} from ${from} to ${version}`);
  const left = result.reports.length - safe.length;
  return openPullRequest(to, {
    verdict: "pass",
    topic: "upgrade",
    title: `Upgrade ${steps.length === 1 ? steps[0] : plural(steps.length, "dependency", "dependencies")}`,
    rootCause: [
      `Newer versions are out. The checks pass with those below${left > 0 ? `; ${plural(left, "other upgrade is", "other upgrades are")} left out` : ""}.`,
    ],
    fix: steps,
    results: result.checks,
    sections: sectionsOf(result),
    files: changes.map(({ file, before, after }) => ({ path: file, before, after })),
  });
}

/** A forge that refuses must not cost the result of a long run. */
export async function publish(
  result: UpgradeResult,
  changes: FileChange[],
  to: Destination | undefined,
  review: Review | undefined,
): Promise<UpgradeResult> {
  try {
    if (review) return { ...result, request: await postReview(review, result) };
    if (!to) return result;
    if (changes.length === 0)
      return { ...result, notes: [...result.notes, "There is no safe set, so no request was opened."] };
    return { ...result, pullRequest: await proposeSafeSet(to, result, changes) };
  } catch (error) {
    if (!(error instanceof CutoverError)) throw error;
    return { ...result, forgeError: [error.message, error.mend].filter(Boolean).join(". ") };
  }
}
