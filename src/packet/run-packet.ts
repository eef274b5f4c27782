import { join, resolve } from "node:path";
import type { Grader } from "../grading/grader.ts";
import { CutoverError, messageOf } from "../model/errors.ts";
import type { Redactor } from "../redact/redactor.ts";
import { FILES } from "./format.ts";
import { recording } from "./observations.ts";
import { type PacketWriter, unusedName } from "./writer.ts";

/** `out`, or else a new folder under `reports/`. */
export function packetFolder(cwd: string, out: string | undefined, revision: string, startedAt: string): string {
  const name = `${revision.replace(/[^\w.-]+/g, "-")}-${startedAt.replace(/[-:]|\.\d+/g, "")}`;
  return out ? resolve(cwd, out) : unusedName(join(cwd, "reports", name));
}

/** The graders, with what the user's own observe written to the packet, since `verify` cannot run them. */
export function withObservations(
  packet: PacketWriter,
  graders: readonly Grader[],
  builtIn: readonly Grader[],
): Grader[] {
  const observations = graders.length > builtIn.length ? packet.lines(FILES.observations) : undefined;
  return graders.map((each) => (builtIn.includes(each) ? each : recording(each, (line) => observations?.write(line))));
}

export const failureToWrite = (error: unknown): CutoverError | undefined =>
  /^(write|open|mkdir|rename|fsync)$/.test((error as NodeJS.ErrnoException).syscall ?? "")
    ? new CutoverError("packet", `the packet could not be written: ${messageOf(error)}`)
    : undefined;

/** Why a run left no packet, with no secret in it. */
export function failureOfRun(error: unknown, signal: AbortSignal, redactor: Redactor): unknown {
  if (signal.aborted) return new CutoverError("interrupted", "the run was stopped, and left no packet");
  if (!(error instanceof Error)) return error;
  return (
    failureToWrite(error) ??
    Object.assign(error, { message: redactor.text(error.message), stack: redactor.text(error.stack ?? "") })
  );
}
