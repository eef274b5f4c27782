import { join } from "node:path";
import { openPullRequest, preparePullRequest } from "../../../src/repair/pull-request/index.ts";
import { folder } from "../../support/cli.ts";
import { forge } from "../../support/forges.ts";

export const FILE = { path: "client.js", before: "send(amount);\n", after: "send(total);\n" };

export const proposal = (more) => ({
  verdict: "pass",
  topic: "migrate payments",
  title: "Follow the payments contract",
  rootCause: ["amount became total"],
  fix: ["client.js sends total"],
  results: [{ check: "npm test", before: "fail", after: "pass" }],
  files: [FILE],
  ...more,
});

/** A repository whose client lies in a subfolder, and `open`, which proposes a change to it. */
export async function project(kind = "github", files = {}, settings = {}) {
  const repo = folder({ "apps/café shop/client.js": FILE.before, "README.md": "Shop\n", ...files });
  const site = await forge(kind, repo, settings);
  const env = { ...process.env, ...site.env };
  const app = join(repo, "apps/café shop");
  const prepare = (options, moreEnv) =>
    preparePullRequest(app, { ...site.options, ...options }, { ...env, ...moreEnv });
  const open = async (more, options, moreEnv) => openPullRequest(await prepare(options, moreEnv), proposal(more));
  return { ...site, repo, app, env, prepare, open };
}
