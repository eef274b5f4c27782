import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { parse } from "yaml";
import { renderReport } from "../../src/report/html.ts";
import { cutover, folder } from "../support/cli.ts";
import { accessibilityFaults, inBrowser, listedIds, openReport } from "./browser.ts";
import { HOSTILE_ID, MARKUP, replayAlone, replayAwkward } from "./fixtures.ts";

let packet = "";
beforeAll(async () => {
  const run = await replayAwkward();
  expect(run.code, run.stderr).toBe(1);
  packet = run.packet;
});

function copyOfPacket() {
  const copy = join(folder(), "elsewhere");
  cpSync(packet, copy, { recursive: true });
  return copy;
}

test("the page follows from the packet's files, wherever they are", () => {
  expect(renderReport(copyOfPacket())).toBe(readFileSync(join(packet, "report.html"), "utf8"));
});

inBrowser("the report of an awkward run", () => {
  test("keeps text from a response, a case, a contract and the fixture as text", async () => {
    const { page, incidents } = await openReport(packet);
    expect(await page.locator(".run").textContent()).toContain(MARKUP);
    expect(await page.locator("#coverage tbody tr").first().textContent()).toContain("alert(4)>untested");
    await page.locator("#live-map tbody a").first().click();
    expect(await page.locator("#case-title").textContent()).toBe(HOSTILE_ID.replace("\u202e", "\\u202e"));
    expect(await page.locator("dialog .answers").first().textContent()).toContain(`x-note: ${MARKUP}`);
    expect(await page.locator("dialog .step").count()).toBe(2);
    expect(await page.locator("img, b, [onerror], [onclick]").count()).toBe(0);
    expect(await page.locator("body").textContent()).not.toContain("\u202e");
    expect(incidents).toEqual([]);
  });

  test("runs no script that was slipped into the file", async () => {
    const copy = copyOfPacket();
    const file = join(copy, "report.html");
    writeFileSync(file, readFileSync(file, "utf8").replace("<main>", "<main><script>document.title='ran'</script>"));
    const { page, incidents } = await openReport(copy);
    expect(await page.title()).toBe("awkward: hold · Cutover");
    expect(incidents).toEqual([expect.stringContaining("Content Security Policy")]);
  });

  test("never shows waived or skipped as passed, and counts each rule's uses", async () => {
    const { page } = await openReport(packet, { hash: "#grade=waived" });
    expect(await listedIds(page)).toEqual(["waived"]);
    expect(await page.locator("#live-map tbody .state").allTextContents()).toEqual(
      expect.arrayContaining(["waived", "skip"]),
    );
    expect(await page.locator(".graders li").last().textContent()).toMatch(/house-style.*Not checked/s);
    expect(await page.locator(".caveat").textContent()).toContain("rests on 1 exception");
    expect((await page.locator(".rules td.number").allTextContents()).slice(0, 3)).toEqual(["1", "1", "unused"]);
    expect(await accessibilityFaults(page)).toEqual([]);
    await page.locator("[name=grade]").selectOption("pass");
    expect(await listedIds(page)).toEqual([]);
  });

  test("folds what is unchanged, and says why a difference was set aside", async () => {
    const { page } = await openReport(packet, { hash: "#case=wide" });
    expect(await page.locator("dialog td.mark:not(:empty)").allTextContents()).toEqual(["noise: id", "rule 1", "fail"]);
    expect(await page.locator("dialog .small").textContent()).toContain("Rule 1: ignore $.host (Names the machine)");
    const middle = page.locator("dialog td.legacy", { hasText: '"field15"' });
    expect(await middle.isVisible()).toBe(false);
    await page.getByRole("button", { name: "26 unchanged lines" }).click();
    expect(await middle.isVisible()).toBe(true);
  });

  test("marks a new member of a list, and not the old one at its index", async () => {
    const { page } = await openReport(packet, { hash: "#case=list" });
    expect((await page.locator("dialog tr.fail td.legacy").allTextContents()).join("")).toBe("");
    expect(await page.locator("dialog tr.fail td.candidate").allTextContents()).toContain('    "id": "x"');
  });

  test("says where each member of a reordered list went", async () => {
    const { page } = await openReport(packet, { hash: "#case=order" });
    const marks = await page.locator("dialog td.mark:not(:empty)").allTextContents();
    expect(marks).toEqual(["fail", "moved to [1]", "moved to [0]"]);
  });

  test("cuts a huge body to where it differs", async () => {
    const { page } = await openReport(packet, { hash: "#case=huge" });
    expect(await page.locator("dialog mark").allTextContents()).toEqual(["before", "after"]);
    expect(readFileSync(join(packet, "report.html")).length).toBeLessThan(300_000);
  });

  test("has one column of answers where there is no legacy", async () => {
    const alone = await replayAlone([{ id: "one", request: { path: "/" }, expect: { body: { version: 1 } } }]);
    const { page, incidents } = await openReport(alone.packet, { hash: "#case=one" });
    expect(await page.locator("dialog tr.fail td:visible").allTextContents()).toEqual(['  "version": 2', "fail"]);
    expect(await page.locator("#coverage").textContent()).toContain("not measured");
    expect(incidents).toEqual([]);
  });

  test("says so where there was no case", async () => {
    const { page, incidents } = await openReport((await replayAlone([])).packet);
    expect(await page.locator(".leading").textContent()).toContain("there was no case to replay");
    expect(await page.locator("main").textContent()).not.toMatch(/NaN|undefined|\d passed/);
    expect(incidents).toEqual([]);
  });
});

describe("cutover show", () => {
  test("prints the findings, both answers and lines that can be pasted", async () => {
    const { code, stdout } = await cutover(["show", packet, "wide"]);
    expect(code).toBe(0);
    expect(stdout).toContain("outcome fail");
    expect(stdout).toContain('  -   "last": 0\n  +   "last": 1  ← fail\n');
    const pasted = parse(/^exceptions:\n(?: .*\n)+/m.exec(stdout)[0]);
    expect(pasted.exceptions).toMatchObject([{ case: "wide", at: "$.last" }]);
  });

  test("lets no escape sequence or change of direction through", async () => {
    const { stdout } = await cutover(["show", packet, HOSTILE_ID]);
    expect(stdout).toContain("\\u001b[2J\\u202egnp.exe");
    expect(stdout.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\u202e]/u);
  });

  test("gives the whole trial and its result as JSON", async () => {
    const { exchanges, result } = JSON.parse((await cutover(["show", packet, "huge", "--format", "json"])).stdout);
    expect(exchanges[0].candidate.body).toHaveLength(2_000_005);
    expect(result.grades.outcome).toBe("fail");
  });

  test("names a near id, a folder that is no packet, and a damaged file", async () => {
    const damaged = copyOfPacket();
    writeFileSync(join(damaged, "exchanges.jsonl"), '{"id":"wide","kind');
    const runs = await Promise.all(
      [
        [packet, "waved"],
        [folder(), "wide"],
        [damaged, "wide"],
      ].map((words) => cutover(["show", ...words])),
    );
    expect(runs).toMatchObject(
      ['Did you mean "waived"?', "is not a finished packet", "this file is damaged"].map((text) => ({
        code: 2,
        stderr: expect.stringContaining(text),
      })),
    );
  });
});
