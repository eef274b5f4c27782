import { beforeAll, expect, test } from "vitest";
import { replayed } from "../support/cli.ts";
import { accessibilityFaults, inBrowser, listedIds, openReport } from "./browser.ts";

const VETO = "as retailer, POST /v1/quotes: the legacy refused with 403, the candidate answered 200";

inBrowser("the report of the quotes example", () => {
  let packet = "";
  beforeAll(async () => {
    ({ packet } = await replayed("fixtures/quotes/r1"));
  });

  test("has the decision, the veto, the counts and the scope on its first screen, without script", async () => {
    const { page } = await openReport(packet, { javaScriptEnabled: false });
    expect(await page.locator("h1").textContent()).toMatch(/^reject 1 security veto/);
    expect(await page.locator(".leading a").allTextContents()).toEqual([VETO]);
    expect(await page.locator(".figure").allTextContents()).toEqual([9, 4, 7, 8].map((n) => `${n} of 9 passed`));
    const { y, height } = await page.locator(".scope").boundingBox();
    expect(y + height).toBeLessThan(800);
    expect(await page.locator("#cause-1 tr.veto td").allTextContents()).toEqual(["403", "200", "veto"]);
    expect(await page.locator("#static-map").isVisible()).toBe(true);
  });

  test("filters the map, and keeps the filters in the address", async () => {
    const { page, incidents } = await openReport(packet);
    await page.locator(".graders").getByRole("link", { name: "2 fail" }).click();
    await expect.poll(() => listedIds(page)).toEqual(["authorization-wholesale-scope", "timeout"]);
    await page.locator("[name=class]").selectOption("timeout");
    await page.reload();
    expect(await listedIds(page)).toEqual(["timeout"]);
    await page.getByRole("button", { name: "Clear filters" }).click();
    await page.locator("[name=identity]").selectOption("anonymous");
    await page.locator("[name=operation]").selectOption("POST /v1/quotes");
    expect(await listedIds(page)).toEqual(["authorization-missing"]);
    await page.locator("[name=grade]").selectOption("fail");
    expect(await page.locator(".nothing").isVisible()).toBe(true);
    expect(incidents).toEqual([]);
  });

  test("leads from a changed cell of the access matrix to its cases", async () => {
    const { page } = await openReport(packet);
    await page.locator(".matrix a.changed").click();
    await expect.poll(() => listedIds(page)).not.toContain("timeout");
    expect(await listedIds(page)).toContain("timeout as partner");
  });

  test("can be searched, opened, stepped through and closed by keyboard", async () => {
    const { page } = await openReport(packet);
    await page.keyboard.press("/");
    await page.keyboard.type("taxcents");
    expect(await listedIds(page)).toEqual(["boundary-one-cent", "boundary-one-cent as partner"]);
    await page.locator("#live-map tbody a").first().press("Enter");
    await page.locator("dialog[open]").waitFor();
    await page.keyboard.press("j");
    await expect.poll(() => page.locator("#case-title").textContent()).toBe("boundary-one-cent as partner");
    await page.keyboard.press("Escape");
    await expect.poll(() => new URL(page.url()).hash).toBe("#search=taxcents");
    expect(await page.locator(":focus").textContent()).toBe("boundary-one-cent");
  });

  test("shows a linked case in the legacy's terms, with commands to copy", async () => {
    const permissions = ["clipboard-read", "clipboard-write"];
    const { page } = await openReport(packet, { hash: "#case=boundary-one-cent", permissions });
    const dialog = page.locator("dialog");
    const cells = await dialog.locator("tr.fail").first().locator("td").allTextContents();
    expect(cells).toEqual(['  "taxCents": 1', '  "taxCents": 0', "fail"]);
    expect(await dialog.locator(".small tr").allTextContents()).toContain("answer$.taxCents$.tax");
    await dialog.locator(".case-body > .command button").first().click();
    await dialog.getByText("Copied").waitFor();
    const copied = await page.evaluate("navigator.clipboard.readText()");
    expect(copied).toBe("cutover replay fixtures/quotes/r1 --case boundary-one-cent");
  });

  test.each([
    ["light", 1280],
    ["dark", 375],
  ])("is accessible and fits the screen: %s, %i pixels", async (colorScheme, width) => {
    const { page } = await openReport(packet, { colorScheme, viewport: { width, height: 800 } });
    expect(await accessibilityFaults(page)).toEqual([]);
    expect(await page.evaluate("document.documentElement.scrollWidth")).toBeLessThanOrEqual(width);
    await page.locator("#live-map tbody a").first().click();
    await page.locator("dialog[open]").waitFor();
    expect(await accessibilityFaults(page)).toEqual([]);
    expect(await page.locator("dialog").evaluate((dialog) => dialog.scrollWidth)).toBeLessThanOrEqual(width);
  });

  test("prints every cause and row on white, whatever the filters and the theme", async () => {
    const { page } = await openReport(packet, { hash: "#grade=veto" });
    const background = () => page.evaluate("getComputedStyle(document.body).backgroundColor");
    await page.getByRole("button", { name: "Dark theme" }).click();
    expect(await background()).toBe("rgb(14, 17, 22)");
    await page.emulateMedia({ media: "print" });
    expect(await background()).toBe("rgb(255, 255, 255)");
    expect(await page.locator(".map tbody tr:visible").count()).toBe(14);
    expect(await page.locator("#cause-2").innerText()).toContain("--case boundary-one-cent");
    expect(await page.locator(".signature").isVisible()).toBe(true);
  });
});
