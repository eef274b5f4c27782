import { ensure } from "../model/maps.ts";
import { listSome, plural } from "../model/words.ts";
import { impact } from "../repair/impact/impact.ts";
import type { ImpactOptions, ImpactResult } from "../repair/impact/types.ts";
import type { Usage } from "../repair/plan/format.ts";
import { EXIT_CODES, type Format, printResult, userFolder } from "./terminal.ts";

function* impactLines({ changes, usages, files, skipped }: ImpactResult, all: boolean): Generator<string> {
  const byChange = new Map<string, Usage[]>();
  for (const usage of usages) ensure(byChange, usage.change, () => []).push(usage);
  for (const { id, level, operation, message, element } of changes) {
    const own = byChange.get(id) ?? [];
    if (own.length === 0) continue;
    yield `${level}  ${element.kind === "operation" ? "" : `${operation}: `}${message}  [${id}]`;
    const shown = own.filter(({ confidence }) => all || confidence !== "low");
    for (const { confidence, file, line, symbol, context, reason } of shown) {
      yield `  ${confidence.padEnd(6)}  ${file}:${line} in ${symbol}: ${reason}`;
      yield `            ${context}`;
    }
    const rest = own.filter(({ confidence }) => !all && confidence === "low");
    if (rest.length > 0)
      yield `  low     ${listSome(
        rest.map(({ file, line }) => `${file}:${line}`),
        3,
      )}`;
    yield "";
  }
  for (const { file, reason } of skipped) yield `Not covered: ${file}, since ${reason}.`;
  const count = (level: string): string => `${usages.filter(({ confidence }) => confidence === level).length} ${level}`;
  const used = `${byChange.size} of ${plural(changes.length, "change")}`;
  yield `${plural(usages.length, "usage")} (${["high", "medium", "low"].map(count).join(", ")}) of ${used}, in ${plural(files, "source file")}.`;
}

export async function impactCommand(options: ImpactOptions, flags: { all?: boolean; format: Format }): Promise<number> {
  const result = await impact({ ...options, cwd: userFolder() });
  printResult(result, flags.format, flags.format === "json" ? [] : [...impactLines(result, flags.all ?? false)]);
  return result.affected ? EXIT_CODES.hold : EXIT_CODES.go;
}
