import { Suite } from "../fixture/suite.ts";
import { replaceFile } from "../packet/replace-file.ts";
import { readCheckout } from "./checkout.ts";
import { lockFile, lockOf, movedSince, readLock } from "./lock.ts";

export interface FreezeOptions {
  /** A `fixture.yaml` or its folder. */
  fixture?: string;
  cwd?: string;
  env?: NodeJS.ProcessEnv;
}

export interface FreezeResult {
  /** `refused` means that the revision was frozen with other inputs; `moved` says which. */
  status: "frozen" | "unchanged" | "refused";
  revision: string;
  lock: string;
  cases: number;
  moved: string[];
}

export async function freeze(options: FreezeOptions = {}): Promise<FreezeResult> {
  const { cwd = process.cwd(), env = process.env } = options;
  const { fixture, pins, cases } = await readCheckout(options.fixture, cwd, env);
  // The suite checks the cases against one another, so that nothing is frozen that could not be replayed.
  const result = { revision: fixture.revision, lock: lockFile(fixture), cases: new Suite(fixture).size };
  const earlier = readLock(fixture);
  if (earlier) {
    const moved = movedSince(earlier, pins, cases);
    return { status: moved.length > 0 ? "refused" : "unchanged", ...result, moved };
  }
  replaceFile(result.lock, [`${JSON.stringify(lockOf(fixture.revision, pins, cases), null, 2)}\n`]);
  return { status: "frozen", ...result, moved: [] };
}
