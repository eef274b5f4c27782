import { escapeRegExp } from "../../../model/words.ts";
import { namesOf, type Upgrade } from "../project.ts";
import type { Outcome } from "../trial/outcome.ts";
import { connected } from "./subsets.ts";

export const mentions = (text: string, name: string): boolean =>
  new RegExp(`(?<![\\w@/.-])${escapeRegExp(name)}(?![\\w/-])`, "i").test(text);

/** `@babel` of `@babel/core`, `react` of `react-dom` and `@types/react`, and a Maven group. */
const family = (name: string): string =>
  name.replace(/^@types\//, "").replace(/^([^/]*\.[^/]*\/[^/]+)\/.*|^([^/:.]+?)[-_/].*|^(.*):.*/, "$1$2$3");

/** Failing upgrades that may need each other: a conflict names both, or they are of one family or one release. */
export function related(failures: Map<Upgrade, Outcome>): Upgrade[][] {
  const failing = [...failures.keys()];
  const names = namesOf(failing);
  const named = (upgrade: Upgrade): string[] => {
    const { check, output = "", dragged = [] } = failures.get(upgrade) ?? {};
    return [...namesOf([upgrade, ...dragged]), ...(check ? [] : names.filter((name) => mentions(output, name)))];
  };
  const kin = (upgrade: Upgrade): string[] => [
    ...named(upgrade),
    ...namesOf([upgrade]).map(family),
    `${upgrade.from} ${upgrade.to}`,
  ];
  return [...connected(failing, named), ...connected(failing, kin)].filter((group) => group.length > 1);
}
