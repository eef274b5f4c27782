import type { Assessment } from "../../grading/assessment.ts";
import { type Latency, PERCENTILES } from "../../grading/tally/latency.ts";
import { grouped, plural } from "../../model/words.ts";
import type { RunRecord } from "../../packet/format.ts";

/** Of the row's width. The rest is for the figure beside the bar. */
const LONGEST_BAR = 72;

const milliseconds = (value: number): string =>
  `${grouped(Number(value.toFixed(value < 10 ? 2 : value < 100 ? 1 : 0)))} ms`;

/** A pair of bars for each figure, all on one scale from zero. */
export function latencyView({ rules }: RunRecord, { latency }: Assessment) {
  const sides = (["legacy", "candidate"] as const).flatMap((side) =>
    latency[side] ? [{ side, ...latency[side] }] : [],
  );
  if (sides.length === 0) return undefined;
  const longest = Math.max(...sides.map(({ max }) => max), Number.MIN_VALUE);
  const figures: [string, (side: Latency) => number | undefined][] = [
    ["fastest", ({ min }) => min],
    ...PERCENTILES.map((rank): (typeof figures)[number] => [`p${rank}`, ({ percentiles }) => percentiles[rank]]),
    ["slowest", ({ max }) => max],
  ];
  const rows = figures.map(([name, pick]) => ({
    name,
    bars: sides.flatMap((each) => {
      const value = pick(each);
      if (value === undefined) return [];
      const width = `${Math.max(0.3, (LONGEST_BAR * value) / longest).toFixed(2)}%`;
      return [{ side: each.side, width, text: milliseconds(value) }];
    }),
  }));
  const { percentile, atMost, atMostTimesLegacy } = rules.policy.latency ?? {};
  const bounds = [
    atMost !== undefined && milliseconds(atMost),
    atMostTimesLegacy !== undefined && `${atMostTimesLegacy} times the legacy's`,
  ].filter(Boolean);
  return {
    samples: sides.map(({ side, samples }) => `${plural(samples, "answer")} of the ${side}`).join(" and "),
    rows: rows.filter(({ bars }) => bars.length > 0),
    unmeasured: rows.flatMap(({ name, bars }) => (bars.length === 0 ? [name] : [])).join(", "),
    policy: percentile
      ? `The policy allows the candidate a p${percentile} of at most ${bounds.join(" and at most ")}.`
      : "The fixture sets no limit, so latency decides nothing.",
  };
}
