import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, expect, test } from "vitest";
import { renderReport } from "../../src/report/html.ts";
import { cutover, readJson, replayed } from "../support/cli.ts";
import { inBrowser, listedIds, openReport } from "./browser.ts";

const CASES = 100_000;
let [packet, html] = ["", ""];

/** A real packet, with a passing and a failing case copied until every tenth of 100,000 fails. */
beforeAll(async () => {
  ({ packet } = await replayed("fixtures/quotes/r1"));
  const lateVeto = new Map();
  for (const name of ["results.jsonl", "exchanges.jsonl"]) {
    const lines = readFileSync(join(packet, name), "utf8").split("\n");
    const [passing, failing] = ["authorization-missing", "timeout"].map((id) =>
      lines.find((line) => line.startsWith(`{"id":"${id}"`)).slice(`{"id":"${id}"`.length),
    );
    lateVeto.set(name, `${lines.find((line) => line.startsWith('{"id":"representative-wholesale as retailer"'))}\n`);
    const copies = Array.from({ length: CASES }, (_, index) => `{"id":"c${index}"${index % 10 ? passing : failing}\n`);
    writeFileSync(join(packet, name), copies.join(""));
  }
  // One veto, long after the page's share of failures is used up.
  for (const [name, text] of lateVeto) appendFileSync(join(packet, name), text);
  const assessment = readJson(packet, "assessment.json");
  const causes = [{ ...assessment.causes.at(-1), trial: "c99990", cases: ["c99990"], frozen: CASES / 10 }];
  writeFileSync(join(packet, "assessment.json"), JSON.stringify({ ...assessment, cases: CASES, causes }));
  html = renderReport(packet);
  writeFileSync(join(packet, "report.html"), html);
});

test("at 100,000 cases the page stays under 20 MB, and counts what it leaves out", () => {
  expect(Buffer.byteLength(html)).toBeLessThan(20e6);
  expect(html).toContain("89,500 cases in which nothing failed, and the requests and answers of 9,499 listed cases");
});

test("cutover show prints a case that the page leaves out", async () => {
  expect((await cutover(["show", packet, "c99999"])).stdout).toContain("legacy 401");
});

inBrowser("the report of 100,000 cases", () => {
  test("finds every failure, and holds the trace of a cause that first showed at the end", async () => {
    const { page, incidents } = await openReport(packet, { hash: "#grade=fail" });
    await page.getByRole("button", { name: "Next" }).click();
    expect(await page.locator(".pager p").textContent()).toBe("51 to 100 of 10,001 cases, out of 10,501 listed");
    expect(await page.locator("#cause-1 .answers").textContent()).toContain("504500");
    await page.getByRole("searchbox").fill("c77770");
    expect(await listedIds(page)).toEqual(["c77770"]);
    await page.getByRole("link", { name: "c77770" }).click();
    expect(await page.locator("dialog pre").textContent()).toBe("cutover show . c77770");
    await page.evaluate("location.hash = 'case=representative-wholesale+as+retailer'");
    expect(await page.locator("dialog tr.veto").textContent()).toBe("403200veto");
    expect(incidents).toEqual([]);
  });
});
