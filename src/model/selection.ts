import { sha256 } from "./hash.ts";

/** Both count from 1. */
export interface Shard {
  index: number;
  count: number;
}

/** The part of a fixture's cases that a run grades. */
export interface Selection {
  cases: string[];
  classes: string[];
  shard?: Shard;
}

/** By the id alone, so that a case stays in its shard whatever is added around it. */
export const shardOf = (id: string, count: number): number => (Number.parseInt(sha256(id).slice(0, 8), 16) % count) + 1;

export const describeSelection = ({ cases, classes, shard }: Selection): string[] => [
  ...(shard ? [`shard ${shard.index}/${shard.count}`] : []),
  ...cases,
  ...classes.map((name) => `class ${name}`),
];
