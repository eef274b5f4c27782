import { readFileSync, realpathSync, statSync } from "node:fs";
import { resolve } from "node:path";
import { isInside } from "../../packet/replace-file.ts";
import type { Remarks } from "../exchange.ts";

export interface Surroundings extends Remarks {
  /** Where the files that a source names are looked for. */
  folders: string[];
}

/** A file that a request sends. A source may come from anyone, so it cannot pull in a file from elsewhere. */
export function attachedFile(name: string, where: string, { folders, note }: Surroundings): Buffer {
  for (const folder of folders) {
    try {
      const file = realpathSync(resolve(folder, name));
      if (folders.some((each) => isInside(realpathSync(each), file)) && statSync(file).isFile())
        return readFileSync(file);
    } catch {
      // It may be in the next folder.
    }
  }
  note(where, `the file ${name} is missing from the source's folder and the current one, so its content is empty`);
  return Buffer.alloc(0);
}
