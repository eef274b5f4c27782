import { maskVolatile } from "../../compare/noise/ids.ts";
import { ensure } from "../../model/maps.ts";
import { type CaseResult, type Cause, type Finding, isOpen, LEVELS } from "../../model/result.ts";

const MOST_CAUSES = 2000;
const CASES_NAMED = 10;
/** Of several findings at one place, the one that says most comes first. */
const TELLING_ORDER = ["security", "outcome", "error", "contract"];

const generalized = (at: string): string => maskVolatile(at.replace(/\[\d+\]/g, ""));
const within = (inner: string, outer: string): boolean =>
  inner === outer || inner.startsWith(`${outer}.`) || inner.startsWith(`${outer}[`);

function causeKey({ level, rule, at, legacy, candidate, operation, caller = "" }: Finding): string {
  if (at !== "status") return `${level} ${rule} ${generalized(at)}`;
  // A forged token that is let in is one hole, wherever it shows.
  const damage = /\(\w+ token\)$/.exec(caller)?.[0];
  return `${rule} ${level === "veto" ? (damage ?? operation) : `${operation} ${legacy} ${candidate}`}`;
}

/** Whether `other` is `finding` as another grader sees it, or follows from it. */
function follows(other: Finding, finding: Finding): boolean {
  if (other.step === undefined || finding.step === undefined || other.step < finding.step) return false;
  // After a step ends otherwise, the rest of the flow has nothing to stand on.
  if (finding.at === "status")
    return other.level !== "veto" || (finding.level === "veto" && other.step === finding.step);
  if (other.step !== finding.step) return false;
  if (finding.at === "observe.audit") return other.level !== "veto" && other.exchange !== finding.exchange;
  if (other.hint?.startsWith("probably renamed") && other.hint.endsWith(` ${finding.at}`)) return true;
  return within(other.at, finding.at) && (other.level !== "veto" || finding.level === "veto");
}

/** Groups findings by their reason, so that forty cases that fail for one reason read as one problem. */
export class Causes {
  readonly #open = new Map<string, Cause>();
  readonly #notes = new Map<string, Cause>();

  add({ id, derivedFrom, findings }: Pick<CaseResult, "derivedFrom" | "findings"> & { id?: string }): void {
    const rank = ({ level, grader }: Finding): number =>
      LEVELS.indexOf(level) * 10 + ((TELLING_ORDER.indexOf(grader) + 10) % 10);
    const telling = findings.filter(({ waivedBy, rule }) => !waivedBy && rule !== "more-findings");
    const roots = new Map<Finding, Cause>();
    for (const finding of telling.sort((left, right) => rank(left) - rank(right))) {
      const causes = isOpen(finding) ? this.#open : this.#notes;
      const root = isOpen(finding) ? [...roots].find(([earlier]) => follows(finding, earlier))?.[1] : undefined;
      const exact = causeKey(finding);
      const key = causes.size < MOST_CAUSES || causes.has(exact) ? exact : `${finding.level} ${finding.rule}`;
      const cause =
        root ?? ensure(causes, key, () => ({ finding, trial: id, graders: [], frozen: 0, derived: 0, cases: [] }));
      if (!cause.graders.includes(finding.grader)) cause.graders.push(finding.grader);
      if (!root) roots.set(finding, cause);
    }
    if (id === undefined) return;
    for (const cause of new Set(roots.values())) {
      if (derivedFrom) cause.derived++;
      else if (++cause.frozen <= CASES_NAMED) cause.cases.push(id);
    }
  }

  /** Worst first, and within a level in the order in which they first showed, since a cause comes before its effects. */
  list(): Cause[] {
    const level = ({ finding }: Cause): number => LEVELS.indexOf(finding.level);
    return [...this.#open.values(), ...this.#notes.values()].sort((left, right) => level(left) - level(right));
  }
}
