import { type RecordOptions, record } from "../capture/record.ts";
import { captureLines } from "../capture/text.ts";
import { plural } from "../model/words.ts";
import { printable } from "../report/printable.ts";
import { EXIT_CODES, type Format, printResult, userFolder } from "./terminal.ts";

export async function recordCommand({ format, ...flags }: RecordOptions & { format: Format }): Promise<number> {
  const cwd = userFolder();
  const say = (line: string): boolean => process.stderr.write(`${printable(line)}\n`);
  // A closed terminal must not end the process before the last save.
  process.stderr.on("error", () => undefined);
  const interrupted = new Promise((resolve) => {
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, resolve);
  });
  const onSave = (outcome: number | Error): boolean =>
    say(typeof outcome === "number" ? `saved ${plural(outcome, "case")}` : `not saved: ${outcome.message}`);
  const recording = await record({ ...flags, cwd, onSave });
  say(`Send requests to ${recording.url} in place of the legacy. Ctrl-C ends the recording.`);
  await interrupted;
  const result = await recording.stop();
  printResult(result, format, captureLines(result, "the traffic", cwd));
  return result.cases > 0 ? EXIT_CODES.go : EXIT_CODES.hold;
}
