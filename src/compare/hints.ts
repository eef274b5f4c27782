import { isNumber, isScalar, type Json, sameScalar } from "../model/json.ts";
import { formatPlace } from "../model/place.ts";
import { type Difference, equal } from "./diff.ts";
import { describeGap } from "./noise/fresh-time.ts";
import { parseTime } from "./noise/times.ts";
import { isMember } from "./noise/variation.ts";

/** A likely cause of a difference, where one is certain enough to help. `others` are those of the same answer. */
export function hintFor(difference: Difference, others: readonly Difference[]): string | undefined {
  const { kind, left, right } = difference;
  if (kind === "order") {
    const reversedOrder = equal(left, (right as Json[]).toReversed());
    return reversedOrder ? "the same members in reverse order" : "the same members in another order";
  }
  if (kind === "added" || kind === "removed") return presenceHint(difference, others);
  if (left === undefined || right === undefined || !isScalar(left) || !isScalar(right)) return undefined;
  const [mine, theirs] = [String(left), String(right)];
  if (kind === "type" && mine === theirs)
    return isNumber(left) ? "a number became a string" : "the same value as another type";
  const [then, now] = [parseTime(mine, 0), parseTime(theirs, 0)];
  if (then && now) {
    const gap = now.instant - then.instant;
    const sameInstant = gap === 0 || (Math.abs(gap) < 1000 && then.resolution !== now.resolution);
    return sameInstant ? "the same instant in another format" : Math.abs(gap) >= 1000 ? describeGap(gap) : undefined;
  }
  if (isNumber(left) && isNumber(right)) return numberHint(mine, theirs);
  if (Buffer.from(mine).toString("latin1") === theirs) return "UTF-8 was read as Latin-1";
  return mine.toLowerCase() === theirs.toLowerCase() ? "only the letter case differs" : undefined;
}

function numberHint(left: string, right: string): string | undefined {
  const [mine, theirs] = [Number(left), Number(right)];
  if (mine === theirs) return "digits were lost, as in a 64-bit float";
  const factor = [100, 1000].find((each) => mine !== 0 && (theirs === mine * each || mine === theirs * each));
  return factor ? `a factor of ${factor}, as between two units` : undefined;
}

function presenceHint(difference: Difference, others: readonly Difference[]): string | undefined {
  if (isMember(difference)) return undefined;
  const value = difference.left ?? difference.right ?? null;
  const opposite = difference.kind === "added" ? "removed" : "added";
  const twins = others
    .slice(0, 200)
    .filter((other) => other.kind === opposite && !isMember(other) && equal(other.left ?? other.right ?? null, value));
  const parent = (each: Difference): string => formatPlace(each.path.slice(0, -1));
  const siblings = twins.filter((twin) => parent(twin) === parent(difference));
  const [twin, rival] = siblings.length > 0 ? siblings : twins;
  if (twin && !rival) return `probably renamed ${opposite === "added" ? "to" : "from"} ${formatPlace(twin.path)}`;
  return sameScalar(value, null) ? "null against absent" : undefined;
}
