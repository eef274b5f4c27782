import { basename } from "node:path";
import { CutoverError, messageOf } from "../../model/errors.ts";

/** A check returns what is wrong, a sentence each. */
export type Checks<Subject> = Record<string, (subject: Subject) => string[] | Promise<string[]>>;

export interface CheckResult {
  name: string;
  /** `skip` follows a failure that leaves nothing to rely on. It never counts as a pass. */
  status: "pass" | "fail" | "skip";
  problems: string[];
}

const MOST_PROBLEMS = 20;

async function runCheck(name: string, check: () => string[] | Promise<string[]>): Promise<CheckResult> {
  let problems: string[];
  try {
    problems = await check();
  } catch (error) {
    // A packet may hold anything, and whatever cannot be read has not passed.
    const file = error instanceof CutoverError && error.position ? `${basename(error.position.file)}: ` : "";
    problems = [`it could not be checked: ${file}${messageOf(error)}`];
  }
  const more = problems.length > MOST_PROBLEMS ? [`and ${problems.length - MOST_PROBLEMS} more`] : [];
  return {
    name,
    status: problems.length > 0 ? "fail" : "pass",
    problems: [...problems.slice(0, MOST_PROBLEMS), ...more],
  };
}

export const skipped = (names: string[]): CheckResult[] =>
  names.map((name) => ({ name, status: "skip", problems: [] }));

export const allPassed = (results: readonly CheckResult[]): boolean => results.every(({ status }) => status === "pass");

/** With `chained`, each check builds on those before it, and the first failure ends them. */
export async function runChecks<Subject>(
  checks: Checks<Subject>,
  subject: Subject,
  { chained }: { chained: boolean },
): Promise<CheckResult[]> {
  const results: CheckResult[] = [];
  for (const [name, check] of Object.entries(checks))
    results.push(...(chained && !allPassed(results) ? skipped([name]) : [await runCheck(name, () => check(subject))]));
  return results;
}
