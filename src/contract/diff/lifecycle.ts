import type { Node } from "../node.ts";
import { type Both, type Finding, mapBoth, quote, wentFrom } from "./finding.ts";

/** The node of a keyword, if it is there. */
export type Lookup = (keyword: string) => Node | undefined;

const STABILITY = ["draft", "alpha", "beta", "stable"];

const isDeprecated = (find: Lookup): boolean => find("deprecated")?.value === true;
const stabilityOf = (find: Lookup): string => String(find("x-stability-level")?.value ?? "stable");
const dayOf = (node: Node | undefined): string | undefined => /^\d{4}-\d\d-\d\d/.exec(String(node?.value))?.[0];

/** A draft or an alpha promises nothing. */
export const isUnstable = (find: Lookup): boolean => ["draft", "alpha"].includes(stabilityOf(find));

function compareSunset(find: Both<Lookup>, today: string): Finding[] {
  const nodes = mapBoth(find, (lookUp) => (isDeprecated(lookUp) ? lookUp("x-sunset") : undefined));
  if (!isDeprecated(find.new) || nodes.old?.value === nodes.new?.value) return [];
  const text = wentFrom("x-sunset", nodes.old?.value, nodes.new?.value);
  const day = dayOf(nodes.new);
  if (!day) return [{ rule: "sunset-unclear", text, ...nodes }];
  return [{ rule: day < (dayOf(nodes.old) ?? today) ? "sunset-shortened" : "sunset-extended", text, ...nodes }];
}

export function compareLifecycle(find: Both<Lookup>, today: string): Finding[] {
  const findings = compareSunset(find, today);
  if (isDeprecated(find.old) !== isDeprecated(find.new)) {
    const nodes = mapBoth(find, (lookUp) => lookUp("deprecated"));
    if (isDeprecated(find.new)) findings.push({ rule: "deprecated", text: "became deprecated", ...nodes });
    else findings.push({ rule: "reactivated", text: "is no longer deprecated", ...nodes });
  }
  const [old, now] = [stabilityOf(find.old), stabilityOf(find.new)];
  if (old !== now) {
    const hasRisen = STABILITY.indexOf(now) > STABILITY.indexOf(old);
    const nodes = mapBoth(find, (lookUp) => lookUp("x-stability-level"));
    const text = wentFrom("x-stability-level", old, now);
    findings.push({ rule: hasRisen ? "stability-raised" : "stability-lowered", text, ...nodes });
  }
  return findings;
}

/** What a deprecation changes in the finding of a removal. */
export function afterDeprecation(find: Lookup, today: string): Partial<Finding> {
  if (!isDeprecated(find)) return {};
  const sunset = find("x-sunset");
  if (!sunset) return { text: "was removed while deprecated, with no sunset date" };
  const day = dayOf(sunset);
  if (day && day <= today) return { rule: "removed-after-sunset", text: `was removed after its sunset on ${day}` };
  return { text: `was removed before its sunset on ${day ?? quote(sunset.value)}` };
}
