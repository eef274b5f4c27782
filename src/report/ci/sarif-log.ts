import { dirname } from "node:path";
import { projectRoot } from "../../fixture/find.ts";
import type { SourcePosition } from "../../model/errors.ts";
import { sha256 } from "../../model/hash.ts";
import { portablePath } from "../../pins/code.ts";
import { VERSION } from "../../version.ts";
import { printable } from "../printable.ts";

export interface Alert {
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

/** SARIF 2.1.0. An alert without a position is placed in `mainFile`. */
export function sarifLog(alerts: Alert[], mainFile: string): string {
  const summaries = new Map(alerts.map(({ rule, summary }) => [rule, summary]));
  const ids = [...summaries.keys()];
  const rules = [...summaries].map(([id, text]) => ({
    id,
    shortDescription: { text },
    fullDescription: { text },
    help: { text },
  }));
  const root = projectRoot(dirname(mainFile));
  const results = alerts.map(({ rule, level, text, identity, position = { file: mainFile } }) => {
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
