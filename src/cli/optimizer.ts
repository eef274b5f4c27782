import { setFlagsFromString } from "node:v8";
import { once } from "../model/once.ts";

const PATIENT =
  "--interrupt-budget=1000000 --wasm-tiering-budget=2000000000 --baseline-batch-compilation-threshold=65536";
const NODE_20 = "--interrupt-budget=67584 --wasm-tiering-budget=1800000 --baseline-batch-compilation-threshold=4096";
const SHORT_RUN_MS = 1000;

/** Up to this many cases, a replay is over before optimized code has paid for itself. */
export const FEW_CASES = 50;

/**
 * Node 20 optimizes so soon that a short replay spends a sixth of its CPU time on it, which its targets then lack. This
 * has it wait for more proof, until the returned function is called or the run turns out to be long.
 */
export function delayOptimizer(): () => void {
  if (!process.version.startsWith("v20.")) return () => undefined;
  setFlagsFromString(PATIENT);
  const restore = once(() => setFlagsFromString(NODE_20));
  setTimeout(restore, SHORT_RUN_MS).unref();
  return restore;
}
