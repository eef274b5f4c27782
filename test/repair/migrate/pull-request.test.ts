import { expect, test } from "vitest";
import { forge } from "../../support/forges.ts";
import { ALL, FILES, project, TEST } from "./project.ts";

test.each(["github", "gitlab"])("on %s a pass opens one request, and a second run updates it", async (kind) => {
  const { apply, repository } = project();
  const site = await forge(kind, repository);
  const base = site.tip("main");
  const run = () => apply([...ALL, "--test", `touch made && ${TEST[1]}`, ...site.args], { env: site.env });
  const [{ pullRequest: first }, { pullRequest: second }] = [await run(), await run()];
  expect([first.action, second.action, site.pulls.length, site.tip("main")]).toEqual(["opened", "updated", 1, base]);
  expect(site.changed(first.branch)).toEqual(["client.js"]);
  expect(site.show(first.branch, "client.js")).toBe(FILES["client.js"].replace("{ amount }", "{ total: amount }"));
  expect(site.pulls[0].body).toMatch(
    /Root cause\s+- the change behind a1.*Fix\s+- mend a1.*\| fail: .*\| pass: 2 tests passed/s,
  );
});

test.each([
  ["fail", ["--test", "exit 1"]],
  ["inconclusive", []],
])("on %s nothing is pushed, and no request is opened", async (verdict, args) => {
  const { apply, repository } = project();
  const site = await forge("github", repository);
  const result = await apply([...ALL, ...args, ...site.args], { env: site.env });
  expect([result.code, result.verdict, result.pullRequest]).toEqual([1, verdict, undefined]);
  expect([site.pulls, site.branches()]).toEqual([[], ["main"]]);
});

test("when the forge refuses, the error says where the patch is", async () => {
  const { apply, repository } = project();
  const site = await forge("github", repository);
  site.interrupt(/^POST .*pulls/, { status: 403, body: { message: "Resource not accessible" } });
  const result = await apply([...ALL, ...TEST, ...site.args], { env: site.env });
  expect(result).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/403.*The patch passed, and is in .*patch.diff/s),
  });
});
