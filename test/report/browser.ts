import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { type Browser, chromium } from "playwright-core";
import { afterAll, describe, onTestFinished } from "vitest";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
const onPath = (process.env.PATH ?? "").split(delimiter).flatMap((folder) => NAMES.map((name) => join(folder, name)));
const executablePath = process.env.CUTOVER_TEST_CHROMIUM || onPath.find((path) => existsSync(path));

/** A group of tests that needs a browser, and says so where there is none. */
export function inBrowser(name, tests) {
  if (executablePath) return describe(name, tests);
  process.stderr.write(`Skipped "${name}": no Chromium on PATH. Install it, or set CUTOVER_TEST_CHROMIUM.\n`);
  return describe.skip(name, tests);
}

let launched: Promise<Browser> | undefined;
afterAll(async () => (await launched)?.close());

/** Opens a packet's report from disk. `incidents` gathers errors, alerts, and requests for anything else. */
export async function openReport(packet, { hash = "", ...options } = {}) {
  launched ??= chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
  const page = await (await launched).newPage({ viewport: { width: 1280, height: 800 }, ...options });
  onTestFinished(() => page.close());
  const url = pathToFileURL(join(packet, "report.html")).href;
  const incidents = [];
  page.on("pageerror", (error) => incidents.push(error.message));
  page.on("console", (message) => incidents.push(message.text()));
  page.on("request", (request) => request.url().startsWith(url) || incidents.push(request.url()));
  page.on("dialog", (dialog) => incidents.push(dialog.message()) && dialog.dismiss());
  page.setDefaultTimeout(10_000);
  await page.goto(url + hash);
  return { page, incidents };
}

export const listedIds = (page) => page.locator("#live-map tbody a").allTextContents();

export async function accessibilityFaults(page) {
  await page.evaluate(readFileSync(createRequire(import.meta.url).resolve("axe-core/axe.min.js"), "utf8"));
  const { violations } = await page.evaluate("axe.run({ resultTypes: ['violations'] })");
  return violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ target }) => target).join(" | ")}`);
}
