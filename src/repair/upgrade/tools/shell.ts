import { mkdirSync, realpathSync } from "node:fs";
import { availableParallelism } from "node:os";
import { delimiter, join, posix } from "node:path";
import { shellWord } from "../../../model/words.ts";
import { isInside } from "../../../packet/replace-file.ts";
import { seenRoot } from "../../sandbox/mounts.ts";
import { DEFAULT_TIME_LIMIT_MS, runIn } from "../../sandbox/run.ts";
import { findProgram, homeOf, installationOf, searchPath } from "../../sandbox/toolchain.ts";
import type { Workspace } from "../../workspace/workspace.ts";
import type { Project } from "../project.ts";
import type { Settings } from "./settings.ts";

const OUTPUT_LIMIT = 1 << 26;

/** A package manager did not do what it was asked. */
export class ToolFailure extends Error {
  /** Without credentials. */
  readonly output: string;

  constructor(message: string, output = "") {
    super(message);
    this.output = output;
  }
}

/** What every tool of one run shares. */
export interface ToolContext {
  /** Downloads last for the run, and no longer: an old one could stand in for a registry that is down. */
  cache: string;
  allowScripts: boolean;
  scrub(text: string): string;
  readable?: string[];
  timeoutMs?: number;
  signal?: AbortSignal;
}

/** Runs one project's package manager in one copy, in the sandbox, with the network and the user's registry settings. */
export class Shell {
  readonly workspace: Workspace;
  readonly project: Project;
  readonly settings: Settings;
  readonly allowScripts: boolean;
  readonly #context: ToolContext;

  constructor(workspace: Workspace, project: Project, settings: Settings, context: ToolContext) {
    this.workspace = workspace;
    this.project = project;
    this.settings = settings;
    this.allowScripts = context.allowScripts;
    this.#context = context;
  }

  /** A folder of the run's cache. */
  cache(name: string): string {
    const folder = join(this.#context.cache, name);
    mkdirSync(folder, { recursive: true });
    return folder;
  }

  /** A path from the project's folder, for Cutover to read. */
  real(...path: string[]): string {
    return join(this.workspace.root, this.project.folder, ...path);
  }

  /** Writes a file in the project's folder, and never through a link. */
  write(path: string, text: string): void {
    this.workspace.write([[posix.join(this.project.folder, path), text]]);
  }

  /** The same path, as a command sees it. */
  seen(...path: string[]): string {
    return join(seenRoot(this.workspace), this.project.folder, ...path);
  }

  has(program: string): boolean {
    return this.find(program) !== undefined;
  }

  /** Nothing in the repository is on it: a downloaded package's program named `node` would get the credentials. */
  get #path(): string {
    const { sandbox, origin } = this.workspace;
    return searchPath(sandbox.env)
      .filter((folder) => !isInside(origin, folder))
      .join(delimiter);
  }

  /** The copy has no virtual environment, so an activated one stands for the interpreter that it was made from. */
  find(program: string): string | undefined {
    const { sandbox, origin } = this.workspace;
    const file = findProgram(program, sandbox.env);
    const real = file && isInside(origin, file) ? realpathSync(file) : file;
    return real && !isInside(origin, real) ? real : findProgram(program, { PATH: this.#path });
  }

  async run(
    words: [string, ...string[]],
    more: Record<string, string> = {},
  ): Promise<{ stdout: string; output: string }> {
    const { cache, scrub, readable = [], timeoutMs = 0, signal } = this.#context;
    const [program] = words;
    const { env } = this.workspace.sandbox;
    const file = this.find(program);
    if (!file) throw new ToolFailure(`${program} is not installed`);
    // npm reads either case of a name, and only one of them may be left.
    const overridden = new Set(Object.keys(more).map((name) => name.toLowerCase()));
    const users = Object.entries(this.settings.env).filter(([name]) => !overridden.has(name.toLowerCase()));
    // A shell drops a variable such as `npm_config_@scope:registry`, so `env` sets those.
    const odd = users.filter(([name]) => /\W/.test(name));
    const carried = odd.map(([name], index) => `${shellWord(name)}="$CUTOVER_SETTING_${index}"`);
    const { exitCode, timedOut, stdout, output } = await runIn(
      this.workspace,
      ["exec env", ...carried, ...words.with(0, file).map(shellWord)].join(" "),
      {
        cwd: this.project.folder,
        env: {
          ...Object.fromEntries([...users, ...odd.map(([, value], index) => [`CUTOVER_SETTING_${index}`, value])]),
          ...more,
          PATH: this.#path,
        },
        network: true,
        readable: [...installationOf(file, homeOf(env)), ...this.settings.readable, ...readable],
        writable: [cache],
        timeoutMs: Math.max(timeoutMs, DEFAULT_TIME_LIMIT_MS),
        outputLimit: OUTPUT_LIMIT,
        signal,
      },
    );
    if (exitCode === 0) return { stdout, output: scrub(output) };
    throw new ToolFailure(timedOut ? `${program} did not end in time` : `${program} failed`, scrub(output));
  }
}

/** The result, or the tool's failure. Anything else is thrown. */
export const orFailure = <Result>(work: Promise<Result>): Promise<Result | ToolFailure> =>
  work.catch((error) => {
    if (error instanceof ToolFailure) return error;
    throw error;
  });

/** Asks about each item, a few at a time. */
export async function askEach<Item, Result>(
  items: Item[],
  ask: (item: Item, index: number) => Promise<Result>,
): Promise<(Result | ToolFailure)[]> {
  const results: (Result | ToolFailure)[] = [];
  const waiting = items.entries();
  const work = async (): Promise<void> => {
    for (const [index, item] of waiting) results[index] = await orFailure(ask(item, index));
  };
  await Promise.all(Array.from({ length: Math.min(availableParallelism() * 2, 12) }, work));
  return results;
}
