import { inspect } from "node:util";
import { describe, expect, it } from "vitest";
import { forgeAddress } from "../../../src/repair/pull-request/address.ts";
import { commentOnRequest, setCommitStatus } from "../../../src/repair/pull-request/index.ts";
import { plainLine, renderBody } from "../../../src/repair/pull-request/text.ts";
import { git, TOKEN } from "../../support/forges.ts";
import { serve } from "../../support/servers.ts";
import { project } from "./support.ts";

const CREATE = /^POST .*(pulls|merge_requests)$/;
const HOSTILE = [
  "/merge",
  "Fixes #12, closes acme/shop#3, resolves: PROJ-7 and fixed https://github.com/acme/shop/issues/4",
  "@everyone <img src=x> [link](http://a.example) !5 GH-6 | x",
  "```\n/close\n<!-- open",
];

describe.each(["github", "gitlab"])("on %s", (kind) => {
  it("sends hostile and endless text as text that fits", async () => {
    const site = await project(kind);
    await site.open({
      title: `${TOKEN} ${HOSTILE.join(" ")} ${"long ".repeat(100)}`,
      rootCause: [...HOSTILE, TOKEN, ...Array(5000).fill("a cause of some length")],
      sections: [{ title: "Patch", code: `${HOSTILE.join("\n")}\n${"+ line\n".repeat(50_000)}` }],
    });
    const { title, body, branch } = site.pulls[0];
    const all = [title, body, git(site.remote, "log", "-1", "--format=%B", branch)].join("\n");
    expect(site.quickActions).toEqual([]);
    expect(all).not.toMatch(/\b(fixes|closes|resolves|fixed)\b/i);
    expect(all).not.toContain(TOKEN);
    expect(body.match(/```/g)).toHaveLength(2);
    expect(body.split("```")[0]).not.toMatch(/@everyone|<img|[^\\]\[link|#12|!5|GH-6|:\/\/|<!-- open/);
    expect(body).toMatch(/more lines did not fit.*\| npm test \| fail \| pass \|.*more lines did not fit/s);
    expect(body.length).toBeLessThan(65_536);
  });

  it("keeps one comment of its own among many, and sets a status", async () => {
    const site = await project(kind);
    const { number, commit } = await site.open();
    const to = await site.prepare();
    const stranger = { number, user: { id: 99, type: "User" }, body: "<!-- cutover upgrade --> copied" };
    site.comments.push(...[1, 2, 3, 4, 5].map((id) => ({ ...stranger, id })));
    const say = (line) => commentOnRequest(to, number, "upgrade", [{ title: "Upgrade", lines: [line] }]);
    expect([await say("first"), await say("second")]).toEqual([
      { action: "posted", id: 6 },
      { action: "updated", id: 6 },
    ]);
    expect(site.comments.map(({ body }) => /copied|first|second/.exec(body)[0]).slice(4)).toEqual(["copied", "second"]);

    expect(await to.forge.request(number)).toMatchObject({ commit, base: "main" });
    for (const verdict of ["pass", "fail", "inconclusive"])
      await setCommitStatus(to, { commit, verdict, name: "cutover/upgrade", description: "long ".repeat(99) });
    const states = kind === "github" ? ["success", "failure", "error"] : ["success", "failed", "failed"];
    expect(site.statuses).toMatchObject(states.map((state) => ({ commit, state, name: "cutover/upgrade" })));
  });

  it("opens one request when the answer to it is lost", async () => {
    const site = await project(kind);
    site.interrupt(CREATE, (usual) => usual() && { status: 502, body: "Bad Gateway" });
    expect((await site.open()).number).toBe(1);
    expect(site.pulls).toHaveLength(1);
  });
});

it("finds its comment with a workflow's token, which has no user", async () => {
  const site = await project("github", {}, { user: { id: 5, type: "Bot" } });
  await site.open();
  const say = async () => (await commentOnRequest(await site.prepare(), 1, "upgrade", [{ title: "A" }])).action;
  expect([await say(), await say()]).toEqual(["posted", "updated"]);
});

it("waits out a short rate limit, and reports a long one", async () => {
  const site = await project();
  const spent = (seconds) => ({
    status: 403,
    headers: { "x-ratelimit-remaining": "0", "x-ratelimit-reset": String(Math.floor(Date.now() / 1000) + seconds) },
    body: { message: "API rate limit exceeded" },
  });
  site.interrupt(CREATE, spent(0));
  site.interrupt(CREATE, { status: 429, headers: { "retry-after": "0" }, body: "Retry later" });
  expect((await site.open()).action).toBe("opened");
  site.interrupt(/^PATCH/, spent(1800));
  await expect(site.open()).rejects.toMatchObject({ mend: "That is a rate limit. Run again in 30 min." });
});

it("shows the token in no error or object, and follows no redirect with it", async () => {
  const site = await project();
  const elsewhere = await serve(() => ({ body: [] }));
  expect(inspect(await site.prepare(), { depth: 9, showHidden: true })).not.toContain(TOKEN);
  site.interrupt(CREATE, { status: 403, body: { message: `${TOKEN} may not` } });
  await expect(site.open()).rejects.toThrow('with 403: {"message":"REDACTED may not"}');
  site.interrupt(/info\/refs/, { status: 403, headers: { "content-type": "text/plain" }, body: `${TOKEN} may not` });
  await expect(site.open()).rejects.toThrow("remote: REDACTED may not");
  for (const pattern of [CREATE, /^GET .*pulls/, /info\/refs/]) {
    site.interrupt(pattern, { status: 307, headers: { location: `${elsewhere.url}/info/refs` } });
    await expect(site.open()).rejects.toThrow("307");
  }
  await expect(site.open({}, {}, { GITHUB_TOKEN: "wrong-token" })).rejects.toThrow("git ls-remote failed");
  expect(elsewhere.requests).toEqual([]);
});

it("gives git no token for a remote that is not the forge", async () => {
  const site = await project();
  const mirror = await serve(() => ({ status: 404 }));
  git(site.repo, "remote", "set-url", "origin", `${mirror.url}/acme/shop.git`);
  await expect(site.open()).rejects.toThrow("git ls-remote failed");
  expect(mirror.requests.map(({ headers }) => headers.authorization)).toEqual([undefined]);
  git(site.repo, "remote", "set-url", "origin", site.remote);
  expect((await site.open({}, { project: "acme/shop" })).action).toBe("opened");
});

describe("the forge of a remote", () => {
  const tokens = { GITHUB_TOKEN: "hub", GH_ENTERPRISE_TOKEN: "enterprise", GITLAB_TOKEN: "lab" };
  const actions = { GITHUB_SERVER_URL: "https://git.example", GITHUB_API_URL: "https://git.example/api/v3" };
  const found = (remote, env, options = {}) => {
    const { api, project, token } = forgeAddress(remote, options, { ...tokens, ...env });
    return `${api} ${project} ${token}`;
  };

  it.each([
    ["git@github.com:acme/shop.git", {}, "https://api.github.com/ acme/shop hub"],
    ["ssh://git@ssh.github.com:443/acme/shop/", {}, "https://api.github.com/ acme/shop hub"],
    ["https://ci:x@GitLab.com/a/b/c.git", {}, "https://gitlab.com/api/v4/ a/b/c lab"],
    ["https://git.example/acme/shop", actions, "https://git.example/api/v3/ acme/shop hub"],
    ["git@git.example:acme/shop", { GH_HOST: "git.example" }, "https://git.example/api/v3/ acme/shop enterprise"],
    ["https://x.example/lab/a/b.git", { GITLAB_HOST: "x.example/lab" }, "https://x.example/lab/api/v4/ a/b lab"],
  ])("%s", (remote, env, expected) => expect(found(remote, env)).toBe(expected));

  it("is never guessed, and never gets another's token", () => {
    expect(() => found("https://github.com.example/acme/shop", {})).toThrow("does not know which forge");
    expect(() => found("https://github.com/acme/shop", actions)).toThrow("no token for api.github.com");
    expect(() => found("https://gitlab.com/a/b", { GITLAB_HOST: "x.example" })).toThrow("no token for gitlab.com");
    expect(() => found("git@x.example:a/b", {}, { api: "http://x.example/api/v4" })).toThrow("https://");
    expect(() => found("git@github.com:a/b", {}, { tokenEnv: "ghp_typed" })).toThrow("not a token");
  });
});

it("leaves ordinary text as it is", () => {
  expect(plainLine("Fix 3 cases of POST /v2/orders", 99)).toBe("Fix 3 cases of POST /v2/orders");
  expect(renderBody("", [{ title: "Fix", lines: ["fixture.yaml: user_name to name"] }])).toBe(
    "\n\n## Fix\n\n- fixture.yaml: user_name to name\n",
  );
});
