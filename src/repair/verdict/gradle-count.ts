import { readFileSync } from "node:fs";
import { globSync } from "tinyglobby";
import { GRADLE_RAN } from "./test-count.ts";

/** Gradle prints no count when all is well, even if it found no test. Its reports have one. */
export function countGradleTests(output: string, root: string): number | undefined {
  if (!GRADLE_RAN.test(output)) return undefined;
  const options = { cwd: root, absolute: true, followSymbolicLinks: false, ignore: ["**/node_modules"] };
  const files = globSync("**/test-results/test/**", options);
  if (files.length === 0) return undefined;
  return files
    .filter((file) => file.endsWith(".xml"))
    .map((file) => /<testsuite [^>]*\btests="(\d+)" skipped="(\d+)"/.exec(readFileSync(file, "utf8")))
    .reduce((total, counts) => total + (counts ? Number(counts[1]) - Number(counts[2]) : 0), 0);
}
