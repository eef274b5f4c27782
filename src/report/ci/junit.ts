import { type CaseResult, type Finding, isOpen } from "../../model/result.ts";
import { readResults } from "../../packet/read.ts";
import type { CheckResult } from "../../signing/checks/check.ts";
import type { CiView } from "./view.ts";
import { escapeXml } from "./xml.ts";

interface TestCase {
  name: string;
  outcome?: { tag: "failure" | "skipped"; type?: string; lines: string[] };
}

const describe = ({ grader, rule, message, replay }: Finding): string =>
  `${message} [${grader}/${rule}]${replay ? `\n  ${replay}` : ""}`;

function testOfCase({ id, findings }: Pick<CaseResult, "id" | "findings">): TestCase {
  const [open, waived] = [findings.filter(isOpen), findings.filter(({ waivedBy }) => waivedBy)];
  if (open[0]) return { name: id, outcome: { tag: "failure", type: open[0].level, lines: open.map(describe) } };
  // Waived is never shown as passed.
  return { name: id, outcome: waived[0] && { tag: "skipped", lines: [`waived: ${waived[0].message}`] } };
}

function testOfCheck({ name, status, problems }: CheckResult): TestCase {
  if (status === "fail") return { name, outcome: { tag: "failure", type: "check", lines: problems } };
  return { name, outcome: status === "skip" ? { tag: "skipped", lines: ["an earlier check failed"] } : undefined };
}

function testXml({ name, outcome }: TestCase, suite: string): string {
  const opening = `    <testcase classname="${suite}" name="${escapeXml(name)}" time="0"`;
  if (!outcome) return `${opening}/>\n`;
  const message = `message="${escapeXml(outcome.lines[0]?.split("\n", 1)[0] ?? "")}"`;
  const inner =
    outcome.tag === "skipped"
      ? `<skipped ${message}/>`
      : `<failure ${message} type="${escapeXml(outcome.type ?? "")}">${escapeXml(outcome.lines.join("\n"))}</failure>`;
  return `${opening}>${inner}</testcase>\n`;
}

function count(tests: Iterable<TestCase>): Record<"tests" | "failure" | "skipped", number> {
  const counts = { tests: 0, failure: 0, skipped: 0 };
  for (const { outcome } of tests) {
    counts.tests++;
    if (outcome) counts[outcome.tag]++;
  }
  return counts;
}

/** A test for each check, each case and each finding of the whole run. The results are read twice and never held. */
export function* junitPieces({ checks, evidence }: CiView): Generator<string> {
  function* cases(): Generator<TestCase> {
    for (const result of evidence ? readResults(evidence.packet) : []) yield testOfCase(result);
  }
  const ofRun = (evidence?.causes ?? [])
    .filter(({ trial, finding }) => trial === undefined && isOpen(finding))
    .map(({ finding }) => testOfCase({ id: `${finding.rule} ${finding.at}`, findings: [finding] }));
  const sources = { "cutover.gate": () => checks.map(testOfCheck), "cutover.run": () => ofRun, "cutover.cases": cases };
  const suites = Object.entries(sources)
    .map(([name, read]) => ({ name, read, ...count(read()) }))
    .filter(({ tests }) => tests > 0);
  const total = (key: "tests" | "failure"): number => suites.reduce((sum, suite) => sum + suite[key], 0);
  yield '<?xml version="1.0" encoding="UTF-8"?>\n';
  yield `<testsuites name="cutover" tests="${total("tests")}" failures="${total("failure")}" errors="0">\n`;
  for (const { name, read, tests, failure, skipped } of suites) {
    yield `  <testsuite name="${name}" tests="${tests}" failures="${failure}" errors="0" skipped="${skipped}" time="0">\n`;
    for (const test of read()) yield testXml(test, name);
    yield "  </testsuite>\n";
  }
  yield "</testsuites>\n";
}
