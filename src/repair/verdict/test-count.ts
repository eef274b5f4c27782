/** Each runner's summary. Every group is a count of tests that passed or failed; skipped ones do not count. */
const SUMMARIES = [
  // node:test and tape
  /^[#ℹ] (?:pass|fail) +(\d+)$/gm,
  // Mocha, AVA
  /^ +(\d+) (?:passing|failing|tests? passed|tests? failed)\b/gm,
  // Cargo
  /^test result: \w+\. (\d+) passed; (\d+) failed/gm,
];
/** Jest, Vitest and pytest list their counts in any order. */
const LISTS =
  /^ *Tests:? +\d+ (?:passed|failed|skipped|todo|total).*|^=* ?\d+ [a-z]+(?:, \d+ [a-z]+)* in [\d.]+ ?s.*/gm;
/** A total, and how many of it were skipped. */
const TOTALS = [
  // unittest
  /^Ran (\d+) tests? in .*\s+(?:OK|FAILED|NO TESTS RAN)(?:.*skipped=(\d+))?/gm,
  // Maven's last line for a module, which has no time
  /Tests run: (\d+), Failures: \d+, Errors: \d+, Skipped: (\d+)(?:, Flakes: \d+)?\r?$/gm,
  // Jasmine
  /^(\d+) specs?, \d+ failures?(?:, (\d+) pending)?/gm,
];
/** The runner looked, and there was nothing to run. It may say so with an exit code other than 0. */
const FOUND_NONE =
  /^(?:Error: )?No test(?:s| files) found|^=* ?no tests ran in |^Error: no test specified|^No specs found|^Ran 0 tests in |^npm (?:error|ERR!) Missing script: "test"/m;
/** Said of one package or module, where another may have tests or fail to build. */
const SOME_HAVE_NONE =
  /\[no test files\]|\[no tests to run\]|No tests to run|Tests are skipped|:test (?:NO-SOURCE|SKIPPED)|^1\.\.0\b/m;
export const GRADLE_RAN = /^> Task \S*:test(?: FAILED| UP-TO-DATE| FROM-CACHE)?\r?$/m;

const sum = (numbers: (string | number | undefined)[]): number =>
  numbers.reduce<number>((total, each) => total + Number(each ?? 0), 0);

/** With -v, Go lists each test. Without it, only the packages that have some. */
function goTests(output: string): number[] {
  if (/^=== RUN /m.test(output)) return [output.match(/^--- (?:PASS|FAIL): /gm)?.length ?? 0];
  const packages = output.match(/^(?:ok {2}|FAIL)\t\S+\t(?!.*\[no tests to run\]).*/gm);
  return packages ? [packages.length] : [];
}

/** How many tests ran, by what known runners print. Undefined if the output does not say. */
export function countTests(output: string, succeeded: boolean): number | undefined {
  const matches = (patterns: RegExp[]): RegExpExecArray[] => patterns.flatMap((each) => [...output.matchAll(each)]);
  const counts = [
    ...matches(SUMMARIES).map((match) => sum(match.slice(1))),
    ...matches([LISTS]).map(([line]) => sum(line.match(/\d+(?= (?:passed|failed))/g) ?? [])),
    ...matches(TOTALS).map(([, total, skipped]) => Number(total) - Number(skipped ?? 0)),
    ...goTests(output),
  ];
  if (sum(counts) > 0) return sum(counts);
  if (FOUND_NONE.test(output)) return 0;
  // A run that fails with no count, as when nothing compiles, is red and not empty.
  const isEmpty = counts.length > 0 || (SOME_HAVE_NONE.test(output) && !GRADLE_RAN.test(output));
  return succeeded && isEmpty ? 0 : undefined;
}
