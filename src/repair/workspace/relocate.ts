import { readFileSync, statSync, writeFileSync } from "node:fs";
import { globSync } from "tinyglobby";

const NAMING_THEIR_PLACE = ["bin/*", "lib*/*/site-packages/{*.pth,*.egg-link,__editable__*.py,_*editable*.py}"];
const LARGEST_SCRIPT = 1 << 20;

/** A copied virtual environment still names the old place, and an editable install would import the unpatched code. */
export function relocateVirtualEnv(folder: string, from: string, to: string): void {
  const [old, fresh] = [from, to].map((path) => Buffer.from(path).toString("latin1")) as [string, string];
  for (const file of globSync(NAMING_THEIR_PLACE, { cwd: folder, absolute: true, followSymbolicLinks: false })) {
    const text = statSync(file).size > LARGEST_SCRIPT ? "" : readFileSync(file, "latin1");
    if (text.includes(old) && !text.includes("\0")) writeFileSync(file, text.split(old).join(fresh), "latin1");
  }
}
