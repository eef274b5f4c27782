import { existsSync } from "node:fs";
import { CutoverError } from "../../model/errors.ts";
import { type ForgeAddress, forgeAddress } from "./address.ts";
import { ForgeApi } from "./api.ts";
import { Git } from "./git.ts";
import { gitHub } from "./github.ts";
import { gitLab } from "./gitlab.ts";
import { withoutToken } from "./text.ts";
import type { Forge, PullRequestOptions } from "./types.ts";

/** The remote under a name of its own. It has no refspec, so talking to it moves none of the user's refs. */
export const REMOTE = "cutover-pull-request";

/** A repository and its forge. The token is held in closures, so that printing one shows none. */
export interface Connection {
  kind: ForgeAddress["kind"];
  forge: Forge;
  /** Runs at the top of the work tree. */
  git(): Git;
  withoutToken(text: string): string;
  /** The repaired folder within the repository: empty, or ending in a slash. */
  prefix: string;
  remote: string;
  /** The branch that is checked out, by its name on the remote. */
  current: string | undefined;
}

/** Git gets the token only if the remote is the forge itself. Elsewhere, and over SSH, it uses the user's own means. */
function remoteConfig(remote: string, { kind, api, token }: ForgeAddress): [string, string][] {
  const url = URL.parse(remote);
  const site = api.pathname === "/" ? api.origin.replace("://api.", "://") : api.origin;
  if (url?.origin !== site) return [[`remote.${REMOTE}.url`, remote]];
  const plain = url.origin + url.pathname;
  const basic = Buffer.from(`${kind === "github" ? "x-access-token" : "oauth2"}:${token}`).toString("base64");
  return [
    [`remote.${REMOTE}.url`, plain],
    // An empty value drops the header that a CI checkout left behind.
    [`http.${plain}.extraHeader`, ""],
    [`http.${plain}.extraHeader`, `Authorization: Basic ${basic}`],
    [`http.${plain}.followRedirects`, "false"],
  ];
}

/** Finds the repository around `folder`, its forge and the token. It sends nothing. */
export async function connect(
  folder: string,
  options: PullRequestOptions,
  env: NodeJS.ProcessEnv = process.env,
): Promise<Connection> {
  if (!existsSync(folder)) throw new CutoverError("input", `${folder} does not exist`);
  const git = Git.in(folder, env);
  const located = await git.run(["rev-parse", "--show-toplevel", "--show-prefix"]).catch((error: Error) => {
    throw new CutoverError("usage", `A pull request needs a git repository around ${folder}: ${error.message}`);
  });
  const [top = folder, prefix = ""] = located.split("\n");
  const local = (await git.ask("symbolic-ref", "--quiet", "HEAD"))?.replace("refs/heads/", "");
  const tracked = local && (await git.ask("config", `branch.${local}.remote`));
  const remote = options.remote ?? (tracked && tracked !== "." ? tracked : "origin");
  const url = await git.ask("remote", "get-url", "--push", "--", remote);
  if (!url)
    throw new CutoverError("usage", `The repository has no ${options.remote ? "such remote" : `remote ${remote}`}`, {
      mend: "Name one with --pr-remote.",
    });
  const upstream = tracked === remote ? await git.ask("config", `branch.${local}.merge`) : undefined;
  const address = forgeAddress(url, options, env);
  const scrub = (text: string): string => withoutToken(text, address.token);
  return {
    kind: address.kind,
    forge: (address.kind === "github" ? gitHub : gitLab)(new ForgeApi(address), address.project),
    git: () => git.with({ folder: top, config: remoteConfig(url, address), scrub }),
    withoutToken: scrub,
    prefix,
    remote,
    current: upstream?.replace("refs/heads/", "") ?? local,
  };
}
