import type { SourcePosition } from "../../model/errors.ts";
import { own } from "../../model/json.ts";
import { isOpen } from "../../model/result.ts";
import { listSome } from "../../model/words.ts";
import { type Alert, sarifLog } from "./sarif-log.ts";
import type { CiView } from "./view.ts";

function alertsOf({ checks, evidence }: CiView, positions: ReadonlyMap<string, SourcePosition>): Alert[] {
  const failed = checks.filter(({ status }) => status === "fail");
  const ofChecks = failed.map(
    ({ name, problems }): Alert => ({
      rule: `gate/${name}`,
      summary: `The gate's check "${name}" failed.`,
      level: "error",
      text: problems.join("\n"),
      identity: name,
    }),
  );
  const ofCauses = (evidence?.causes ?? []).map(({ finding, cases, frozen, trial = "" }): Alert => {
    const { grader, rule, level, at, operation, message, replay } = finding;
    return {
      rule: `${grader}/${rule}`,
      summary: own(evidence?.graders.find(({ name }) => name === grader)?.rules ?? {}, rule)?.summary ?? rule,
      level: !isOpen(finding) ? "note" : level === "inconclusive" ? "warning" : "error",
      text: [message, frozen > 0 && `Cases: ${listSome(cases, 5, frozen)}`, replay].filter(Boolean).join("\n"),
      identity: `${operation} ${at} ${trial}`,
      position: positions.get(trial),
    };
  });
  return [...ofChecks, ...ofCauses];
}

/** A result for each cause and each failed check. `positions` are those of the causes' trials. */
export const renderSarif = (view: CiView, positions: ReadonlyMap<string, SourcePosition>): string =>
  sarifLog(alertsOf(view, positions), view.fixture);
