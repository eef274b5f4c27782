import { CutoverError } from "../../model/errors.ts";
import { sha256 } from "../../model/hash.ts";
import type { Destination } from "./base.ts";
import { REMOTE } from "./connection.ts";
import type { Git } from "./git.ts";
import { fetchTip, isAncestor } from "./scratch.ts";

/** The same for the same topic, folder and base, and for no other. */
export function branchFor({ branch, base, prefix }: Destination, topic: string): string {
  const words = topic.toLowerCase().match(/[a-z\d]+/g) ?? [];
  const digest = sha256(JSON.stringify([topic, prefix, base])).slice(0, 8);
  return branch ?? `cutover/${[words.join("-").slice(0, 50), digest].filter(Boolean).join("-")}`;
}

/** Ties a commit to its branch, parent and content. One that a person amended or rebased no longer bears it out. */
const trailer = (branch: string, parents: string, tree: string): string =>
  `Cutover-Change: ${sha256(`${branch} ${parents} ${tree}`).slice(0, 32)}`;

async function readCommit(git: Git, commit: string): Promise<{ parents: string; tree: string; text: string }> {
  const text = await git.run(["cat-file", "commit", commit]);
  const headers = text.slice(0, text.indexOf("\n\n"));
  const values = (name: string): string => (headers.match(new RegExp(`(?<=^${name} )\\w+$`, "gm")) ?? []).join(" ");
  return { parents: values("parent"), tree: values("tree"), text };
}

async function commitTree(git: Git, parent: string, tree: string, message: string): Promise<string> {
  const hasIdentity = await git.with({ config: [["user.useConfigOnly", "true"]] }).ask("var", "GIT_COMMITTER_IDENT");
  const identity: [string, string][] = [
    ["user.name", "Cutover"],
    ["user.email", "cutover@localhost"],
  ];
  const signing = (await git.ask("config", "--type=bool", "commit.gpgSign")) === "true" ? ["-S"] : [];
  return git
    .with({ config: hasIdentity ? [] : identity })
    .run(["commit-tree", ...signing, "-p", parent, tree], message);
}

async function isMerged(git: Git, tip: string, { base, branch }: Destination): Promise<boolean> {
  // A branch that the user named may be a lasting one that merely lags behind the base.
  const baseTip = branch === undefined && (await fetchTip(git, base));
  return Boolean(baseTip && (await isAncestor(git, tip, baseTip)));
}

/** Makes the branch one commit on top of the base commit, and returns it. Only Cutover's own commit is replaced. */
export async function pushBranch(
  git: Git,
  to: Destination,
  branch: string,
  tree: string,
  subject: string,
): Promise<string> {
  const tip = await fetchTip(git, branch);
  if (tip) {
    const there = await readCommit(git, tip);
    const isOwn = there.text.includes(`\n${trailer(branch, there.parents, there.tree)}`);
    if (isOwn && there.parents === to.baseCommit && there.tree === tree) return tip;
    if (!isOwn && !(await isMerged(git, tip, to))) {
      throw new CutoverError(
        "input",
        `The branch ${branch} has commits that Cutover did not make, so it was left alone`,
        {
          mend: "Merge or delete that branch, or name another with --pr-branch.",
        },
      );
    }
  }
  const commit = await commitTree(git, to.baseCommit, tree, `${subject}\n\n${trailer(branch, to.baseCommit, tree)}\n`);
  const ref = `refs/heads/${branch}`;
  // The lease fails the push if someone has pushed since the branch was read. A configured option could ask to merge.
  const only = ["--no-follow-tags", "--no-recurse-submodules", `--force-with-lease=${ref}:${tip ?? ""}`];
  await git.with({ config: [["push.pushOption", ""]] }).run(["push", "--quiet", ...only, REMOTE, `${commit}:${ref}`]);
  return commit;
}
