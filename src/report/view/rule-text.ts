import type { NoiseKind } from "../../compare/noise/context.ts";
import type { Finding } from "../../model/result.ts";
import type { ComparisonRule, Rules } from "../../model/rules.ts";

/** Why a difference of each kind is noise, and what was still checked. */
export const NOISE: Record<NoiseKind, string> = {
  id: "A generated id. It has the same type and form, and pairs with one legacy id wherever it appears.",
  time: "A fresh time. It has the same format, and the same distance from its own request.",
  order: "The legacy's own order varies here. The members are the same.",
  members: "The legacy's own members vary here from one answer to the next.",
  value: "The legacy's own value varies here. It is present, and of the same type.",
};

export function ruleText(rule: ComparisonRule): string {
  const { ignore, varies, unordered, key, tolerance, within, nullAsAbsent, equivalentStatuses = [] } = rule;
  if (ignore) return `ignore ${ignore}`;
  if (varies) return `${varies} varies`;
  if (unordered) return `${unordered} in any order${key ? `, paired by ${key}` : ""}`;
  if (tolerance) return `${tolerance} within ${within}`;
  if (nullAsAbsent) return `null as absent at ${nullAsAbsent}`;
  return `${equivalentStatuses.join(", ")} are equivalent`;
}

export function waiverText({ kind, index }: NonNullable<Finding["waivedBy"]>, rules: Rules): string {
  const waiver = kind === "exception" ? rules.exceptions[index] : rules.declarations[index];
  const until = waiver && "expires" in waiver ? `, until ${waiver.expires}` : "";
  return `Accepted by ${kind} ${index + 1} (${waiver?.owner}${until}): ${waiver?.reason}`;
}
