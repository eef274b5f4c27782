import picocolors from "picocolors";
import type { Colors } from "picocolors/types.ts";
import { printable } from "../report/printable.ts";

export type Format = "text" | "json";

export const EXIT_CODES = { go: 0, hold: 1, couldNotRun: 2, reject: 3 } as const;

/** A package manager runs a script in the package's root, and notes where the user stood. */
export const userFolder = (): string =>
  (/^(replay|cutover)$/.test(process.env.npm_lifecycle_event ?? "") &&
    process.env.npm_package_name === "cutover" &&
    process.env.INIT_CWD) ||
  process.cwd();

export const colorsFor = (stream: NodeJS.WriteStream): Colors =>
  picocolors.createColors(!process.env.NO_COLOR && (stream.isTTY || (process.env.FORCE_COLOR ?? "0") !== "0"));

export const printJson = (value: unknown): boolean => process.stdout.write(`${JSON.stringify(value, null, 2)}\n`);

export const printResult = (value: unknown, format: Format, lines: string[]): boolean =>
  format === "json" ? printJson(value) : process.stdout.write(lines.map((line) => `${printable(line)}\n`).join(""));
