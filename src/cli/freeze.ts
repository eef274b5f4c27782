import { plural } from "../model/words.ts";
import { freeze } from "../pins/freeze.ts";
import { nearPath } from "../report/near-path.ts";
import { EXIT_CODES, type Format, printResult, userFolder } from "./terminal.ts";

export async function freezeCommand(fixture: string | undefined, { format }: { format: Format }): Promise<number> {
  const cwd = userFolder();
  const result = await freeze({ fixture, cwd });
  const { status, revision, cases, lock, moved } = result;
  const lines = {
    frozen: [
      `Froze ${revision}: ${plural(cases, "case")}, the contracts and the rules.`,
      `Commit ${nearPath(cwd, lock)}.`,
    ],
    unchanged: [`${revision} is frozen, and nothing has moved.`],
    refused: [
      `${revision} is already frozen, and its inputs have moved:`,
      ...moved.map((line) => `  ${line}`),
      'Put them back, or give the fixture a new "revision" and freeze that.',
    ],
  };
  printResult(result, format, lines[status]);
  return status === "refused" ? EXIT_CODES.hold : EXIT_CODES.go;
}
