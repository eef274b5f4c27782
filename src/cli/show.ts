import { join, resolve } from "node:path";
import { readLines } from "../io/lines.ts";
import { CutoverError } from "../model/errors.ts";
import { decodeTrial } from "../model/trial-line.ts";
import { FILES } from "../packet/format.ts";
import { printJson, userFolder } from "./terminal.ts";

export function showCommand(packet: string, id: string, _flags: { format: "text" | "json" }): number {
  for (const line of readLines(join(resolve(userFolder(), packet), FILES.exchanges))) {
    const trial = decodeTrial(line);
    if (trial.id === id) return Number(!printJson(trial));
  }
  throw new CutoverError("usage", `there is no case "${id}"`);
}
