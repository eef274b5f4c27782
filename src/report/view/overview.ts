import type { Assessment } from "../../grading/assessment.ts";
import { type Grade, type GradeCounts, isOpen } from "../../model/result.ts";
import { describeSelection } from "../../model/selection.ts";
import { plural } from "../../model/words.ts";
import type { RunRecord } from "../../packet/format.ts";
import { findingView } from "./finding.ts";
import { count, firstOf, link, sentence } from "./text.ts";

const MOST_VETOES = 20;
const MOST_HOLDS = 3;
const MOST_IN_SCOPE = 12;
const GRADES: Grade[] = ["fail", "inconclusive", "waived", "skip", "pass"];
const QUESTIONS: Record<string, string> = {
  contract: "Does it keep its contract?",
  outcome: "Are the answers the same?",
  error: "Do failures stay the same?",
  security: "Is access the same, with no leak?",
};

/** The first screen. */
export function overview(run: RunRecord, assessment: Assessment) {
  const { decision, reason, causes, cases, derived, graders, scope, uses } = assessment;
  const open = causes.filter(({ finding }) => isOpen(finding));
  const vetoes = open.filter(({ finding }) => finding.level === "veto");
  // Three causes of one case say less than one each of three cases.
  const varied = open.filter(({ trial }, index) => trial === undefined || trial !== open[index - 1]?.trial);
  const leading = vetoes.length > 0 ? vetoes.slice(0, MOST_VETOES) : varied.slice(0, MOST_HOLDS);
  const used = (counts: number[], noun: string): string[] => {
    const entries = counts.filter((times) => times > 0).length;
    return entries > 0 ? [plural(entries, noun)] : [];
  };
  const scopes = { Operations: scope.operations, Identities: scope.identities, Tags: scope.tags };
  const { selection } = run.facts;
  return {
    decision,
    reason: sentence(reason),
    selection: selection && firstOf(describeSelection(selection), 10),
    leading: leading.map((cause) => ({ ...findingView(cause.finding, run), number: open.indexOf(cause) + 1 })),
    further: open.length > leading.length ? plural(open.length - leading.length, "further cause") : undefined,
    waivers: [...used(uses.declarations, "declaration"), ...used(uses.exceptions, "exception")].join(" and "),
    cases: plural(cases, "frozen case"),
    derived:
      derived.cases > 0
        ? `The sweep derived ${plural(derived.cases, "more case")}, ${derived.failed > 0 ? `of which ${count(derived.failed)} did not pass` : "and none of them failed"}.`
        : "The sweep derived no cases.",
    derivedLink: derived.failed > 0 ? link({ kind: "derived" }) : undefined,
    graders: Object.entries(graders).map(([name, counts]) => ({
      ...graderView(name, counts, cases),
      // A veto in a derived case leaves the frozen counts alone, and must not hide behind them.
      elsewhere:
        counts.fail + counts.inconclusive === 0 && open.some((cause) => cause.graders.includes(name))
          ? "Did not pass outside these cases"
          : undefined,
    })),
    scope: Object.entries(scopes)
      .filter(([, names]) => names.length > 0)
      .map(([title, names]) => ({
        title,
        first: names.slice(0, MOST_IN_SCOPE),
        rest: names.slice(MOST_IN_SCOPE),
      })),
    noScope: vetoes.length > 0 ? "A veto leaves no scope." : "Nothing passed everything.",
  };
}

function graderView(name: string, counts: GradeCounts, cases: number) {
  const present = GRADES.filter((grade) => counts[grade] > 0);
  // One failure in 100,000 still gets a sliver of the bar.
  const weights = present.map((grade) => Math.max(counts[grade] / cases, 0.015));
  const percent = (part: number[]): string => `${((100 * sum(part)) / sum(weights)).toFixed(2)}%`;
  return {
    name,
    question: QUESTIONS[name] ?? "A grader of this fixture",
    checked: counts.skip < cases,
    passed: count(counts.pass),
    of: count(cases - counts.skip),
    grades: present.map((grade, index) => ({
      grade,
      count: count(counts[grade]),
      href: link({ grader: name, grade, kind: "frozen" }),
      x: percent(weights.slice(0, index)),
      width: percent(weights.slice(index, index + 1)),
    })),
  };
}

const sum = (numbers: number[]): number => numbers.reduce((total, each) => total + each, 0);
