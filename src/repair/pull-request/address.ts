import { CutoverError } from "../../model/errors.ts";
import { percentDecoded } from "../../model/percent.ts";
import type { PullRequestOptions } from "./types.ts";

export interface ForgeAddress {
  kind: "github" | "gitlab";
  api: URL;
  project: string;
  token: string;
}

/** A forge that is known by its host, and the variables whose token is meant for it. */
interface KnownForge {
  kind: ForgeAddress["kind"];
  host: string | undefined;
  api: string | undefined;
  variables: string[];
  project?: string;
}

const GITHUB = ["GH_TOKEN", "GITHUB_TOKEN"];
const ENTERPRISE = ["GH_ENTERPRISE_TOKEN", "GITHUB_ENTERPRISE_TOKEN"];
const GITLAB = ["GITLAB_TOKEN"];

export const isLoopback = ({ hostname }: URL): boolean => /^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname);
const siteOf = (text = ""): string => (text.includes("://") ? text : `https://${text}`).replace(/\/+$/, "");
const hostOf = (text: string | undefined): string | undefined => URL.parse(siteOf(text))?.hostname;

/** A remote on this machine has no host. */
function splitRemote(remote: string): { host?: string; path?: string } {
  const [, scpHost, scpPath] = /^(?:[^@/]+@)?([^:/]{2,}):(?!\/\/)(.*)$/.exec(remote) ?? [];
  const url = URL.parse(remote);
  const host = (scpHost ?? url?.hostname)?.toLowerCase().replace(/^(?:www|ssh|altssh)\.(git(?:hub|lab)\.com)$/, "$1");
  const path = scpPath ?? percentDecoded(url?.pathname ?? "");
  return host ? { host, path: path.replace(/^\/+|(\.git)?\/*$/g, "") } : {};
}

/** A token that the environment ties to one host is not offered to another, not even to the public one. */
function knownForges(host: string | undefined, env: NodeJS.ProcessEnv): KnownForge[] {
  const [actions, pipeline] = [hostOf(env.GITHUB_SERVER_URL), hostOf(env.CI_SERVER_URL)];
  const gitlab = env.GITLAB_HOST || env.CI_SERVER_URL || "gitlab.com";
  const cloud = host?.endsWith(".ghe.com") && env.GH_HOST === host ? host : "github.com";
  return [
    { kind: "github", host: actions, api: env.GITHUB_API_URL, variables: GITHUB, project: env.GITHUB_REPOSITORY },
    { kind: "gitlab", host: pipeline, api: env.CI_API_V4_URL, variables: GITLAB, project: env.CI_PROJECT_PATH },
    { kind: "github", host: cloud, api: `https://api.${cloud}`, variables: actions && actions !== cloud ? [] : GITHUB },
    { kind: "github", host: hostOf(env.GH_HOST), api: `${siteOf(env.GH_HOST)}/api/v3`, variables: ENTERPRISE },
    { kind: "gitlab", host: hostOf(gitlab), api: `${siteOf(gitlab)}/api/v4`, variables: GITLAB },
    { kind: "gitlab", host: "gitlab.com", api: "https://gitlab.com/api/v4", variables: [] },
  ];
}

function namedForge(api: string): KnownForge {
  if (/\/api\/v4\/*$/.test(api)) return { kind: "gitlab", host: undefined, api, variables: GITLAB };
  const variables = hostOf(api) === "api.github.com" ? GITHUB : [...ENTERPRISE, ...GITHUB];
  return { kind: "github", host: undefined, api, variables };
}

function checkedApi(text: string): URL {
  const api = URL.parse(`${text.replace(/\/+$/, "")}/`);
  const isSafe = api?.protocol === "https:" || (api?.protocol === "http:" && isLoopback(api));
  if (api && isSafe && !api.username && !api.password) return api;
  throw new CutoverError("usage", "The forge's API must be an https:// address with no credentials in it");
}

function tokenFor({ variables }: KnownForge, api: URL, named: string | undefined, env: NodeJS.ProcessEnv): string {
  if (named !== undefined && !/^[A-Z_][A-Z\d_]*$/.test(named) && env[named] === undefined)
    throw new CutoverError("usage", "--pr-token-env takes the name of an environment variable, not a token");
  const names = named ? [named] : variables;
  const token = names.map((name) => env[name]?.trim()).find(Boolean);
  if (token && /^[!-~]+$/.test(token)) return token;
  throw new CutoverError("usage", `There is no ${token ? "well-formed " : ""}token for ${api.host}`, {
    mend: names.length > 0 ? `Set ${names.join(" or ")}.` : "Name its variable with --pr-token-env.",
  });
}

/** The forge of a remote. A host is never guessed to be a forge, since the token would go to it. */
export function forgeAddress(remote: string, options: PullRequestOptions, env: NodeJS.ProcessEnv): ForgeAddress {
  const { host, path } = splitRemote(remote);
  const forge = options.api
    ? namedForge(options.api)
    : knownForges(host, env).find((each) => each.api && (host ? each.host === host : each.project));
  if (!forge?.api) {
    throw new CutoverError("usage", `Cutover does not know which forge serves ${host ?? "a remote on this machine"}`, {
      mend: "Name it: --pr-api https://HOST/api/v3 for GitHub Enterprise, --pr-api https://HOST/api/v4 for GitLab.",
    });
  }
  const api = checkedApi(forge.api);
  // GitLab may be served under a path, which its https remotes then start with.
  const root = api.pathname.replace(/api\/v4\/$/, "").slice(1);
  const project = options.project ?? (path?.startsWith(root) ? path.slice(root.length) : path) ?? forge.project;
  if (!project || !/^[\w.-]+(\/[\w.-]+)+$/.test(project) || /(^|\/)\.+(\/|$)/.test(project))
    throw new CutoverError("usage", "The project's name is not known", { mend: "Give --pr-project OWNER/NAME." });
  return { kind: forge.kind, api, project, token: tokenFor(forge, api, options.tokenEnv, env) };
}
