import semver from "semver";

/** How an ecosystem orders its versions and reads its ranges. */
export interface Scheme {
  isValid(version: string): boolean;
  compare(left: string, right: string): number;
  isPrerelease(version: string): boolean;
  admits(wanted: string, version: string): boolean;
  /** True for a version that the manifest rules out by name. */
  forbids?(wanted: string, version: string): boolean;
  /** False for a version of another line, which is no upgrade however high its number. */
  follows?(from: string, version: string): boolean;
}

export const semantic: Scheme = {
  isValid: (version) => semver.valid(version) !== null,
  compare: semver.compare,
  isPrerelease: (version) => semver.prerelease(version) !== null,
  admits: (wanted, version) => semver.satisfies(version, wanted),
};

/** The leading numbers: 1, 2 and 3 of `v1.2.3-rc.4`. */
export const numbersOf = (version: string): number[] =>
  /\d+(\.\d+)*/.exec(version.replace(/^\d+!/, ""))?.[0].split(".").map(Number) ?? [];

export function compareNumbers(left: number[], right: number[]): number {
  for (let index = 0; index < Math.max(left.length, right.length); index++)
    if ((left[index] ?? 0) !== (right[index] ?? 0)) return (left[index] ?? 0) - (right[index] ?? 0);
  return 0;
}

/** The first version that no longer begins with these numbers. */
export const above = (numbers: number[]): number[] => numbers.with(-1, (numbers.at(-1) as number) + 1);

/** The first version that may break by convention: the next major, or under 1.0 the next minor. */
export function nextBreaking(version: string): number[] {
  const numbers = numbersOf(version);
  const first = numbers.findIndex((number) => number > 0);
  return above(first < 0 ? numbers : numbers.slice(0, first + 1));
}

export const isBelow = (version: string, ceiling: number[] | undefined): boolean =>
  !ceiling || compareNumbers(numbersOf(version), ceiling) < 0;
