import { randomBytes } from "node:crypto";
import { createWriteStream, existsSync, lstatSync } from "node:fs";
import { mkdir, rename, rm } from "node:fs/promises";
import { basename, dirname, extname, join, resolve } from "node:path";
import { pipeline } from "node:stream/promises";
import { CutoverError, messageOf } from "../model/errors.ts";
import { snakeCase } from "./cases/secrets.ts";

export interface OutputOptions {
  /** The case file: `.yaml`, `.yml`, `.jsonl` or `.ndjson`. */
  out: string;
  /** Also write the legacy's answers beside it, for a `recorded` legacy. */
  answers?: boolean;
  /** A file for the values of the secrets, which a shell can source. By default they are written nowhere. */
  secrets?: string;
  /** Replace files that are there. */
  force?: boolean;
  cwd?: string;
  env?: NodeJS.ProcessEnv;
}

export interface Output {
  cases: string;
  identities: string;
  answers?: string;
  secrets?: string;
  /** For the names of identities and secrets. */
  prefix: string;
}

export const besideCases = (cases: string, ending: string): string =>
  cases.slice(0, cases.length - extname(cases).length) + ending;

/** The files to write. It refuses before anything is read or recorded. */
export function planOutput(
  { out, answers, secrets, force, cwd = process.cwd() }: OutputOptions,
  inputs: string[] = [],
): Output {
  const cases = resolve(cwd, out);
  if (!/\.(ya?ml|jsonl|ndjson)$/i.test(cases))
    throw new CutoverError("usage", `${out} does not say which format to write`, {
      mend: "End --out in .yaml or .jsonl.",
    });
  const files = {
    cases,
    identities: besideCases(cases, ".identities.yaml"),
    answers: answers ? besideCases(cases, ".answers.jsonl") : undefined,
    secrets: secrets === undefined ? undefined : resolve(cwd, secrets),
  };
  const all = Object.values(files).filter((file) => file !== undefined);
  for (const [index, file] of all.entries()) {
    const refuse = (message: string, mend: string): never => {
      throw new CutoverError("usage", message, { position: { file }, mend });
    };
    if (inputs.includes(file) || all.indexOf(file) !== index)
      refuse("this file is named twice", "Give each its own name.");
    if (!existsSync(file)) continue;
    if (!lstatSync(file).isFile()) refuse("this is no plain file", "Name another.");
    if (!force) refuse("this file is already there", "Name another, or replace it with --force.");
  }
  const stem = snakeCase(basename(cases, extname(cases)));
  return { ...files, prefix: stem === "cases" ? "" : stem };
}

export interface Content {
  file: string;
  /** Asked for in order, so that a file may depend on those before it. Undefined writes nothing. */
  pieces(): AsyncIterable<string> | Iterable<string> | undefined;
  mode?: number;
}

/** Writes every file aside before any takes its place, so that a full disk loses nothing. Returns those written. */
export async function writeTogether(contents: Content[]): Promise<string[]> {
  const drafts = new Map<string, string>();
  let current = "";
  try {
    for (const { file, pieces, mode } of contents) {
      current = file;
      const source = pieces();
      if (!source) continue;
      const draft = join(dirname(file), `.${basename(file)}.${randomBytes(4).toString("hex")}`);
      await mkdir(dirname(file), { recursive: true });
      drafts.set(file, draft);
      await pipeline(source, createWriteStream(draft, { mode, flags: "wx" }));
    }
    for (const [file, draft] of drafts) await rename(draft, file);
    return [...drafts.keys()];
  } catch (error) {
    await Promise.allSettled([...drafts.values()].map((draft) => rm(draft, { force: true })));
    if (!(error as NodeJS.ErrnoException).syscall) throw error;
    throw new CutoverError("usage", `this file could not be written: ${messageOf(error)}`, {
      position: { file: current },
    });
  }
}
