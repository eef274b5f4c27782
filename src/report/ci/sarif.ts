import { dirname } from "node:path";
import { projectRoot } from "../../fixture/find.ts";
import type { SourcePosition } from "../../model/errors.ts";
import { sha256 } from "../../model/hash.ts";
import { own } from "../../model/json.ts";
import { isOpen } from "../../model/result.ts";
import { listSome } from "../../model/words.ts";
import { portablePath } from "../../pins/code.ts";
import { VERSION } from "../../version.ts";
import { printable } from "../printable.ts";
import type { CiView } from "./view.ts";

interface Alert {
  rule: string;
  summary: string;
  level: "error" | "warning" | "note";
  text: string;
  /** Stays the same from run to run. */
  identity: string;
  position?: SourcePosition;
}

/** In a SARIF message, brackets make a link and braces a placeholder. */
const plainMessage = (text: string): string =>
  printable(text, true)
    .replace(/[\\[\]]/g, "\\$&")
    .replace(/[{}]/g, "$&$&");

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

/** SARIF 2.1.0, with a result for each cause and each failed check. `positions` are those of the causes' trials. */
export function renderSarif(view: CiView, positions: ReadonlyMap<string, SourcePosition>): string {
  const alerts = alertsOf(view, positions);
  const summaries = new Map(alerts.map(({ rule, summary }) => [rule, summary]));
  const ids = [...summaries.keys()];
  const rules = [...summaries].map(([id, text]) => ({
    id,
    shortDescription: { text },
    fullDescription: { text },
    help: { text },
  }));
  const root = projectRoot(dirname(view.fixture));
  const results = alerts.map(({ rule, level, text, identity, position = { file: view.fixture } }) => {
    const uri = portablePath(root, position.file).split("/").map(encodeURIComponent).join("/");
    return {
      ruleId: rule,
      ruleIndex: ids.indexOf(rule),
      level,
      message: { text: plainMessage(text) },
      locations: [{ physicalLocation: { artifactLocation: { uri }, region: { startLine: position.line ?? 1 } } }],
      partialFingerprints: { "cause/v1": sha256(`${rule} ${identity}`).slice(0, 32) },
    };
  });
  const runs = [{ tool: { driver: { name: "cutover", version: VERSION, rules } }, results }];
  return `${JSON.stringify({ $schema: "https://json.schemastore.org/sarif-2.1.0.json", version: "2.1.0", runs }, null, 2)}\n`;
}
