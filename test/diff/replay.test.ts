import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { accessibilityFaults, inBrowser, openReport } from "../report/browser.ts";
import { cutover, everythingIn } from "../support/cli.ts";
import { replayServed } from "../support/servers.ts";
import { api, json, object, query, text } from "./contracts.ts";

const SECRET = "s3cr3t-0123456789abcdef";

function shop(isNew) {
  const limited = isNew ? { ...text, maxLength: 9 } : text;
  const order = object({ note: limited, "<b>gift</b>": limited, size: { enum: isNew ? ["s"] : ["s", "m", SECRET] } });
  const responses = { 200: json(object({ id: limited })), 404: json(object({ why: limited })) };
  return api({
    "/orders": {
      post: { parameters: [query("tag", limited), query("sort", limited)], requestBody: json(order), responses },
    },
    "/refunds": { get: { responses: {}, deprecated: isNew } },
  });
}

const replayShop = (candidate) =>
  replayServed(
    () => () => ({ body: { id: "a" } }),
    [{ id: "order", as: "ann", request: { method: "POST", path: "/orders?tag=a", body: { note: "hi", size: "m" } } }],
    {
      files: { "old.yaml": shop(false), "new.yaml": candidate },
      legacy: { contract: "old.yaml" },
      candidate: { contract: "new.yaml" },
      identities: { ann: { headers: { authorization: `Bearer ${SECRET}` } } },
    },
  );

test("a packet marks a change exercised only if an exchange held what changed", async () => {
  const { packet, path } = await replayShop(shop(true));
  const { stdout } = await cutover(["diff", "old.yaml", "new.yaml", "--packet", packet, "--format", "json"], {
    cwd: path,
  });
  const marked = (mark) =>
    JSON.parse(stdout).changes.flatMap(({ coverage, element }) => (coverage === mark ? element.name : []));
  expect(marked("exercised")).toEqual(["tag", "note", "m", "id"]);
  expect(marked("untested")).toEqual(["sort", "<b>gift</b>", SECRET, "why", "GET /refunds"]);
  expect(everythingIn(packet)).not.toContain(SECRET);
  expect((await cutover(["diff", "old.yaml", "new.yaml", "--packet", "."], { cwd: path })).stderr).toContain(
    "not a finished packet",
  );
});

test("two equal contracts add nothing to a packet", async () => {
  const { packet } = await replayShop(shop(false));
  expect(existsSync(join(packet, "contract-changes.json"))).toBe(false);
  expect(readFileSync(join(packet, "report.html"), "utf8")).not.toContain("Contract changes");
});

inBrowser("the report", () => {
  test("lists the contract changes as text, the gravest first", async () => {
    const { page, incidents } = await openReport((await replayShop(shop(true))).packet);
    const rows = await page.locator("#changes tbody tr").allTextContents();
    expect(rows).toHaveLength(9);
    expect(rows[3]).toMatch(/^breakingRequest field \$\['<b>gift<\/b>'\] now has maxLength 9.*untested$/);
    expect([await accessibilityFaults(page), incidents]).toEqual([[], []]);
  });
});
