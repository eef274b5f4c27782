import { existsSync } from "node:fs";
import { join } from "node:path";
import type { GradedCase, GradedExchange, Grader, GradingRun, Observation } from "../grading/grader.ts";
import { readLines } from "../io/lines.ts";
import { messageOf } from "../model/errors.ts";
import { type Json, parseJsonAsWritten, stringifyJson } from "../model/json.ts";
import { FILES, type GraderRecord } from "./format.ts";

// A packet's code is never run, so what a custom grader said is kept as data, and said again when the packet is graded.

/** The exchange by its index, and the values as JSON text. */
type StoredObservation = Omit<Observation, "exchange" | "legacy" | "candidate"> & {
  exchange: number;
  legacy?: string;
  candidate?: string;
};

/** A line of `observations.jsonl`. A plain pass has none, and a later line replaces an earlier one. */
interface Said {
  grader: string;
  trial: string;
  observations?: StoredObservation[] | "skip";
  threw?: string;
  /** It read what the whole run showed, which decides when its case is graded. */
  waited?: true;
}

const trialKey = ({ trial }: GradedCase): string => `${trial.id} ${trial.pass} ${trial.exchanges[0]?.candidate.at}`;

function valueText(value: Json | undefined): string | undefined {
  try {
    return value === undefined ? undefined : stringifyJson(parseJsonAsWritten(stringifyJson(value)));
  } catch {
    // Plain JavaScript may hand over what is no JSON, such as an undefined member.
    return JSON.stringify(value);
  }
}

function listen(grader: Grader, graded: GradedCase, run: GradingRun): Said {
  const said: Said = { grader: grader.name, trial: trialKey(graded) };
  const watched: GradingRun = {
    rules: run.rules,
    facts: run.facts,
    contracts: run.contracts,
    get knowledge() {
      said.waited = true;
      return run.knowledge;
    },
  };
  const store = ({ rule, exchange, at, message, hint, fresh, legacy, candidate }: Observation): StoredObservation => ({
    ...{ rule, at, message, hint, fresh },
    exchange: graded.exchanges.indexOf(exchange),
    legacy: valueText(legacy),
    candidate: valueText(candidate),
  });
  try {
    const answer = grader.grade(graded, watched);
    said.observations = Array.isArray(answer) ? answer.map(store) : answer === "skip" ? answer : undefined;
  } catch (error) {
    if (error instanceof Error && error.name === "CutoverError") throw error;
    said.threw = messageOf(error);
  }
  return said;
}

function repeat({ observations, threw, waited }: Said, { exchanges }: GradedCase, run: GradingRun) {
  if (waited) void run.knowledge;
  if (threw !== undefined) throw new Error(threw);
  // What was neither a list nor "skip" is handed on as nothing, for the judge to complain of.
  if (!Array.isArray(observations)) return observations as "skip";
  const value = (text: string | undefined) => (text === undefined ? undefined : parseJsonAsWritten(text));
  return observations.map((each) => ({
    ...each,
    exchange: exchanges[each.exchange] as GradedExchange,
    legacy: value(each.legacy),
    candidate: value(each.candidate),
  }));
}

/** The same grader, with all that it says written down. */
export function recording(grader: Grader, write: (line: string) => void): Grader {
  const grade: Grader["grade"] = (graded, run) => {
    const said = listen(grader, graded, run);
    if (said.waited || said.observations?.length !== 0) write(JSON.stringify(said));
    return repeat(said, graded, run);
  };
  return { name: grader.name, version: grader.version, rules: grader.rules, grade };
}

/** Graders that say what these said during the run. */
export function recordedGraders(packet: string, records: readonly GraderRecord[]): Grader[] {
  const file = join(packet, FILES.observations);
  const lines = new Map<string, string>();
  for (const line of records.length > 0 && existsSync(file) ? readLines(file) : []) {
    const { grader, trial }: Said = JSON.parse(line);
    lines.set(`${grader} ${trial}`, line);
  }
  return records.map(({ name, version, rules }) => ({
    ...{ name, version, rules },
    grade(graded, run) {
      const line = lines.get(`${name} ${trialKey(graded)}`);
      return line === undefined ? [] : repeat(JSON.parse(line), graded, run);
    },
  }));
}
