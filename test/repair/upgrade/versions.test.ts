import { expect, test } from "vitest";
import { ECOSYSTEMS } from "../../../src/repair/upgrade/ecosystems.ts";
import { choose } from "../../../src/repair/upgrade/outdated.ts";
import { Selector } from "../../../src/repair/upgrade/selection.ts";
import { credentialsIn, withoutCredentials } from "../../../src/repair/upgrade/tools/credentials.ts";

test.each([
  ["npm", "^1.0.0", "1.0.0", "1.10.0 1.9.0 2.0.0-rc.1", {}, "1.0.0 1.10.0"],
  ["npm", "^1.0.0", undefined, "1.0.0 latest:1.1.0 1.2.0 3.0.0", {}, "1.1.0 undefined"],
  ["npm", "^0.2.0", "0.2.0", "0.2.5 0.3.0", { compatible: true }, "0.2.0 0.2.5"],
  ["npm", "^1.0.0", "1.0.0", "1.5.0 2.0.0-rc.1", { pre: true, max: ["a@1"] }, "1.0.0 1.5.0"],
  ["python", ">=1,!=2.1", "1.0", "1.0 2.0 2.0.post1 2.1 3.0a1", {}, "1.0 2.0.post1"],
  ["python", "<2", undefined, "1.9 1.10 2.0", {}, "1.10 2.0"],
  ["go", "v1.0.0", "v1.0.0", "v1.2.0 v3.0.0+incompatible", {}, "v1.0.0 v1.2.0"],
  ["cargo", "0.3", undefined, "0.3.9 0.4.0", {}, "0.3.9 0.4.0"],
  ["maven", "31.0-jre", "31.0-jre", "32.1-jre 33.0-android", {}, "31.0-jre 32.1-jre"],
  ["maven", "3.1", "3.1", "3.2.2 20040616 4.0-alpha-1 4.0.0.M2 4.0-SNAPSHOT", {}, "3.1 3.2.2"],
  ["maven", "5.0.RELEASE", "5.0.RELEASE", "5.1.RELEASE 6.0 7.0-RC1 7.0-M10", { pre: true }, "5.0.RELEASE 7.0-RC1"],
])("%s: %s, locked at %s, among %s with %j", (ecosystem, wanted, locked, listed, options, expected) => {
  const declarations = [{ name: "a", wanted, locked }];
  const project = { ecosystem, declarations };
  const releases = { versions: listed.replace("latest:", "").split(" "), latest: /latest:(\S+)/.exec(listed)?.[1] };
  const { from, allowed } = choose(project, { name: "a", declarations }, releases, new Selector(options, [project]));
  expect(`${from} ${allowed.at(-1)}`).toBe(expected);
});

test.each([
  ["npm", "^1.0.0", "2.1.0", "2.1.1", "2.1.0"],
  ["npm", "*", "2.1.0", "3.0.0", "~2.1.0"],
  ["python", ">=1,<2", "2.1", "2.2", ">=1,<=2.1"],
  ["python", "~=1.0", "2.1", "2.2", "==2.1"],
  ["cargo", "1", "2.1.0+build", "2.2.0", "=2.1.0"],
])("%s: %s raised to %s does not let %s in", (ecosystem, wanted, to, newer, expected) => {
  expect(ECOSYSTEMS[ecosystem].rewrite(wanted, { to, newer: [newer], project: {} })).toBe(expected);
});

test.each([
  "//host/:_authToken=hunter22",
  '"//host/:_authToken" "hunter22"',
  "npmRegistries:\r\n  //host:\r\n    npmAuthIdent: 'me:hunter22'\r\n",
  'token = "hunter22"',
  "<password>\n  hunter22</password>",
  "machine host login me password hunter22",
  "index-url = https://me:hunter22@host/simple",
  "registry=https://hunter22@host/",
])("the credential in %j is found and withheld", (text) => {
  expect(credentialsIn(text, "settings", {})).toContain("hunter22");
  expect(withoutCredentials(text, "settings")).not.toContain("hunter22");
});

test("neither a comment nor a switch is taken for a credential", () => {
  expect(
    credentialsIn("<!-- the password should be secret -->\n# token: placeholder\nalways-auth=true", "settings", {}),
  ).toEqual([]);
});
