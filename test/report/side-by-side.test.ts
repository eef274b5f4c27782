import fc from "fast-check";
import { expect, test } from "vitest";
import { equal } from "../../src/compare/diff.ts";
import { leaves } from "../../src/compare/tree.ts";
import { fold } from "../../src/report/view/fold.ts";
import { sideBySide } from "../../src/report/view/side-by-side.ts";

const layout = {
  markings: new Map(),
  ofRun: new Set(),
  longestValue: 10_000,
  compact: false,
  isSpelling: () => false,
  keyOf: () => undefined,
};

// Few keys and values, so that two trees often have much in common.
const { tree } = fc.letrec((tie) => ({
  tree: fc.oneof(
    { maxDepth: 4 },
    fc.constantFrom(null, true, 0, 7, "", "7", "a rather long text that fills most of a line"),
    fc.array(tie("tree"), { maxLength: 5 }),
    fc.dictionary(fc.constantFrom("id", "name", "constructor", "a b"), tie("tree")),
  ),
}));

test("each side shows all its values, and there is a mark exactly if the two differ", () => {
  fc.assert(
    fc.property(tree, tree, (legacy, candidate) => {
      const lines = sideBySide(legacy, candidate, ["body"], layout);
      expect(lines.some(({ mark }) => mark)).toBe(!equal(legacy, candidate));
      for (const [side, body] of Object.entries({ legacy, candidate })) {
        const text = lines.flatMap((line) => line[side] ?? []).join("");
        for (const { value } of leaves(body, [])) expect(text).toContain(JSON.stringify(value));
      }
    }),
    { numRuns: 1000 },
  );
});

test("folding hides no marked line, and counts every line that it drops", () => {
  fc.assert(
    fc.property(tree, tree, fc.integer({ min: 1, max: 30 }), (legacy, candidate, most) => {
      const lines = sideBySide(legacy, candidate, ["body"], layout);
      const blocks = fold(lines, { openLines: most, foldedLines: most });
      expect(blocks.reduce((sum, block) => sum + block.lines.length + (block.omitted ?? 0), 0)).toBe(lines.length);
      expect(blocks.flatMap((block) => (block.fold ? block.lines : [])).filter(({ mark }) => mark)).toEqual([]);
    }),
    { numRuns: 500 },
  );
});
