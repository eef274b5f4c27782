import { chmodSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { openPullRequest, preparePullRequest } from "../../../src/repair/pull-request/index.ts";
import { everythingIn, folder } from "../../support/cli.ts";
import { git } from "../../support/forges.ts";
import { FILE, project, proposal } from "./support.ts";

const CLIENT = "apps/café shop/client.js";

describe.each(["github", "gitlab"])("on %s", (kind) => {
  it("opens a request with only the patched files, and writes nothing in the repository", async () => {
    const site = await project(kind);
    writeFileSync(join(site.repo, "README.md"), "Staged\n");
    git(site.repo, "add", "README.md");
    writeFileSync(join(site.app, "notes.txt"), "private");
    const [before, main] = [everythingIn(site.repo), site.tip("main")];
    const result = await site.open();
    expect(result).toMatchObject({ action: "opened", forge: kind, number: 1, base: "main", baseCommit: main });
    expect(site.changed(result.branch)).toEqual([CLIENT]);
    expect(site.show(result.branch, CLIENT)).toBe(FILE.after);
    expect(site.tip("main")).toBe(main);
    expect(everythingIn(site.repo)).toBe(before);
    expect(site.pulls[0].body).toMatch(
      /Root cause\n\n- amount became total\n\n## Fix.*\| npm test \| fail \| pass \|/s,
    );
  });

  it("updates the same request on a second run, and not a fork's of the same name", async () => {
    const site = await project(kind);
    const fork = { branch: "fix", base: "main", state: "open", fork: true, body: "theirs" };
    site.pulls.push(...[1, 2, 3].map((number) => ({ ...fork, number })));
    const first = await site.open({}, { branch: "fix" });
    expect(await site.open({}, { branch: "fix" })).toEqual({ ...first, action: "updated" });
    await site.open({ fix: ["sends sum"], files: [{ ...FILE, after: "send(sum);\n" }] }, { branch: "fix" });
    expect(site.pulls.map(({ body }) => body)).toEqual(["theirs", "theirs", "theirs", expect.stringContaining("sum")]);
    expect(git(site.remote, "rev-list", "--count", "main..fix")).toBe("1");
    expect(site.show("fix", CLIENT)).toBe("send(sum);\n");
  });
});

it.each(["fail", "inconclusive"])("sends nothing on %s", async (verdict) => {
  const site = await project();
  const to = await site.prepare();
  const sent = site.requests.length;
  await expect(openPullRequest(to, proposal({ verdict }))).rejects.toThrow(`the verdict is ${verdict}`);
  expect(site.requests).toHaveLength(sent);
});

it("refuses files that are not as in the commit, or lie outside it", async () => {
  const site = await project();
  const to = await site.prepare();
  const refused = (file) => expect(openPullRequest(to, proposal({ files: [{ ...FILE, ...file }] }))).rejects;
  await refused({ before: "send(amount); // mine\n" }).toThrow("is not as it is in commit");
  await refused({ before: undefined }).toThrow("is not as it is in commit");
  await refused({ path: "untracked.js" }).toThrow("is not as it is in commit");
  await refused({ path: "../../../x" }).toThrow("outside the repository");
  await refused({ path: "../../.git/config" }).toThrow("outside the repository");
  await refused({ after: FILE.before }).toThrow("changes no file");
  expect(site.branches()).toEqual(["main"]);
});

it("publishes no unpushed commit, and starts from the pinned one", async () => {
  const site = await project();
  const to = await site.prepare();
  git(site.repo, "commit", "--allow-empty", "--message=Private");
  await expect(site.prepare()).rejects.toThrow("is not on origin/main");
  const { branch } = await openPullRequest(to, proposal());
  expect(git(site.remote, "rev-parse", `${branch}^`)).toBe(site.tip("main"));
});

it("never pushes to the base, or to another lasting branch", async () => {
  const site = await project();
  git(site.remote, "branch", "release", "main");
  await expect(site.open({}, { branch: "main" })).rejects.toThrow("never pushes to the base");
  await expect(site.open({}, { branch: "a:refs/heads/main" })).rejects.toThrow("cannot be the name");
  await expect(site.open({}, { branch: "release" })).rejects.toThrow("Cutover did not make");
  expect(site.tip("release")).toBe(site.tip("main"));
});

it.each([[["--message=Mine"]], [["--amend", "--no-edit"]]])("keeps a person's commit %j", async (how) => {
  const site = await project();
  const { branch } = await site.open();
  const clone = folder();
  git(clone, "clone", "--branch", branch, site.remote, ".");
  writeFileSync(join(clone, "README.md"), "Mine\n");
  git(clone, "commit", "--all", ...how);
  git(clone, "push", "--force");
  await expect(site.open({ files: [{ ...FILE, after: "other\n" }] })).rejects.toThrow("Cutover did not make");
  expect(site.tip(branch)).toBe(git(clone, "rev-parse", "HEAD"));
});

it("keeps a commit that arrives just before the push", async () => {
  const site = await project();
  const { branch, commit } = await site.open();
  const theirs = git(site.remote, "commit-tree", "-p", commit, "-m", "Mine", `${commit}^{tree}`);
  site.interrupt(/^POST .*git-receive-pack/, (usual) => git(site.remote, "branch", "-f", branch, theirs) || usual());
  await expect(site.open({ files: [{ ...FILE, after: "other\n" }] })).rejects.toThrow("git push failed");
  expect(site.tip(branch)).toBe(theirs);
});

it("works in a shallow, detached checkout whose base has moved on", async () => {
  const site = await project();
  const first = await site.open();
  const advance = () =>
    git(site.repo, "commit", "--allow-empty", "-m", "On") && git(site.repo, "push", site.remote, "main");
  advance();
  const clone = folder();
  git(clone, "clone", "--depth=1", `file://${site.remote}`, ".");
  git(clone, "checkout", "--detach");
  git(clone, "remote", "set-url", "origin", `${site.url.replace("//", "//ci:job-secret@")}/acme/shop.git`);
  git(clone, "config", `http.${site.url}/.extraheader`, "Authorization: Basic c3RhbGU=");
  advance();
  const before = everythingIn(clone);
  const to = await preparePullRequest(join(clone, "apps/café shop"), site.options, site.env);
  expect(await openPullRequest(to, proposal())).toMatchObject({ action: "updated", branch: first.branch });
  expect(git(site.remote, "rev-parse", `${first.branch}^`)).toBe(git(clone, "rev-parse", "HEAD"));
  expect(everythingIn(clone)).toBe(before);
});

it("adds and deletes files, keeps a mode, and converts line ends as git would", async () => {
  const site = await project("github", { "apps/café shop/old.js": "old\n", "apps/café shop/dos.js": "a\r\nb\r\n" });
  chmodSync(join(site.app, "client.js"), 0o755);
  git(site.repo, "commit", "--all", "--message=Executable");
  git(site.repo, "push", site.remote, "main");
  git(site.repo, "config", "core.autocrlf", "true");
  const { branch } = await site.open({
    files: [
      { path: "client.js", before: "send(amount);\r\n", after: "send(total);\r\n" },
      { path: "dos.js", before: Buffer.from("a\r\nb\r\n"), after: "a\r\nc\r\n" },
      { path: "old.js", before: "old\n", after: undefined },
      { path: "lib/new.js", before: undefined, after: "new\n" },
    ],
  });
  expect(git(site.remote, "diff", "--name-status", "main", branch).match(/^./gm)).toEqual(["M", "M", "A", "D"]);
  expect(git(site.remote, "ls-tree", branch, CLIENT)).toMatch(/^100755/);
  expect([site.show(branch, CLIENT), site.show(branch, "apps/café shop/dos.js")]).toEqual([FILE.after, "a\r\nc\r\n"]);
});

it("tells the reviewer that the checks saw other uncommitted changes", async () => {
  const site = await project("github", { "apps/café shop/test.js": "one\n" });
  writeFileSync(join(site.app, "test.js"), "two\n");
  await site.open();
  expect(site.pulls[0].body).toContain("uncommitted changes to 1 file");
});
