import type { Answer } from "../../model/evidence.ts";
import type { Time } from "./times.ts";

export interface Stamp {
  time: Time;
  answer: Pick<Answer, "at" | "ms">;
}

const HOUR_MS = 3_600_000;
/** How long before an exchange its process is taken to have started, at most. */
const RECENT_START_MS = 30_000;

export const distance = ({ time, answer }: Stamp): number => time.instant - answer.at;

/** Whether two times stand equally far from their own exchanges. */
export function sameDistance(left: Stamp, right: Stamp, toleranceMs: number): boolean {
  const slack = toleranceMs + left.time.resolution + Math.max(left.answer.ms, right.answer.ms);
  return Math.abs(distance(left) - distance(right)) <= slack;
}

export const isTimeOfRun = ({ time, answer }: Stamp, runStart: number, toleranceMs: number): boolean =>
  time.instant >= Math.min(runStart, answer.at) - toleranceMs - time.resolution &&
  time.instant <= answer.at + answer.ms + toleranceMs;

/** The round lifetime that, added to a moment of the exchange, gives this time. */
export function lifetimeOf(stamp: Stamp, stepMs: number, slackMs: number): number | undefined {
  const lifetime = Math.round(distance(stamp) / stepMs) * stepMs;
  const sinceSent = distance(stamp) - lifetime;
  return sinceSent > -stamp.time.resolution - slackMs && sinceSent <= stamp.answer.ms + slackMs ? lifetime : undefined;
}

/** The whole hours that, added to a recent moment of the run, give this time: seed data such as "30 days ago". */
export function offsetFromStart(stamp: Stamp, runStart: number): number | undefined {
  const offset = Math.round(distance(stamp) / HOUR_MS) * HOUR_MS;
  const moment = stamp.time.instant - offset;
  const earliest = Math.max(runStart, stamp.answer.at - RECENT_START_MS) - stamp.time.resolution;
  return moment >= earliest && moment <= stamp.answer.at + stamp.answer.ms ? offset : undefined;
}

export function describeGap(milliseconds: number): string {
  const seconds = Math.abs(milliseconds) / 1000;
  const units = [
    [31_557_600, "years"],
    [86_400, "days"],
    [3600, "hours"],
    [60, "minutes"],
  ] as const;
  const [size, unit] = units.find(([length]) => seconds >= length * 1.5) ?? [1, "seconds"];
  return `${Math.round(seconds / size)} ${unit} ${milliseconds < 0 ? "earlier" : "later"}`;
}
