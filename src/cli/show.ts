import { resolve } from "node:path";
import type { Assessment } from "../grading/assessment.ts";
import { FILES } from "../packet/format.ts";
import { readPacketFile, readRunRecord } from "../packet/read.ts";
import { renderCase } from "../report/case-text.ts";
import { findCase } from "../report/find-case.ts";
import { colorsFor, printJson, userFolder } from "./terminal.ts";

export function showCommand(folder: string, id: string, flags: { format: "text" | "json" }): number {
  const packet = resolve(userFolder(), folder);
  const run = readRunRecord(packet);
  const { trial, result } = findCase(packet, id);
  const { causes } = readPacketFile<Assessment>(packet, FILES.assessment);
  if (flags.format === "json") printJson({ ...trial, result });
  else process.stdout.write(renderCase(run, causes, trial, result, colorsFor(process.stdout)));
  return 0;
}
