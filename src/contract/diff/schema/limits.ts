import { isMultipleOf } from "../../numbers.ts";
import { type Both, canonical, mapBoth, quote, wentFrom } from "../finding.ts";
import type { RuleId } from "../rules.ts";
import { isOnly } from "./facts.ts";
import { COUNTED } from "./keywords.ts";
import { about, type SchemaFinding } from "./pair.ts";
import type { View } from "./view.ts";

const MATCHES_EVERYTHING = /^\^?(\.\*|\(\.\*\)|\[\\s\\S\]\*)?$|^\^?(\.\*|\(\.\*\)|\[\\s\\S\]\*)\$$/;

const numbersAt = (view: View, keyword: string): number[] =>
  view.all(keyword).flatMap(({ value }) => (typeof value === "number" ? [value] : []));

const tightened = (isTighter: boolean): RuleId => (isTighter ? "limit-tightened" : "limit-loosened");

export function compareCounts(views: Both<View>): SchemaFinding[] {
  const findings: SchemaFinding[] = [];
  for (const noun of COUNTED) {
    // They count for nothing without it, and its own coming or going is told.
    if (noun === "Contains" && !views.old.find("contains") !== !views.new.find("contains")) continue;
    for (const end of ["min", "max"] as const) {
      const keyword = end + noun;
      if (!views.old.find(keyword) && !views.new.find(keyword)) continue;
      const strictest = end === "min" ? Math.max : Math.min;
      const stated = mapBoth(views, (view) =>
        view.find(keyword) ? strictest(...numbersAt(view, keyword)) : undefined,
      );
      const unstated = end === "max" ? Infinity : Number(noun === "Contains");
      const [old, now] = [stated.old ?? unstated, stated.new ?? unstated];
      const text = wentFrom(keyword, stated.old, stated.new);
      if (old !== now) findings.push(about(views, [keyword], tightened(strictest(old, now) === now), text));
    }
  }
  return findings;
}

interface Bound {
  /** Counted so that more is stricter at either end. */
  height: number;
  isExclusive: boolean;
  keyword: string;
  value: number;
}

const stricter = (one: Bound | undefined, other: Bound | undefined): number =>
  one && other
    ? one.height - other.height || Number(one.isExclusive) - Number(other.isExclusive)
    : Number(!!one) - Number(!!other);

function boundOf(view: View, [inclusive, exclusive]: string[], sign: number, isWhole: boolean): Bound | undefined {
  const bounds = [inclusive, exclusive].flatMap((keyword = "") =>
    numbersAt(view, keyword).map((value): Bound => {
      // Before 3.1, the exclusive keyword is a flag on the other.
      const isExclusive = keyword === exclusive || view.is(exclusive as string);
      const shown = { keyword: isExclusive ? (exclusive as string) : keyword, value };
      if (!isWhole) return { height: sign * value, isExclusive, ...shown };
      return {
        height: isExclusive ? Math.floor(sign * value) + 1 : Math.ceil(sign * value),
        isExclusive: false,
        ...shown,
      };
    }),
  );
  return bounds.sort(stricter).at(-1);
}

const LOWER = ["minimum", "exclusiveMinimum"];
const UPPER = ["maximum", "exclusiveMaximum"];

/** Whether all the numbers of one lie below those of the other. */
export function areRangesApart(one: View, other: View): boolean {
  const isBelow = (low: View, high: View): boolean => {
    const [top, bottom] = [boundOf(low, UPPER, -1, false), boundOf(high, LOWER, 1, false)];
    if (!top || !bottom) return false;
    return top.value === bottom.value ? top.isExclusive || bottom.isExclusive : top.value < bottom.value;
  };
  return isBelow(one, other) || isBelow(other, one);
}

export function compareBounds(views: Both<View>): SchemaFinding[] {
  const isWhole = isOnly(views.old, "integer") && isOnly(views.new, "integer");
  const ends: [string[], number][] = [
    [LOWER, 1],
    [UPPER, -1],
  ];
  return ends.flatMap(([keywords, sign]) => {
    const { old, new: now } = mapBoth(views, (view) => boundOf(view, keywords, sign, isWhole));
    const change = stricter(now, old);
    if (change === 0) return [];
    const text =
      old && now && old.keyword !== now.keyword
        ? `changed from ${old.keyword} ${old.value} to ${now.keyword} ${now.value}`
        : wentFrom(((old ?? now) as Bound).keyword, old?.value, now?.value);
    return [about(views, keywords, tightened(change > 0), text)];
  });
}

export function compareSteps(views: Both<View>): SchemaFinding[] {
  const stated = mapBoth(views, (view) => numbersAt(view, "multipleOf").filter((step) => step > 0));
  if (stated.old.length + stated.new.length === 0) return [];
  const steps = mapBoth(stated, (some, side) => (isOnly(views[side], "integer") ? [...some, 1] : some));
  const implies = (one: number[], other: number[]) => other.every((step) => one.some((own) => isMultipleOf(own, step)));
  const [isTighter, isLooser] = [implies(steps.new, steps.old), implies(steps.old, steps.new)];
  if ((isTighter && isLooser) || stated.old.join() === stated.new.join()) return [];
  const rule = isTighter || isLooser ? tightened(isTighter) : "limit-changed";
  return [about(views, ["multipleOf"], rule, wentFrom("multipleOf", stated.old.at(-1), stated.new.at(-1)))];
}

export function compareUniqueness(views: Both<View>): SchemaFinding[] {
  const isUnique = views.new.is("uniqueItems");
  if (views.old.is("uniqueItems") === isUnique) return [];
  return [
    about(views, ["uniqueItems"], tightened(isUnique), isUnique ? "now has unique items" : "may now repeat items"),
  ];
}

export function comparePatterns(views: Both<View>): SchemaFinding[] {
  const { old, new: now } = mapBoth(views, (view) =>
    view.all("pattern").flatMap(({ value }) => (MATCHES_EVERYTHING.test(String(value)) ? [] : [String(value)])),
  );
  const [gone, added] = [old.find((each) => !now.includes(each)), now.find((each) => !old.includes(each))];
  if (gone === undefined && added === undefined) return [];
  const rule = gone === undefined ? "pattern-added" : added === undefined ? "pattern-removed" : "pattern-changed";
  return [about(views, ["pattern"], rule, wentFrom("pattern", gone, added))];
}

export function compareDefaults(views: Both<View>): SchemaFinding[] {
  const { old, new: now } = mapBoth(views, (view) => view.find("default")?.value ?? undefined);
  if (canonical(old) === canonical(now)) return [];
  const as = (rule: RuleId) => about(views, ["default"], rule, wentFrom("default", old, now));
  const finding = as(old === undefined ? "default-added" : "default-changed");
  return [{ ...finding, asParameter: as("parameter-default-changed") }];
}

export function compareDangling(views: Both<View>): SchemaFinding[] {
  const { old, new: now } = mapBoth(views, (view) => view.dangling[0]?.value);
  const text = `cannot be compared: the reference ${quote(now ?? old)} leads nowhere`;
  return old === now ? [] : [about(views, ["$ref"], "reference-changed", text)];
}
