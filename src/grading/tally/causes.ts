import { maskVolatile } from "../../compare/noise/ids.ts";
import { ensure } from "../../model/maps.ts";
import { type CaseResult, type Cause, type Finding, isOpen, LEVELS } from "../../model/result.ts";

const MOST_CAUSES = 2000;
const CASES_NAMED = 10;
/** Of several findings at one place, the one that says most comes first. Users' graders come last. */
const TELLING_ORDER = ["outcome", "security", "error", "contract"];

const rank = ({ level, grader }: Finding): number =>
  LEVELS.indexOf(level) * 10 + ((TELLING_ORDER.indexOf(grader) + 10) % 10);
const within = (inner: string, outer: string): boolean =>
  inner === outer || inner.startsWith(`${outer}.`) || inner.startsWith(`${outer}[`);

/** The keys of the causes that a finding may belong to, the likeliest first. The last is the one that it would found. */
function causeKeys({ level, rule, at, legacy, candidate, operation, caller = "" }: Finding): string[] {
  if (at !== "status") {
    const place = maskVolatile(at.replace(/\[\d+\]/g, "")).replace(/^header\.access-control-.*/, "CORS");
    return level === "veto" || level === "fail"
      ? [`veto ${place}`, ...(level === "fail" ? [`${rule} ${place}`] : [])]
      : [`${rule} ${place}`];
  }
  // A forged token that is let in is one hole, wherever it shows, unless the operation lets anyone in.
  const forged = /\(\w+ token\)$/.exec(caller)?.[0];
  const hole = `opened ${operation}`;
  if (rule === "access-opened") return forged ? [forged, hole, forged] : [hole];
  if (rule === "guard-bypassed") return [hole, `${rule} ${operation}`];
  if (level === "veto") return [`${rule} ${operation}`];
  // How a service refuses is decided in one place, and not by each operation.
  const isRefusalStyle = [legacy, candidate].every((status) => /^(30\d|401|403)$/.test(status));
  return [...(forged ? [forged] : []), `${rule} ${isRefusalStyle ? "" : operation} ${legacy} ${candidate}`];
}

/** Whether `other` is `finding` as another grader sees it, or follows from it. */
function follows(other: Finding, finding: Finding): boolean {
  if (other.step === undefined || finding.step === undefined || other.step < finding.step) return false;
  // After a step ends otherwise, the rest of the flow has nothing to stand on.
  if (finding.at === "status")
    return other.level !== "veto" || (finding.level === "veto" && other.step === finding.step);
  if (other.step !== finding.step) return false;
  if (finding.at === "observe.audit") return other.level !== "veto" && other.exchange !== finding.exchange;
  // Another row stands in this one's place, so all its fields differ.
  const row = finding.rule === "value-changed" && /^(.*\])\.id$/.exec(finding.at)?.[1];
  if (row && other.level !== "veto" && within(other.at, row)) return true;
  if (other.hint?.startsWith("probably renamed") && other.hint.endsWith(` ${finding.at}`)) return true;
  return within(other.at, finding.at) && (other.level !== "veto" || finding.level === "veto");
}

/** Groups findings by their reason, so that forty cases that fail for one reason read as one problem. */
export class Causes {
  readonly #causes = new Map<string, Cause>();

  add({ id, derivedFrom, findings }: Pick<CaseResult, "derivedFrom" | "findings"> & { id?: string }): void {
    const telling = findings.filter(({ waivedBy, rule }) => !waivedBy && rule !== "more-findings");
    const roots = new Map<Finding, Cause>();
    for (const finding of telling.sort((left, right) => rank(left) - rank(right))) {
      const root = isOpen(finding) ? [...roots].find(([earlier]) => follows(finding, earlier))?.[1] : undefined;
      const cause = root ?? this.#causeOf(finding, id);
      if (!cause.graders.includes(finding.grader)) cause.graders.push(finding.grader);
      if (!root) roots.set(finding, cause);
    }
    if (id === undefined) return;
    for (const cause of new Set(roots.values())) {
      if (derivedFrom) cause.derived++;
      else if (++cause.frozen <= CASES_NAMED) cause.cases.push(id);
    }
  }

  /** A finding joins only a cause that is at least as grave, so that grouping never softens the decision. */
  #causeOf(finding: Finding, trial: string | undefined): Cause {
    const keys = causeKeys(finding);
    const graver = isOpen(finding) ? LEVELS.slice(0, LEVELS.indexOf(finding.level) + 1) : [finding.level];
    const joined = keys.flatMap((key) => graver.map((level) => this.#causes.get(`${level} ${key}`))).find(Boolean);
    if (joined && trial !== undefined) return joined;
    const own =
      trial === undefined ? `run ${finding.message}` : this.#causes.size < MOST_CAUSES ? keys.at(-1) : finding.rule;
    return ensure(this.#causes, `${finding.level} ${own}`, () => ({
      finding,
      trial,
      graders: [],
      frozen: 0,
      derived: 0,
      cases: [],
    }));
  }

  /** Worst first, and within a level in the order in which they first showed, since a cause comes before its effects. */
  list(): Cause[] {
    const level = ({ finding }: Cause): number => LEVELS.indexOf(finding.level);
    return [...this.#causes.values()].sort((left, right) => level(left) - level(right));
  }
}
