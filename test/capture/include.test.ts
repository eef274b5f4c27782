import { join } from "node:path";
import { expect, test } from "vitest";
import { loadFixture } from "../../src/fixture/load.ts";
import { pinFixture } from "../../src/pins/pins.ts";
import { folder } from "../support/cli.ts";

const user = (key) => ({ identities: { user1: { headers: { "x-api-key": key } } } });
const load = (settings, files) => {
  const fixture = { candidate: { command: "true" }, cases: "cases.yaml", ...settings };
  return loadFixture(join(folder({ "fixture.yaml": fixture, "cases.yaml": "", ...files }), "fixture.yaml"), {});
};

test("the fixture's own identity comes first, and the included one's variable is then not needed", () => {
  const { identities, variables } = load(
    { include: "a.yaml", ...user("mine") },
    { "a.yaml": { ...user("${UNSET}"), variables: { n: 1 } } },
  );
  expect([identities.get("user1").legacy.headers, variables]).toEqual([{ "x-api-key": "mine" }, { n: 1 }]);
});

test.each([
  [user("${UNSET}"), "a.yaml", "UNSET is not set"],
  [{ sweep: false }, "a.yaml", "only identities and variables"],
  [user("other"), "b.yaml", 'another "user1"'],
])("a mistake is shown in the included file: %j", (first, file, message) => {
  const second = file === "b.yaml" ? user("key") : { variables: {} };
  const position = expect.objectContaining({ file: expect.stringContaining(file) });
  expect(() => load({ include: ["a.yaml", "b.yaml"] }, { "a.yaml": first, "b.yaml": second })).toThrow(
    expect.objectContaining({ message: expect.stringContaining(message), position }),
  );
});

test("a file of answers is pinned by its content", () => {
  const pinned = (answers) => pinFixture(load({ legacy: { recorded: "answers" } }, { answers }), {}).setup.legacy;
  expect(pinned("one\n")).toBe(pinned("one\r\n"));
  expect(pinned("one\n")).not.toBe(pinned("two\n"));
});
