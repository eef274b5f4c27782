import { realpathSync } from "node:fs";
import { join, resolve } from "node:path";
import { milliseconds } from "../../fixture/targets.ts";
import { CutoverError } from "../../model/errors.ts";
import type { Fixture } from "../../model/fixture.ts";
import { escapeRegExp } from "../../model/words.ts";
import { portablePath } from "../../pins/code.ts";
import { KEY_VARIABLE, PASSPHRASE_VARIABLE } from "../../signing/variables.ts";
import { type Place, seenRoot } from "../sandbox/mounts.ts";
import { BoundedOutput, Scrubber } from "../sandbox/output.ts";
import { DEFAULT_TIME_LIMIT_MS, type RunOptions, runIn } from "../sandbox/run.ts";
import type { Sandbox } from "../sandbox/sandbox.ts";
import type { Check, CheckRun } from "./evidence.ts";
import { countGradleTests } from "./gradle-count.ts";
import { testsNothing, usualTestCommands } from "./test-command.ts";
import { countTests } from "./test-count.ts";

const OUTPUT_KEPT = 16_000;
const LONGEST_MS = 86_400_000;

/** The flags of `withChecks`, as the library takes them too. */
export interface CheckOptions {
  /** Shell commands. By default, the project's usual test command. */
  test?: string[];
  /** Commands that may use the network, and get the secrets. */
  live?: string[];
  /** Names of environment variables. `NAME` goes to every live check, and `NAME:2` to the second alone. */
  secret?: string[];
  fixture?: string;
  /** The fixture's targets may use the network. */
  liveFixture?: boolean;
  /** For each run of each check, such as `90s`. By default `10m`. */
  timeout?: string;
  /** Further files and folders that the checks may read. */
  allowRead?: string[];
  unsandboxed?: boolean;
}

export interface PlannedCheck extends Check {
  fixture?: Fixture;
  options: RunOptions;
}

function timeLimit(timeout: string | undefined): number {
  const limit = timeout === undefined ? DEFAULT_TIME_LIMIT_MS : milliseconds(timeout);
  if (limit >= 1 && limit <= LONGEST_MS) return limit;
  throw new CutoverError("usage", `the time limit "${timeout}" is not a duration up to 1d, such as 90s or 10m`);
}

function secretsOf({ secret = [], live = [] }: CheckOptions): { name: string; only?: number }[] {
  return secret.map((given) => {
    const [, name, only] = /^([a-z_]\w*)(?::([1-9]\d*))?$/i.exec(given) ?? [];
    // What was given may be the secret itself, so it is not repeated.
    if (!name) throw new CutoverError("usage", "--secret takes the name of an environment variable, not its value");
    if (name === KEY_VARIABLE || name === PASSPHRASE_VARIABLE)
      throw new CutoverError("usage", `${name} signs the verdict, so no check may have it`);
    if (Number(only ?? 1) > live.length)
      throw new CutoverError("usage", "a --secret is for a live check that was not named", {
        mend: "Name the command with --live.",
      });
    return { name, only: only === undefined ? undefined : Number(only) - 1 };
  });
}

/** The checks that the options ask for. Bad options and a bad fixture are refused here, before anything runs. */
export async function planChecks(
  repository: string,
  sandbox: Sandbox,
  given: CheckOptions & { cwd?: string; signal?: AbortSignal },
): Promise<PlannedCheck[]> {
  const { cwd = process.cwd(), signal, live = [] } = given;
  const readable = given.allowRead?.map((path) => resolve(cwd, path));
  const options = { timeoutMs: timeLimit(given.timeout), readable, signal };
  const secrets = secretsOf(given);
  const tests = given.test ?? usualTestCommands(repository, sandbox.env).map(({ command }) => command);
  const checks: PlannedCheck[] = [
    ...tests.map((name) => ({ kind: "test" as const, name, options })),
    ...live.map((name, index) => ({
      kind: "live" as const,
      name,
      secrets: secrets.filter(({ only = index }) => only === index).map((each) => each.name),
      options: { ...options, network: true },
    })),
  ];
  if (given.fixture === undefined) return checks;
  const fixture = (await import("./fixture-check.ts")).openFixture(given.fixture, cwd, repository, sandbox);
  const name = portablePath(realpathSync(repository), fixture.file);
  return [...checks, { kind: "fixture", name, fixture, options: { ...options, network: given.liveFixture } }];
}

export interface CheckRunOptions extends RunOptions {
  /** For a fixture: the workspace of its legacy. By default the same one. */
  legacy?: Place;
  candidateAsLegacy?: boolean;
}

/** Runs one check in a workspace. `more` adds to its options, as a cache that it may write. */
export async function runCheck(check: PlannedCheck, place: Place, more: CheckRunOptions = {}): Promise<CheckRun> {
  const readable = [...(check.options.readable ?? []), ...(more.readable ?? [])];
  const options = { ...check.options, ...more, readable };
  if (check.fixture) {
    const { replayCheck } = await import("./fixture-check.ts");
    return replayCheck(check.fixture, { ...options, legacy: more.legacy ?? place, candidate: place });
  }
  const secrets = Object.fromEntries((check.secrets ?? []).map((name) => [name, place.sandbox.env[name] ?? ""]));
  const missing = Object.keys(secrets).filter((name) => secrets[name] === "");
  if (missing.length > 0) return { kind: "not-run", reason: `the secret ${missing.join(", ")} is not set` };
  // With no sandbox, the repository's own path would lead to the original.
  const original = new RegExp(`(?<![\\w./-])${escapeRegExp(place.origin)}(?![^/\\s"':;&|)])`, "g");
  const command = check.name.replace(original, () => seenRoot(place));
  const { exitCode, timedOut, output, durationMs } = await runIn(place, command, { ...options, secrets });
  const tests =
    exitCode === 0 && testsNothing(check.name, join(place.root, options.cwd ?? "."))
      ? 0
      : (countTests(output, exitCode === 0) ?? countGradleTests(output, place.root));
  const kept = new BoundedOutput(OUTPUT_KEPT);
  // A report's paths are relative to the repository.
  kept.add(output.replace(new RegExp(`(?:file://|(?<![\\w./-]))${escapeRegExp(seenRoot(place))}/`, "g"), ""));
  return { kind: "command", exitCode, timedOut, tests, output: kept.text(new Scrubber({})), durationMs };
}
