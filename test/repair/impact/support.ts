import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { parse } from "yaml";
import { impact } from "../../../src/repair/impact/impact.ts";
import { applyEdits } from "../../../src/repair/plan/edits.ts";
import { planMigration } from "../../../src/repair/plan/plan.ts";
import { folder, root } from "../../support/cli.ts";

export const example = join(root, "fixtures/payments");
export const contracts = { old: join(example, "old.openapi.yaml"), new: join(example, "new.openapi.yaml") };

/** The example's old contract, and a new one that `change` makes of it. */
export function changed(change) {
  const [old, now] = [0, 1].map(() => parse(readFileSync(contracts.old, "utf8")));
  change(now, now.components.schemas, old);
  const home = folder({ "old.yaml": old, "new.yaml": now });
  return { old: join(home, "old.yaml"), new: join(home, "new.yaml") };
}

const side = (files, group) =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [name, text.replace(/«([^|]*)\|([^»]*)»/g, group)]));
export const before = (files) => side(files, "$1");
export const after = (files) => side(files, "$2");

export const edited = (files, edits) =>
  Object.fromEntries(
    Object.entries(before(files)).map(([name, text]) => [
      name,
      applyEdits(
        text,
        edits.filter(({ file }) => file === name),
      ),
    ]),
  );

export const planFor = (files, pair = contracts, more = {}) =>
  planMigration({ ...pair, repository: folder(before(files)), ...more });
export const impactOn = (files, pair = contracts) => impact({ ...pair, repository: folder(before(files)) });

/** In the files, «a|b» marks what has to change. Everything else, decoys included, has to stay byte for byte. */
export async function expectMigration(files, pair = contracts) {
  const plan = await planFor(files, pair);
  expect(
    edited(
      files,
      plan.actions.flatMap(({ edits }) => edits),
    ),
  ).toEqual(after(files));
  const decoys = plan.usages.filter(({ context, confidence }) => /decoy/.test(context) && confidence === "high");
  expect(decoys.map(({ context }) => context)).toEqual([]);
  return plan;
}
