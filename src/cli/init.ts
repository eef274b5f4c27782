import { type InitOptions, init } from "../init/init.ts";
import { listSome, plural, shellWord } from "../model/words.ts";
import { nearPath } from "../report/near-path.ts";
import { type Format, printResult, userFolder } from "./terminal.ts";

export interface InitFlags extends Omit<InitOptions, "folder" | "cwd"> {
  format: Format;
}

export async function initCommand(folder: string | undefined, { format, ...flags }: InitFlags): Promise<number> {
  const cwd = userFolder();
  const result = await init({ ...flags, folder, cwd });
  const { fixture, casesFile, cases, identities, variables, mapped, notes } = result;
  const held = [plural(identities.length, "identity", "identities"), plural(mapped, "mapped operation")];
  printResult(result, format, [
    `Wrote ${nearPath(cwd, fixture)}: ${held.join(", ")}`,
    `Wrote ${nearPath(cwd, casesFile)}: ${plural(cases, "case")}`,
    ...notes,
    ...(variables.length > 0 ? [`Set ${listSome(variables, 8)} to test credentials.`] : []),
    `Next: cutover replay${folder ? ` ${shellWord(folder)}` : ""}`,
  ]);
  return 0;
}
