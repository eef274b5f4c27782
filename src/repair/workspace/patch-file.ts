import { readFileSync, statSync } from "node:fs";
import { CutoverError } from "../../model/errors.ts";

/** A slip in `--patch` must not cost a source file, nor show only when the checks are done. */
export function refuseOtherThanPatch(file: string): void {
  const found = statSync(file, { throwIfNoEntry: false });
  const isOther = found?.isFile() && !/^(\s*$|diff --git |--- .*\r?\n\+\+\+ )/.test(readFileSync(file, "utf8"));
  if (!isOther && !found?.isDirectory()) return;
  throw new CutoverError("usage", "this is there already, and is not a patch", {
    position: { file },
    mend: "Name another file for the patch.",
  });
}
