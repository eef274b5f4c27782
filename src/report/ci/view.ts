import type { Assessment } from "../../grading/assessment.ts";
import { runRules } from "../../grading/run-checks.ts";
import { type Cause, isOpen } from "../../model/result.ts";
import type { DecisionRecord, Statement } from "../../packet/decision-record.ts";
import { FILES, type GraderRecord } from "../../packet/format.ts";
import { readPacketFile, readRunRecord } from "../../packet/read.ts";
import type { ReplayResult } from "../../replay/replay.ts";
import type { CheckResult } from "../../signing/checks/check.ts";
import type { GateResult } from "../../signing/gate.ts";
import { recordSections, type Section } from "../signed/outline.ts";
import { signedSections } from "../signed/sections.ts";

/** What JUnit, SARIF and the Markdown summary are made from. */
export interface CiView {
  title: string;
  sections: Section[];
  fixture: string;
  checks: CheckResult[];
  /** Absent where the packet's findings cannot be relied on, or are not what the gate was asked about. */
  evidence?: { packet: string; causes: Cause[]; graders: Pick<GraderRecord, "name" | "rules">[] };
}

const MOST_CAUSES = 30;

function evidenceOf(packet: string): NonNullable<CiView["evidence"]> {
  const { causes } = readPacketFile<Assessment>(packet, FILES.assessment);
  return { packet, causes, graders: [...readRunRecord(packet).graders, { name: "run", rules: runRules }] };
}

function causeSections(causes: Cause[]): Section[] {
  const open = causes.filter(({ finding }) => isOpen(finding));
  const rows = open
    .slice(0, MOST_CAUSES)
    .map(({ finding, frozen, derived }) => [finding.level, finding.message, String(frozen), String(derived)]);
  const lines =
    open.length > rows.length ? [`The first ${rows.length} of ${open.length}. The report has them all.`] : [];
  return open.length > 0
    ? [{ title: "Causes", lines, table: [["level", "finding", "cases", "derived"], ...rows] }]
    : [];
}

export function ciView(result: ReplayResult | GateResult): CiView {
  const { packet, fixture } = result;
  if (!("checks" in result)) {
    const sections = recordSections(readPacketFile<Statement<DecisionRecord>>(packet, FILES.decision).predicate);
    const title = `Cutover replay of ${result.revision}: ${result.decision}`;
    return {
      title,
      sections: [...causeSections(result.causes), ...sections],
      fixture,
      checks: [],
      evidence: evidenceOf(packet),
    };
  }
  // Failures outside a narrower go would turn a pipeline red that the gate let through.
  const showsEvidence = result.signed !== undefined && !(result.ok && result.signed.scope);
  return {
    title: `Cutover gate: ${result.ok ? "passed" : "refused"}`,
    sections: signedSections(result),
    fixture,
    checks: result.checks,
    evidence: showsEvidence ? evidenceOf(packet) : undefined,
  };
}
