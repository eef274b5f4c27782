import { expect, test } from "vitest";
import { combinations } from "../../src/explore/combinations.ts";

test("where all combinations are too many, every choice of any three columns still meets", () => {
  const sizes = [4, 3, 5, 2, 3, 4, 3];
  const { rows, strength } = combinations(sizes);
  expect(strength).toBe(3);
  expect(rows.length).toBeLessThan(400);
  for (let first = 0; first < sizes.length; first++)
    for (let second = 0; second < first; second++)
      for (let third = 0; third < second; third++) {
        const met = new Set(rows.map((row) => `${row[first]} ${row[second]} ${row[third]}`));
        expect(met.size).toBe(sizes[first] * sizes[second] * sizes[third]);
      }
});
