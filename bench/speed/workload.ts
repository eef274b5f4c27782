import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";

export interface Bench {
  /** Empty at first, and the working folder of each run. */
  folder: string;
  urls: { legacy: string; candidate: string };
  /** Runs the CLI there, untimed. */
  cutover(...words: string[]): string;
}

/** The same work, asked of the CLI and of the library. */
export interface Job {
  words: string[];
  exitCode: number;
  call: [name: string, options: object];
}

export interface Workload {
  name: string;
  /** The usual size. Each workload also runs at ten times that. */
  size: number;
  prepare(bench: Bench, size: number): Job;
}

export const times = <Item>(count: number, make: (index: number) => Item): Item[] =>
  Array.from({ length: count }, (_, index) => make(index));

export function write({ folder }: Bench, name: string, content: string | object): void {
  mkdirSync(dirname(join(folder, name)), { recursive: true });
  writeFileSync(join(folder, name), typeof content === "string" ? content : JSON.stringify(content));
}
