import { existsSync, mkdtempSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import type { SourceDocument } from "../fixture/document.ts";
import { withIncluded } from "../fixture/include.ts";
import { fixtureFrom } from "../fixture/load.ts";
import type { Grader } from "../grading/grader.ts";
import { CutoverError } from "../model/errors.ts";
import type { Fixture } from "../model/fixture.ts";
import type { JsonObject } from "../model/json.ts";
import { listSome, shellWord } from "../model/words.ts";
import { masker } from "../pins/mask.ts";
import { type ReplayOptions, type ReplayResult, replayFixture } from "../replay/replay.ts";
import { type ImportResult, importWithSecrets, type SourceOptions } from "./import.ts";
import { besideCases } from "./output.ts";
import { isImportable } from "./sources/detect.ts";

export interface DirectOptions extends Omit<ReplayOptions, "fixture">, SourceOptions {
  /** A URL or a command. The legacy may also be a recording: a packet's folder, or a file of answers. */
  legacy: string;
  candidate: string;
  /** A case file, a folder of them, or anything that can be imported. */
  file: string;
  /** A URL off this machine may get the cases' writes. */
  writes?: boolean;
  /** Told what the import dropped and could not carry over, before anything is sent. */
  onImport?: (result: ImportResult) => void;
}

/** Replays with no fixture. The credentials that the file holds stay in memory. */
export async function replayDirectWith(builtIn: readonly Grader[], options: DirectOptions): Promise<ReplayResult> {
  const { cwd = process.cwd(), env = process.env } = options;
  const file = resolve(cwd, options.file);
  if (!existsSync(file)) throw new CutoverError("usage", `there is no ${options.file}`);
  const scratch =
    statSync(file).isFile() && isImportable(file) ? mkdtempSync(join(tmpdir(), "cutover-import-")) : undefined;
  try {
    const cases = scratch ? join(scratch, "cases.jsonl") : file;
    const secrets = scratch ? await importInto(cases, options, env) : {};
    const fixture = directFixture(options, cwd, cases, { ...env, ...secrets });
    // Findings end with this command and the fixture's file, which here is the file of cases.
    return await replayFixture(builtIn, { ...fixture, file }, { ...options, command: commandOf(options) });
  } catch (error) {
    throw inTermsOfFlags(error, file, scratch);
  } finally {
    if (scratch) rmSync(scratch, { recursive: true, force: true });
  }
}

async function importInto(out: string, options: DirectOptions, env: NodeJS.ProcessEnv): Promise<NodeJS.ProcessEnv> {
  const { file, cwd, hosts, environments, keepAll } = options;
  const { result, secrets } = await importWithSecrets({ file, out, cwd, env, hosts, environments, keepAll });
  options.onImport?.(result);
  if (result.cases === 0) throw new CutoverError("input", `there is no API request in ${file}`);
  const unset = result.environment.filter((name) => !secrets[name] && !env[name]);
  if (unset.length === 0) return secrets;
  const mend = `Set ${unset.length > 1 ? "them" : "it"} in the environment${result.kind === "postman" ? ", or give --environment" : ""}.`;
  throw new CutoverError("input", `${file} holds no value for ${listSome(unset, 20)}`, { mend });
}

function directFixture(options: DirectOptions, cwd: string, cases: string, env: NodeJS.ProcessEnv): Fixture {
  const target = (text: string): JsonObject => {
    const url = /^(localhost|[\d.]+|\[::1\]):\d+(\/|$)/.test(text) ? `http://${text}` : text;
    if (/^https?:\/\//.test(url)) return { url, ...(options.writes && { writes: true }) };
    const isRecording =
      text.endsWith(".answers.jsonl") || statSync(resolve(cwd, text), { throwIfNoEntry: false })?.isDirectory();
    return isRecording ? { recorded: text } : { command: text };
  };
  const identities = besideCases(cases, ".identities.yaml");
  const value = {
    revision: basename(options.file),
    legacy: target(options.legacy),
    candidate: target(options.candidate),
    cases: cases.replaceAll("${", () => "$${"),
    ...(existsSync(identities) && { include: identities }),
  };
  const locate: SourceDocument["locate"] = ([key]) => ({ file: resolve(cwd, `--${key}`) });
  const file = join(cwd, "fixture.yaml");
  const fixture = fixtureFrom(withIncluded({ value, locate }, file), file, env);
  const { include: _, ...written } = fixture.written as JsonObject;
  return { ...fixture, written: { ...written, cases: options.file } };
}

function commandOf({
  command = "cutover replay",
  legacy,
  candidate,
  writes,
  keepAll,
  hosts,
  environments,
}: DirectOptions): string {
  const words = [
    ...["--legacy", legacy, "--candidate", candidate],
    ...(writes ? ["--writes"] : []),
    ...(keepAll ? ["--keep-all"] : []),
    ...(hosts ?? []).flatMap((host) => ["--host", host]),
    ...(environments ?? []).flatMap((each) => ["--environment", each]),
  ];
  // It is printed and stored, and a target's command may set a secret.
  return `${command} ${words.map(masker()).map(shellWord).join(" ")} --cases`;
}

/** The user has no fixture to mend, and never saw the imported cases. */
function inTermsOfFlags(error: unknown, file: string, scratch: string | undefined): unknown {
  if (!(error instanceof CutoverError)) return error;
  const { code, position } = error;
  const mend = error.mend?.replace(/"writes: true" to the (\w+) if it/, "--writes if the $1");
  const message = error.message.replace(' or says "writes: false"', "");
  if (!scratch || !position?.file.startsWith(scratch)) return new CutoverError(code, message, { position, mend });
  const id = /^\{"id":"([^"]*)"/.exec(
    readFileSync(position.file, "utf8").split("\n")[(position.line ?? 0) - 1] ?? "",
  )?.[1];
  return new CutoverError(code, id ? `${id}: ${message}` : message, { position: { file }, mend });
}
