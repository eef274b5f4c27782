import { isDurationName, isIdName } from "../compare/noise/ids.ts";
import { leaves } from "../compare/tree.ts";
import { View } from "../compare/view.ts";
import type { Answer } from "../model/evidence.ts";
import { fieldName, formatBodyPath } from "../model/place.ts";

export interface Point {
  input: number;
  answer: Answer;
}

const MOST_PROBES = 80;
/** A rounded amount strays from its line by a unit or two. */
const ROUNDING = 2;

/** What an answer decided: its status and its words, and apart from them its amounts. */
function reading({ answer }: Point): { words: string; amounts: Map<string, number> } {
  const amounts = new Map<string, number>();
  let words = String(answer.status);
  for (const { path, value } of leaves(new View(answer).body, [])) {
    if (isIdName(fieldName(path)) || isDurationName(fieldName(path))) continue;
    if (/^-?\d+(\.\d+)?$/.test(String(value))) amounts.set(formatBodyPath(path), Number(String(value)));
    else if (!/\d/.test(String(value))) words += ` ${value}`;
  }
  return { words, amounts };
}

/** Whether one rule could have given all three answers. */
function isStraight(low: Point, middle: Point, high: Point): boolean {
  const [first, second, third] = [reading(low), reading(middle), reading(high)];
  if (first.words !== second.words || second.words !== third.words) return false;
  const share = (middle.input - low.input) / (high.input - low.input);
  return [...second.amounts].every(([place, amount]) => {
    const [from = amount, to = amount] = [first.amounts.get(place), third.amounts.get(place)];
    return Math.abs(from + (to - from) * share - amount) <= ROUNDING;
  });
}

/**
 * In a range too large to try whole, halves each gap across which the legacy changes its rule, until the values on
 * both sides of the change have been sent. `points` are in ascending order.
 */
export async function findThresholds(
  points: Point[],
  step: number,
  probe: (input: number) => Promise<Point | undefined>,
): Promise<void> {
  let probesLeft = MOST_PROBES;
  const narrow = async (low: Point, high: Point): Promise<void> => {
    const steps = Math.round((high.input - low.input) / step);
    if (steps < 2 || probesLeft-- <= 0) return;
    const middle = await probe(low.input + Math.floor(steps / 2) * step);
    if (!middle || isStraight(low, middle, high)) return;
    await narrow(low, middle);
    await narrow(middle, high);
  };
  for (const [index, low] of points.entries()) {
    const [before, high, after] = [points[index - 1], points[index + 1], points[index + 2]];
    if (!high) break;
    // A neighbour that is too near says nothing of the slope, so only the wider side vouches for the gap.
    const isWide = (from?: Point, to?: Point): boolean => Boolean(from && to && to.input - from.input > 2 * step);
    const isVouched =
      (before && isWide(before, low) && isStraight(before, low, high)) ||
      (after && isWide(high, after) && isStraight(low, high, after));
    if (isVouched) continue;
    // The first probe of a gap is free, or a long straight range would use up the rest.
    probesLeft++;
    await narrow(low, high);
  }
}
