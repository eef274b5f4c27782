export const PERCENTILES = [50, 90, 95, 99] as const;

export interface Latency {
  samples: number;
  /** Milliseconds, by nearest rank. A percentile is absent while the samples are too few to hold it. */
  percentiles: Partial<Record<(typeof PERCENTILES)[number], number>>;
  min: number;
  max: number;
}

export function measureLatency(milliseconds: readonly number[]): Latency | undefined {
  if (milliseconds.length === 0) return undefined;
  const sorted = Float64Array.from(milliseconds).sort();
  const supported = PERCENTILES.filter((rank) => rank === 50 || sorted.length * (100 - rank) >= 100);
  const percentiles = Object.fromEntries(
    supported.map((rank) => [rank, sorted[Math.ceil((sorted.length * rank) / 100) - 1]]),
  );
  return { samples: sorted.length, percentiles, min: sorted[0] as number, max: sorted.at(-1) as number };
}
