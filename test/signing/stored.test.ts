import { join } from "node:path";
import { expect, test } from "vitest";
import { Project } from "./project.ts";

// If this fails, the change has broken packets and locks that users hold. Mend the code, not the packet.
// Where the same evidence is now meant to get another grade, raise that grader's version.
const stored = new Project(join(import.meta.dirname, "stored/format-1"));

test("a signed packet of format 1 verifies", async () => {
  const { code, why, result } = await stored.verify();
  expect({ code, why }).toEqual({ code: 0, why: "" });
  expect(result.signed).toMatchObject({ decision: "go", signers: [{ trusted: true }, { trusted: true }] });
});

test("its pins, its lock and its candidate's revision still come out the same", async () => {
  const { result } = await stored.copy().gate();
  for (const name of ["fixture", "candidate"])
    expect(result.checks).toContainEqual({ name, status: "pass", problems: [] });
});
