import { notices } from "../repair/notices/notices.ts";
import { resultLines } from "../repair/notices/text.ts";
import type { NoticesOptions } from "../repair/notices/types.ts";
import { printable } from "../report/printable.ts";
import { EXIT_CODES, type Format, printResult, userFolder } from "./terminal.ts";

interface Flags extends Omit<NoticesOptions, "repositories" | "feeds"> {
  feed?: string[];
  packet?: string[];
  all?: boolean;
  format: Format;
}

export async function noticesCommand(repositories: string[], flags: Flags): Promise<number> {
  const { feed = [], packet = [], all = false, format, ...options } = flags;
  const result = await notices({ ...options, repositories, feeds: [...feed, ...packet], cwd: userFolder() });
  for (const { feed: name, error, keptFrom } of result.feeds) {
    const kept = keptFrom ? `; its notices are those read at ${keptFrom}` : "";
    if (error) process.stderr.write(`${printable(`error: ${name}: ${error}${kept}`)}\n`);
  }
  printResult(result, format, resultLines(result, all));
  if (!result.complete) return EXIT_CODES.couldNotRun;
  return result.notices.some(({ status }) => status === "needs-you") ? EXIT_CODES.hold : EXIT_CODES.go;
}
