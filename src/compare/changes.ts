import { isScalar, type Json } from "../model/json.ts";
import { type Difference, diff } from "./diff.ts";
import { maskVolatile } from "./noise/ids.ts";
import { walk } from "./tree.ts";
import type { View } from "./view.ts";

/** How one target's answer to a read changed over time, leaving out order and the tokens that look fresh. */
export function changesBetween(before: View, after: View): Difference[] {
  if (before.failure || after.failure) return [];
  if (before.status !== after.status)
    return [{ kind: "changed", path: ["status"], left: before.status, right: after.status }];
  const isFresh = ({ kind, left, right }: Difference): boolean =>
    kind === "changed" && maskVolatile(String(left)) === maskVolatile(String(right));
  return diff(before.body, after.body, ["body"]).filter((change) => change.kind !== "order" && !isFresh(change));
}

/** What a log has that it did not have. A log of fixed length, or a bare count, gains by changing. */
export function entriesGained(
  before: View,
  after: View,
  isNoise: (change: Difference) => boolean,
): { entries: Json[]; changed: boolean } {
  const changes = changesBetween(before, after).filter(({ kind, path }) => kind !== "removed" && path[0] === "body");
  const added = changes.filter(({ kind, left, right }) => kind === "added" || left === "" || !isScalar(right ?? null));
  return {
    entries: added.map(({ right }) => right ?? null),
    changed: added.length > 0 || changes.some((change) => !isNoise(change)),
  };
}

/** The length of the longest list in a body. */
export function logLength({ body }: View): number {
  let longest = 0;
  walk(body ?? null, [], (value) => {
    if (Array.isArray(value)) longest = Math.max(longest, value.length);
    return !Array.isArray(value);
  });
  return longest;
}
