import fc from "fast-check";
import { expect, test } from "vitest";
import { Search } from "../../../src/repair/upgrade/search/search.ts";
import { connected } from "../../../src/repair/upgrade/search/subsets.ts";

const upTo = (count) => Array.from({ length: count }, (_, index) => index);
const sorted = (items) => items.toSorted((a, b) => a - b);

async function search(count, verdictOf, related = () => []) {
  let trials = 0;
  const run = async (items, times) => {
    trials++;
    const verdicts = new Set(upTo(times).map(() => verdictOf(new Set(items))));
    return { verdict: verdicts.size > 1 ? "flaky" : [...verdicts][0] };
  };
  const findings = await new Search(upTo(count), { run, related }).run(3);
  return { ...findings, trials, blamed: findings.rejected.map(({ item }) => item) };
}
const failsIf = (breaks) => (set) => (breaks(set) ? "fail" : "pass");
const isSplit = (group, set) => group.some((item) => set.has(item)) && !group.every((item) => set.has(item));

test("names exactly the culprits, whatever their order and whichever packages move together", async () => {
  const worlds = fc
    .integer({ min: 5, max: 40 })
    .chain((count) =>
      fc.tuple(
        fc.constant(count),
        fc.shuffledSubarray(upTo(count), { minLength: 5, maxLength: 5 }),
        fc.constantFrom([0, 0], [1, 0], [5, 0], [3, 2], [2, 3], [1, 4], [0, 5], [2, 2]),
      ),
    );
  await fc.assert(
    fc.asyncProperty(worlds, async ([count, chosen, [bad, bound]]) => {
      const [culprits, group] = [chosen.slice(0, bad), chosen.slice(bad, bad + bound)];
      const found = await search(
        count,
        failsIf((set) => culprits.some((item) => set.has(item)) || isSplit(group, set)),
      );
      expect(found.blamed).toEqual(sorted(culprits));
      expect(sorted([...found.safe, ...found.blamed])).toEqual(upTo(count));
      expect(found).toMatchObject({ exhaustive: true, unrepeatable: undefined });
    }),
    { seed: 10, numRuns: 300 },
  );
});

test("whatever the checks do, the safe set has passed and each rejected upgrade has failed on top of it", async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(fc.boolean(), { minLength: 128, maxLength: 128 }), async (table) => {
      const passes = (items) => items.length === 0 || table[items.reduce((bits, item) => bits | (1 << item), 0)];
      const { safe, blamed } = await search(
        7,
        failsIf((set) => !passes([...set])),
      );
      expect(passes(safe)).toBe(true);
      expect(blamed.filter((item) => passes([...safe, item]))).toEqual([]);
    }),
    { seed: 11, numRuns: 200 },
  );
});

test("harmless upgrades cost one trial, and one culprit in a thousand about twenty", async () => {
  expect((await search(1000, () => "pass")).trials).toBe(1);
  expect(
    (
      await search(
        1000,
        failsIf((set) => set.has(377)),
      )
    ).trials,
  ).toBeLessThan(26);
});

test("of two that fail only together, one is kept and the other names it", async () => {
  const { rejected } = await search(
    12,
    failsIf((set) => set.has(2) && set.has(9)),
  );
  expect(rejected).toMatchObject([{ item: 9, conflictsWith: [2] }]);
});

test("among many culprits a related group is still found, and the search says that it was cut short", async () => {
  const group = [0, 7, 14, 19];
  const culprits = [1, 3, 5, 9, 11, 13, 17];
  const breaks = failsIf((set) => isSplit(group, set) || culprits.some((item) => set.has(item)));
  const found = await search(20, breaks, (failures) => (failures.has(0) ? [group] : []));
  expect(found).toMatchObject({ blamed: culprits, together: [group], exhaustive: false });
});

test.each([
  ["once", (run) => run === 1],
  ["every other time", (run) => run % 2 === 1],
  ["two times in three", (run) => run % 3 !== 0],
  ["from some moment on", (run) => run > 0],
])("a check that fails %s, whatever is installed, is found out", async (_, fails) => {
  for (const count of [1, 2, 6]) {
    let runs = 0;
    expect(
      (
        await search(
          count,
          failsIf(() => fails(++runs)),
        )
      ).unrepeatable,
    ).toBeDefined();
  }
});

test("an upgrade that cannot be tried is not safe, and does not hold the others back", async () => {
  const { safe, rejected } = await search(4, (set) => (set.has(1) ? "inconclusive" : "pass"));
  expect(safe).toEqual([0, 2, 3]);
  expect(rejected).toMatchObject([{ item: 1, outcome: { verdict: "inconclusive" } }]);
});

test("a late item joins the groups that it bridges", () => {
  const groups = connected(["ab", "cd", "xy", "bc", "d"], (item) => [...item]);
  expect(groups.map((group) => group.toSorted())).toEqual([["ab", "bc", "cd", "d"], ["xy"]]);
});
