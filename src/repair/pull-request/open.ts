import { CutoverError } from "../../model/errors.ts";
import { plural } from "../../model/words.ts";
import { ForgeRefusal } from "./api.ts";
import type { Destination } from "./base.ts";
import { branchFor, pushBranch } from "./branch.ts";
import { withScratch } from "./scratch.ts";
import { plainLine, renderBody } from "./text.ts";
import { patchedTree } from "./tree.ts";
import type { ForgeRequest, Proposal, PullRequestResult, RequestSection, RequestText } from "./types.ts";

/** The checks ran on the work tree, so a reviewer is told if that was more than the commit. */
async function baseSection({ git, prefix, baseCommit }: Destination): Promise<RequestSection> {
  const status = await git().run(["status", "--porcelain", "-z", "--no-renames", "-uno", "--", prefix || "."]);
  const count = status.split("\0").length - 1;
  const lines = [`Cutover made this change on commit ${baseCommit}. It does not merge: that is for a person to do.`];
  if (count > 0) lines.push(`The checks also saw uncommitted changes to ${plural(count, "file")}, which are not here.`);
  return { title: "Base", lines };
}

async function describe(to: Destination, proposal: Proposal): Promise<RequestText> {
  const results = proposal.results.map(({ check, before, after }) => [check, before, after]);
  const body = renderBody("<!-- cutover -->", [
    { title: "Root cause", lines: proposal.rootCause },
    { title: "Fix", lines: proposal.fix },
    { title: "Results", table: [["check", "before", "after"], ...results] },
    ...(proposal.sections ?? []),
    await baseSection(to),
  ]);
  return { title: plainLine(to.withoutToken(proposal.title), 200), body };
}

/** Another run may have opened it meanwhile, or a server error may hide that this one did. */
const create = ({ forge, base }: Destination, branch: string, text: RequestText): Promise<ForgeRequest> =>
  forge.create(branch, base, text).catch(async (error) => {
    const mayExist = error instanceof ForgeRefusal && (error.status >= 500 || [409, 422].includes(error.status));
    const found = mayExist && (await forge.findOpen(branch));
    if (found) return forge.update(found.number, text);
    throw error;
  });

/** Pushes the patched files to a branch of their own, and opens its request or brings it up to date. */
export async function openPullRequest(to: Destination, proposal: Proposal): Promise<PullRequestResult> {
  if (proposal.verdict !== "pass")
    throw new CutoverError("usage", `Only a pass becomes a pull request, and the verdict is ${proposal.verdict}`);
  const { forge, base, baseCommit } = to;
  const branch = branchFor(to, proposal.topic);
  const text = await describe(to, proposal);
  return withScratch(to.git(), async (git) => {
    const tree = await patchedTree(git, to, proposal.files);
    const open = await forge.findOpen(branch);
    if (open && open.base !== base) {
      throw new CutoverError("input", `The branch ${branch} already has a request into ${open.base}: ${open.url}`, {
        mend: "Name another branch with --pr-branch.",
      });
    }
    const commit = await pushBranch(git, to, branch, tree, text.title);
    const { number, url } = await (open ? forge.update(open.number, text) : create(to, branch, text));
    return { action: open ? "updated" : "opened", forge: to.kind, number, url, branch, commit, base, baseCommit };
  });
}

/** One line for the terminal. */
export const pullRequestLine = ({ action, forge, url }: PullRequestResult): string =>
  `${action === "opened" ? "Opened" : "Updated"} the ${forge === "github" ? "pull" : "merge"} request ${url}`;
