import { cpSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { cutover, everythingIn, folder, readJson, replayed, root } from "../support/cli.ts";
import { explored } from "./support.ts";

/** A copy of a revision of the quotes example with other cases. */
function quotes(revision, cases) {
  const home = folder({ "package.json": '{ "type": "module" }' });
  cpSync(join(root, "fixtures/quotes"), join(home, "quotes"), { recursive: true });
  symlinkSync(join(root, "node_modules"), join(home, "node_modules"));
  const file = join(home, "quotes", revision, "fixture.yaml");
  writeFileSync(file, readFileSync(file, "utf8").replace(/^cases:.*/m, `cases: ${JSON.stringify(cases)}`));
  return file;
}

test("with no cases it finds the rounding, rush and scope defects, shrunk and ready to freeze", async () => {
  const { code, result, packet } = await explored(quotes("r1", []));
  const quote = (segment, more) => ({ segment, amountCents: 1, currency: "EUR", ...more });
  const shrunk = result.differences.map((each) => [each.finding.at, each.case.as, each.case.request.body]);
  expect(code).toBe(3);
  expect(shrunk).toContainEqual(["status", "retailer", quote("wholesale")]);
  expect(shrunk).toContainEqual(["$.taxCents", "retailer", quote("retail")]);
  expect(shrunk).toContainEqual(["$.subtotalCents", "partner", quote("wholesale", { priority: "rush" })]);
  expect(everythingIn(packet)).not.toMatch(/example-(key|token)-/);

  const [broken, repaired] = await Promise.all(["r1", "r2"].map((each) => replayed(quotes(each, [result.found]))));
  expect(broken.summary.graders.outcome.fail).toBe(result.differences.length);
  expect(repaired.code).toBe(0);
});

test("a go says that it explored, verifies, and does not pass the gate", async () => {
  const fixture = quotes("r2", []);
  const { code, packet, found } = await explored(fixture, { args: ["--seed", "42", "--count", "60"] });
  expect([code, found]).toEqual([0, undefined]);
  expect(readJson(packet, "summary.json").cases).toBeLessThanOrEqual(60);
  expect(readJson(packet, "decision.json").predicate.unknown.join()).toMatch(/explored with seed 42.*limit of count/);

  const cwd = folder({ "review.yaml": { reviewer: "Test", verdict: "approve", findings: [] } });
  const key = await cutover(["keygen", "--out", "key"], { cwd });
  writeFileSync(join(cwd, "trust"), key.stdout);
  const signed = await cutover(["sign", packet, "--key", "key", "--decision", "hold"], { cwd });
  expect(signed.code, signed.stdout + signed.stderr).toBe(0);
  const verified = await cutover(["verify", packet, "--trust", "trust"], { cwd });
  expect(verified.code, verified.stdout + verified.stderr).toBe(0);
  const gate = await cutover(["gate", packet, "--trust", "trust", "--fixture", fixture], { cwd });
  expect(gate.code).toBe(1);
  expect(gate.stdout).toContain("only requests explored with seed 42");
});
