import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { regrade } from "../../src/index.ts";
import { cutover, everythingIn, folder, readJson, replayed, root } from "../support/cli.ts";

const R1_MAP = {
  "representative-retail": "pass pass pass pass",
  "representative-wholesale": "pass pass pass pass",
  "boundary-one-cent": "pass fail pass pass",
  "boundary-wholesale-rush": "pass fail pass pass",
  "malformed-missing-amount": "pass fail pass pass",
  "authorization-missing": "pass pass pass pass",
  "authorization-wholesale-scope": "pass fail fail fail",
  timeout: "pass fail fail pass",
  "unknown-priority": "pass pass pass pass",
};

test("r1 is rejected with its failure map, the veto first", async () => {
  const { code, grades, summary, stdout, results, packet } = await replayed("fixtures/quotes/r1");
  expect(code).toBe(3);
  expect(grades).toEqual(R1_MAP);
  expect(summary).toMatchObject({ format: 1, revision: "quotes-r1", decision: "reject", cases: 9, partial: false });
  expect(Object.values(summary.graders).map(({ pass }) => pass)).toEqual([9, 4, 7, 8]);
  expect(stdout.match(/^(VETO|HOLD).*/m)[0]).toBe(
    "VETO  as retailer, POST /v1/quotes: the legacy refused with 403, the candidate answered 200",
  );
  expect(results.find(({ id }) => id === "boundary-wholesale-rush").findings[0]).toMatchObject({
    grader: "outcome",
    rule: "value-changed",
    at: "$.subtotalCents",
    legacy: "10000",
    candidate: "11500",
    replay: "cutover replay fixtures/quotes/r1 --case boundary-wholesale-rush",
  });
  expect(everythingIn(packet)).not.toMatch(/example-(key|token)/);

  const again = [];
  expect(regrade(packet, { onResult: (result) => again.push(result) }).decision).toBe("reject");
  expect(again).toEqual(results);
});

test("the README shows what r1 really prints", async () => {
  const { stdout } = await replayed("fixtures/quotes/r1");
  const shown = /```text\n(quotes-r1:.*?)```/s.exec(readFileSync(join(root, "README.md"), "utf8"))[1];
  for (const line of shown.split("\n").filter((each) => each !== "...")) expect(stdout).toContain(line);
});

test("with no fixture named, the newest revision runs, and goes", async () => {
  const out = join(folder(), "packet");
  const { code, stdout } = await cutover(["replay", "--out", out, "--format", "json"]);
  expect(code).toBe(0);
  expect(JSON.parse(stdout)).toMatchObject({ revision: "quotes-r2", decision: "go", packet: out });
});

test("r1 gives the same map with both sides as HTTP servers", async () => {
  const copy = folder({
    "package.json": '{"type":"module"}',
    "serve.mjs": `
      import { createServer } from "node:http";
      import { text } from "node:stream/consumers";
      import { tsImport } from ${JSON.stringify(import.meta.resolve("tsx/esm/api"))};
      const { default: handle } = await tsImport(process.cwd() + "/" + process.argv[2], import.meta.url);
      createServer(async (incoming, outgoing) => {
        const { method, headers, url } = incoming;
        const answer = await handle(new Request("http://quotes" + url, { method, headers, body: (await text(incoming)) || undefined }));
        outgoing.writeHead(answer.status, Object.fromEntries(answer.headers)).end(await answer.text());
      }).listen(process.env.PORT);`,
  });
  for (const name of ["fixtures", "cases"]) cpSync(join(root, name), join(copy, name), { recursive: true });
  const file = join(copy, "fixtures/quotes/r1/fixture.yaml");
  writeFileSync(file, readFileSync(file, "utf8").replaceAll("module: ", "command: node ../../../serve.mjs "));
  const { code, grades } = await replayed(file);
  expect([code, grades]).toEqual([3, R1_MAP]);
});

test("--case and --class select, and the record says that the run is partial", async () => {
  const byCase = await replayed("fixtures/quotes/r1", { args: ["--case", "representative-retail"] });
  expect([byCase.code, Object.keys(byCase.grades), byCase.summary.partial]).toEqual([
    0,
    ["representative-retail"],
    true,
  ]);
  expect(JSON.stringify(readJson(byCase.packet, "decision.json").predicate.unknown)).toContain("partial run");
  const byClass = await replayed("fixtures/quotes/r1", { args: ["--", "--class", "boundary"] });
  expect(Object.keys(byClass.grades)).toEqual(["boundary-one-cent", "boundary-wholesale-rush"]);
  const typo = await replayed("fixtures/quotes/r1", { args: ["--case", "timeuot"] });
  expect([typo.code, typo.stderr]).toEqual([2, 'error: there is no case "timeuot"\nDid you mean "timeout"?\n']);
});
