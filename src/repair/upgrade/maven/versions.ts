import { compareNumbers, numbersOf, type Scheme } from "../versions.ts";

/** Maven's order of qualifiers, up to the release itself. */
const STAGES = [
  /^(a|alpha|ea|dev|pre|preview)\d*$/,
  /^(b|beta)\d*$/,
  /^(m|milestone)\d*$/,
  /^(rc|cr)\d*$/,
  /^snapshot$/,
];
const RELEASE = /^(final|ga|release|sp\d*)$/;

const qualifiers = (version: string): string[] =>
  version
    .toLowerCase()
    .replace(/^\d+(\.\d+)*/, "")
    .match(/[a-z]+\d*/g) ?? [];

function rank(version: string): number[] {
  const stage = STAGES.findIndex((pattern) => qualifiers(version).some((word) => pattern.test(word)));
  const rest = version.replace(/^\d+(\.\d+)*/, "").match(/\d+/g) ?? [];
  return [stage < 0 ? STAGES.length : stage, ...rest.map(Number)];
}

/** `jre` in `33.0-jre`: one of several builds of a release. */
const flavour = (version: string): string =>
  qualifiers(version)
    .filter((word) => ![...STAGES, RELEASE].some((pattern) => pattern.test(word)))
    .map((word) => word.replace(/\d{4,}/, ""))
    .join("-");

const isDate = (version: string): boolean => /^\d{8}/.test(version);

export const mavenVersions: Scheme = {
  isValid: (version) => /^\d[\w.+-]*$/.test(version) && !version.endsWith("SNAPSHOT"),
  compare: (left, right) =>
    compareNumbers(numbersOf(left), numbersOf(right)) || compareNumbers(rank(left), rank(right)),
  isPrerelease: (version) => rank(version)[0] !== STAGES.length,
  admits: (wanted, version) => wanted === version,
  // Some old releases are named by their date, which would outrank every later one.
  follows: (from, version) => flavour(from) === flavour(version) && isDate(from) === isDate(version),
};
