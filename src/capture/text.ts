import { grouped, listSome, plural } from "../model/words.ts";
import { nearPath } from "../report/near-path.ts";
import type { CaptureResult } from "./summary.ts";

/** What was left out, and what could not be carried over. */
export function remarkLines({ dropped, notes }: CaptureResult): string[] {
  const counts = Object.entries(dropped).map(([reason, count]) => `${reason}: ${grouped(count)}`);
  return [
    ...(counts.length > 0 ? [`dropped  ${counts.join(", ")}`] : []),
    ...notes.map(({ message, where }) => `note  ${where.length > 0 ? `${listSome(where, 3)}: ` : ""}${message}`),
  ];
}

export function captureLines(result: CaptureResult, source: string, cwd: string): string[] {
  const { cases, identities, answers, secrets } = Object.fromEntries(
    Object.entries(result.files).map(([name, file]) => [name, nearPath(cwd, file)]),
  );
  if (!cases) {
    const canKeep = result.dropped.pages || result.dropped["page assets"];
    const hint = canKeep ? " --keep-all keeps pages and their assets." : "";
    return [...remarkLines(result), `There is no API request in ${source}, so nothing was written.${hint}`];
  }
  const names = listSome(result.environment, 20);
  return [
    `Wrote ${plural(result.cases, "case")} to ${cases}.`,
    ...remarkLines(result),
    "",
    "In a fixture:",
    `  cases: ${cases}`,
    ...(identities ? [`  include: ${identities}`] : []),
    ...(answers ? [`  legacy: { recorded: ${answers} }`] : []),
    ...(names ? ["", `A replay reads ${names} from the environment.`] : []),
    ...(names
      ? [
          secrets
            ? `Their values are in ${secrets}: source it, and keep it out of git.`
            : "--secrets FILE writes down their values.",
        ]
      : []),
  ];
}
