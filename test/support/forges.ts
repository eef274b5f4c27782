import { execFileSync, spawnSync } from "node:child_process";
import { join } from "node:path";
import { folder } from "./cli.ts";
import { serve } from "./servers.ts";

export const TOKEN = "forge-token-5f1c9a7e3b";
const PROJECT = "acme/shop";
const ME = { id: 7, login: "cutover-bot", type: "User" };
/** Small, so that every list of any length is paged. */
const PAGE = 2;

/** Keeps this machine's git settings, tokens and CI variables out of a test. */
export const cleanEnv = {
  GIT_CONFIG_GLOBAL: "/dev/null",
  GIT_CONFIG_NOSYSTEM: "1",
  no_proxy: "127.0.0.1",
  ...Object.fromEntries(
    Object.keys(process.env)
      .filter((name) => /^(GH|GITHUB|GITLAB|CI)_/.test(name))
      .map((name) => [name, ""]),
  ),
};

export const git = (cwd, ...words) =>
  execFileSync("git", ["-c", "user.name=Test", "-c", "user.email=test@example.com", ...words], {
    cwd,
    env: { ...process.env, ...cleanEnv },
    encoding: "utf8",
    stdio: "pipe",
  }).trimEnd();

/** Git's own server for its HTTP protocol. */
function gitOverHttp(root, { method, url, path, headers, bytes }) {
  const env = {
    PATH: process.env.PATH,
    GIT_PROJECT_ROOT: root,
    GIT_HTTP_EXPORT_ALL: "1",
    REMOTE_USER: "test",
    REQUEST_METHOD: method,
    PATH_INFO: path,
    QUERY_STRING: url.split("?")[1] ?? "",
    CONTENT_TYPE: headers["content-type"] ?? "",
    HTTP_CONTENT_ENCODING: headers["content-encoding"] ?? "",
    GIT_PROTOCOL: headers["git-protocol"] ?? "",
  };
  const { stdout } = spawnSync("git", ["http-backend"], { env, input: bytes, maxBuffer: 2 ** 28 });
  const end = stdout.indexOf("\r\n\r\n");
  const lines = stdout.subarray(0, end).toString().split("\r\n");
  const { Status = "200", ...rest } = Object.fromEntries(lines.map((line) => line.split(": ")));
  return { status: Number.parseInt(Status, 10), headers: rest, body: stdout.subarray(end + 4) };
}

function paged(items, query) {
  const page = Number(query.get("page") ?? 1);
  const headers = page * PAGE < items.length ? { link: `<http://127.0.0.1:1/?page=${page + 1}>; rel="next"` } : {};
  return { headers, body: items.slice((page - 1) * PAGE, page * PAGE) };
}

const created = (list, item) => {
  list.push(item);
  return item;
};

function gitHubRoutes({ pulls, comments, statuses, tip, user }) {
  const invalid = (message) => ({ status: 422, body: { message: "Validation Failed", errors: [{ message }] } });
  const shown = ({ number, title, body, branch, base, state }) => ({
    ...{ number, title, body, state, html_url: `https://forge.example/${PROJECT}/pull/${number}` },
    ...{ head: { ref: branch, sha: tip(branch) }, base: { ref: base, sha: tip(base) } },
  });
  const tooLong = ({ title = "", body = "" }) =>
    (title.length > 256 || body.length > 65536) && invalid("is too long (maximum is 65536 characters)");
  const at = `/repos/${PROJECT}`;
  return {
    "GET /user": () =>
      user.type === "Bot"
        ? { status: 403, body: { message: "Resource not accessible by integration" } }
        : { body: user },
    [`GET ${at}`]: () => ({ body: { full_name: PROJECT, owner: { login: "acme" } } }),
    [`GET ${at}/pulls`]: ({ query }) => {
      const isAsked = (pull) => `${pull.fork ? "other" : "acme"}:${pull.branch}` === query.get("head");
      return paged(pulls.filter((pull) => pull.state === query.get("state") && isAsked(pull)).map(shown), query);
    },
    [`POST ${at}/pulls`]: ({ sent: { title, body, head: branch, base } }) => {
      if (!title || !tip(branch) || !tip(base)) return invalid("head, base or title is invalid");
      if (pulls.some((pull) => pull.state === "open" && !pull.fork && pull.branch === branch))
        return invalid(`A pull request already exists for acme:${branch}.`);
      const pull = { number: pulls.length + 1, title, body, branch, base, state: "open" };
      return tooLong(pull) || { status: 201, body: shown(created(pulls, pull)) };
    },
    [`GET ${at}/pulls/N`]: ({ ids }) => pulls[ids[0] - 1] && { body: shown(pulls[ids[0] - 1]) },
    [`PATCH ${at}/pulls/N`]: ({ ids, sent }) =>
      tooLong(sent) || { body: shown(Object.assign(pulls[ids[0] - 1], sent)) },
    [`GET ${at}/issues/N/comments`]: ({ ids, query }) =>
      pulls[ids[0] - 1] &&
      paged(
        comments.filter(({ number }) => number === ids[0]),
        query,
      ),
    [`POST ${at}/issues/N/comments`]: ({ ids: [number], sent }) =>
      tooLong(sent) || { status: 201, body: created(comments, { id: comments.length + 1, number, user, ...sent }) },
    [`PATCH ${at}/issues/comments/N`]: ({ ids, sent }) =>
      tooLong(sent) || { body: Object.assign(comments[ids[0] - 1], sent) },
    [`POST ${at}/statuses/SHA`]: ({ commit, sent: { state, context, description = "" } }) =>
      ["error", "failure", "pending", "success"].includes(state) && description.length <= 140
        ? { status: 201, body: created(statuses, { commit, state, name: context, description }) }
        : invalid("state or description is invalid"),
  };
}

function gitLabRoutes({ pulls, comments, statuses, quickActions, tip, user }) {
  const shown = ({ number, title, body, branch, base, state, fork }) => ({
    ...{ id: 900 + number, iid: number, title, description: body, state: state === "open" ? "opened" : state },
    ...{ source_branch: branch, target_branch: base, source_project_id: fork ? 2 : 1, target_project_id: 1 },
    ...{ sha: tip(branch), web_url: `https://forge.example/${PROJECT}/-/merge_requests/${number}` },
  });
  const note = ({ id, body, user: author }) => ({ id, body, author, system: false });
  const acted = (text) => {
    quickActions.push(...(text.match(/^\/[a-z_]+/gim) ?? []));
    return text;
  };
  const at = `/projects/${encodeURIComponent(PROJECT)}`;
  return {
    "GET /user": () => ({ body: user }),
    [`GET ${at}/merge_requests`]: ({ query }) => {
      const isAsked = (each) => each.state === query.get("state") && each.source_branch === query.get("source_branch");
      return paged(pulls.map(shown).filter(isAsked), query);
    },
    [`POST ${at}/merge_requests`]: ({ sent: { title, description, source_branch: branch, target_branch: base } }) => {
      if (!title || title.length > 255 || !tip(branch) || !tip(base))
        return { status: 400, body: { message: { title: ["is invalid"] } } };
      if (pulls.some((pull) => pull.state === "open" && !pull.fork && pull.branch === branch))
        return { status: 409, body: { message: ["Another open merge request already exists for this source branch"] } };
      const pull = { number: pulls.length + 1, title, body: acted(description), branch, base, state: "open" };
      return { status: 201, body: shown(created(pulls, pull)) };
    },
    [`GET ${at}/merge_requests/N`]: ({ ids }) => pulls[ids[0] - 1] && { body: shown(pulls[ids[0] - 1]) },
    [`PUT ${at}/merge_requests/N`]: ({ ids, sent: { title, description } }) => ({
      body: shown(Object.assign(pulls[ids[0] - 1], { title, body: acted(description) })),
    }),
    [`GET ${at}/merge_requests/N/notes`]: ({ ids, query }) =>
      pulls[ids[0] - 1] && paged(comments.filter(({ number }) => number === ids[0]).map(note), query),
    [`POST ${at}/merge_requests/N/notes`]: ({ ids: [number], sent }) => ({
      status: 201,
      body: note(created(comments, { id: comments.length + 1, number, user, body: acted(sent.body) })),
    }),
    [`PUT ${at}/merge_requests/N/notes/N`]: ({ ids, sent }) => ({
      body: note(Object.assign(comments[ids[1] - 1], { body: acted(sent.body) })),
    }),
    [`POST ${at}/statuses/SHA`]: ({ commit, sent: { state, name, description } }) =>
      ["pending", "running", "success", "failed", "canceled", "skipped"].includes(state)
        ? { status: 201, body: created(statuses, { commit, state, name, description }) }
        : { status: 400, body: { error: "state does not have a valid value" } },
  };
}

/**
 * Makes the folder `repo` a git repository whose `main` is pushed to a real bare remote, behind a stand-in for GitHub
 * Enterprise or GitLab that serves both git and the API. Run the CLI with `args` and `env`, or the library with
 * `options` and `env`. `pulls`, `comments` and `statuses` are the forge's state, which a test may add to, and
 * `interrupt(/^POST .*pulls/, reply)` answers the next such request in the forge's place.
 */
export async function forge(kind, repo, { user = ME } = {}) {
  const root = folder();
  const remote = join(root, `${PROJECT}.git`);
  git(root, "init", "--quiet", "--bare", "--initial-branch=main", remote);
  const tip = (branch) => git(remote, "for-each-ref", "--format=%(objectname)", `refs/heads/${branch}`) || undefined;
  const state = { pulls: [], comments: [], statuses: [], quickActions: [], tip, user };
  const [prefix, routes] = kind === "github" ? ["/api/v3", gitHubRoutes(state)] : ["/api/v4", gitLabRoutes(state)];
  const interruptions = [];
  const answer = ({ method, url, path, text }) => {
    const route = path.slice(prefix.length).replace(/\/[\da-f]{40}$/, "/SHA");
    const handle = routes[`${method} ${route.replace(/\/\d+/g, "/N")}`];
    const ids = (route.match(/(?<=\/)\d+/g) ?? []).map(Number);
    const query = new URLSearchParams(url.split("?")[1]);
    const reply = handle?.({ ids, query, commit: path.slice(-40), sent: text && JSON.parse(text) });
    return reply ?? { status: 404, body: { message: "Not Found" } };
  };
  const server = await serve((request) => {
    const [scheme, credential = ""] = (request.headers.authorization ?? "").split(" ");
    const token = scheme === "Basic" ? Buffer.from(credential, "base64").toString().split(":")[1] : credential;
    if (token !== TOKEN) return { status: 401, body: { message: "Bad credentials" } };
    const index = interruptions.findIndex(([pattern]) => pattern.test(`${request.method} ${request.path}`));
    const reply = index >= 0 && interruptions.splice(index, 1)[0][1];
    const usual = () => (request.path.startsWith(prefix) ? answer(request) : gitOverHttp(root, request));
    return typeof reply === "function" ? reply(usual) : reply || usual();
  });
  git(repo, "init", "--quiet", "--initial-branch=main");
  git(repo, "add", "--all");
  git(repo, "commit", "--quiet", "--allow-empty", "--message=Start");
  git(repo, "push", "--quiet", remote, "main");
  git(repo, "remote", "add", "origin", `${server.url}/${PROJECT}.git`);
  const api = server.url + prefix;
  return {
    ...state,
    ...server,
    remote,
    options: { api },
    args: ["--pr", "--pr-api", api],
    env: { ...cleanEnv, [kind === "github" ? "GITHUB_TOKEN" : "GITLAB_TOKEN"]: TOKEN },
    interrupt: (pattern, reply) => interruptions.push([pattern, reply]),
    branches: () => git(remote, "for-each-ref", "--format=%(refname:short)").split("\n"),
    /** The files in which a branch differs from the commit that it starts from. */
    changed: (branch) => git(remote, "diff", "--name-only", "-z", `main...${branch}`).split("\0").filter(Boolean),
    show: (branch, path) => execFileSync("git", ["show", `${branch}:${path}`], { cwd: remote, encoding: "utf8" }),
  };
}
