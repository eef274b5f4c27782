import { cpSync, existsSync, mkdirSync, realpathSync, rmSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { CutoverError } from "../../model/errors.ts";
import { isInside } from "../../packet/replace-file.ts";
import { isPlainFolder, type Place } from "../sandbox/mounts.ts";
import type { Sandbox } from "../sandbox/sandbox.ts";
import { copyTree, isVirtualEnv } from "./copy.ts";
import type { FileChange } from "./patch.ts";
import { confinedPath, readConfined } from "./paths.ts";
import { relocateVirtualEnv } from "./relocate.ts";
import { createScratch, type Scratch, scratchParent } from "./scratch.ts";
import { hoistedModules, surroundingsOf } from "./surroundings.ts";

/**
 * What becomes of `node_modules` and virtual environments. `lend`: commands see them, and what a command writes there
 * is gone when it ends; nothing is copied, unless the sandbox cannot do that. `copy` and `omit` are for an install.
 */
export type Dependencies = "lend" | "copy" | "omit";

/** A scratch copy of a repository. The original is only read. Call `dispose` in a `finally`. */
export class Workspace implements Place {
  readonly sandbox: Sandbox;
  /** The repository that it stands for. In the sandbox, commands see the copy at this path. */
  readonly origin: string;
  /** The copy. */
  readonly root: string;
  /** A private folder beside the copy, which goes with it. */
  readonly scratch: string;
  readonly lent: { path: string; from: string }[];
  readonly surroundings: string[];
  /** The virtual environments, from the root. */
  readonly virtualEnvs: string[];
  /** The `.env` files that git ignores, which were not copied. */
  readonly withheld: string[];
  readonly #scratch: Scratch;
  readonly #originals = new Map<string, string | undefined>();

  constructor(source: string | Workspace, sandbox: Sandbox, dependencies: Dependencies = "lend") {
    const parent = typeof source === "string" ? undefined : source;
    const from = typeof source === "string" ? repositoryAt(source) : source.root;
    this.sandbox = sandbox;
    this.origin = parent?.origin ?? from;
    this.#scratch = createScratch();
    this.scratch = this.#scratch.folder;
    this.root = join(this.scratch, "copy", basename(this.origin));
    try {
      mkdirSync(dirname(this.root));
      const lends = dependencies === "lend" && sandbox.overlays;
      const withDependencies = dependencies !== "omit" && !lends;
      const copied = copyTree(from, this.root, { withDependencies, isOriginal: !parent });
      // What the parent borrows is an empty folder in its copy.
      const borrowed = (parent?.lent ?? []).filter(({ path }) => isPlainFolder(join(from, path)));
      const own = copied.dependencies.filter((path) => !borrowed.some((each) => each.path === path));
      const found =
        dependencies === "omit"
          ? []
          : [...own.map((path) => ({ path, from: realpathSync(join(from, path)) })), ...borrowed];
      this.lent = lends ? found : [];
      this.virtualEnvs = found.filter((each) => isVirtualEnv(each.from)).map(({ path }) => path);
      for (const { path } of this.lent) mkdirSync(join(this.root, path), { recursive: true });
      for (const each of withDependencies ? borrowed : [])
        cpSync(each.from, join(this.root, each.path), {
          recursive: true,
          verbatimSymlinks: true,
          preserveTimestamps: true,
        });
      this.withheld = parent?.withheld ?? copied.withheld;
      const folders = found.map((each) => each.from);
      this.surroundings = parent?.surroundings ?? surroundingsOf(from, folders, copied.linkedOut);
      if (!sandbox.confines) this.#standAlone(from);
    } catch (error) {
      this.dispose();
      throw error;
    }
  }

  /** With no sandbox the copy runs where it lies, and must not reach back into the original. */
  #standAlone(from: string): void {
    for (const path of this.virtualEnvs) relocateVirtualEnv(join(this.root, path), from, this.root);
    const [hoisted] = hoistedModules(this.origin);
    if (hoisted) symlinkSync(hoisted, join(this.scratch, "node_modules"));
  }

  /** Another copy of this one as it is now, for an experiment. It may borrow dependencies, so dispose of it first. */
  fork(dependencies: Dependencies = "lend"): Workspace {
    return new Workspace(this, this.sandbox, dependencies);
  }

  read(path: string): string | undefined {
    return readConfined(this.root, path);
  }

  /** Writes every file or none. Undefined removes one. */
  write(files: Iterable<readonly [path: string, text: string | undefined]>): void {
    const changes = [...files].map(([file, after]) => ({ file, before: this.read(file), after }));
    const borrowed = changes.find(({ file }) => this.lent.some(({ path }) => isInside(path, file)));
    if (borrowed) throw new CutoverError("input", `${borrowed.file} belongs to an installed dependency`);
    const done: FileChange[] = [];
    try {
      for (const change of changes) {
        this.#put(change.file, change.after);
        done.push(change);
      }
    } catch (error) {
      for (const { file, before } of done.reverse()) this.#put(file, before);
      throw error;
    }
    for (const { file, before } of changes) if (!this.#originals.has(file)) this.#originals.set(file, before);
  }

  #put(path: string, text: string | undefined): void {
    const file = confinedPath(this.root, path);
    const mode = statSync(file, { throwIfNoEntry: false })?.mode;
    // Removing it first lets a read-only file be replaced.
    rmSync(file, { force: true });
    if (text === undefined) return;
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, text, { mode, flag: "wx" });
  }

  /** How these files differ from the original; by default, those that `write` was given. See `unifiedDiff`. */
  changes(paths: Iterable<string> = this.#originals.keys()): FileChange[] {
    const original = (path: string): string | undefined =>
      this.#originals.has(path) ? this.#originals.get(path) : readConfined(this.origin, path);
    return [...new Set(paths)]
      .sort()
      .map((file) => ({ file, before: original(file), after: this.read(file) }))
      .filter(({ before, after }) => before !== after);
  }

  dispose(): void {
    this.#scratch.remove();
  }
}

function repositoryAt(path: string): string {
  if (!existsSync(path) || !statSync(path).isDirectory()) throw new CutoverError("usage", `there is no folder ${path}`);
  const folder = realpathSync(path);
  if (!isInside(folder, scratchParent())) return folder;
  throw new CutoverError("usage", `the folder for temporary files is inside ${path}, which must not be written`, {
    mend: "Set TMPDIR to a folder outside it.",
  });
}
