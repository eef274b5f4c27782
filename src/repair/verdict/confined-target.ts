import { realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, relative } from "node:path";
import type { TargetSpec } from "../../model/fixture.ts";
import { shellWord } from "../../model/words.ts";
import { isInside } from "../../packet/replace-file.ts";
import { hostCommand } from "../../targets/host-launch.ts";
import { INSIDE, OUTSIDE } from "../sandbox/bridge.ts";
import { cleanEnvironment } from "../sandbox/environment.ts";
import { type Access, type Place, seenRoot } from "../sandbox/mounts.ts";
import { launcher } from "../sandbox/run.ts";

const HELD_BACK = "CUTOVER_TARGET_";

const line = (words: string[]): string => `exec ${words.map(shellWord).join(" ")}`;

/** What the host of a `module` or `msw` target is made of. */
function cutoverFiles(): string[] {
  const { resolve } = createRequire(import.meta.url);
  const home = dirname(resolve("cutover/package.json"));
  const installed = realpathSync(resolve("tsx")).replace(/(\/node_modules)\/.*/, "$1");
  return [installed, ...["dist", "src", "package.json", "node_modules"].map((name) => join(home, name))];
}

/** A target that Cutover starts, changed so that it runs from a workspace and in its sandbox. */
export function confinedTarget(spec: TargetSpec, folder: string, place: Place, access: Access): TargetSpec {
  const { source, reset } = spec;
  if (source.kind === "url" || source.kind === "recorded") return spec;
  const { confines } = place.sandbox;
  const inCopy = (path: string): string =>
    isInside(place.origin, path) ? join(seenRoot(place), relative(place.origin, path)) : path;
  const own = source.kind === "command" ? [] : cutoverFiles().filter((path) => !isInside(place.origin, path));
  const readable = [...(access.readable ?? []), ...own, ...(isInside(place.origin, folder) ? [] : [folder])];
  // The fixture's variables, NODE_OPTIONS for one, must not act on what runs outside the sandbox.
  const names = Object.keys(spec.env).filter((name) => /^[a-z_]\w*$/i.test(name));
  const clean = Object.entries(cleanEnvironment(place, access.network));
  const prepared = (command: string): string =>
    [
      `cd ${shellWord(inCopy(folder))} || exit`,
      ...clean.map(([name]) => `export ${name}="$${HELD_BACK}${name}"`),
      ...names.map((name) => `export ${name}="$${HELD_BACK}${name}"`),
      command,
    ].join("\n");
  const confined = (command: string): string[] =>
    confines ? launcher(place, command, { ...access, readable }, ".") : ["/bin/sh", "-c", command];
  const command = prepared(source.kind === "command" ? source.command : hostCommand(source.kind, inCopy(source.file)));
  const node = (script: string, words: string[]): string[] => [process.execPath, "-e", script, "--", ...words];
  const server =
    confines && !access.network
      ? node(OUTSIDE, confined(line(node(INSIDE, ["/bin/sh", "-c", command]))))
      : confined(command);
  return {
    ...spec,
    source: { kind: "command", command: line(server) },
    env: Object.fromEntries(
      [...clean, ...Object.entries(spec.env)].map(([name, value]) => [HELD_BACK + name, value ?? ""]),
    ),
    reset: reset && "command" in reset ? { command: line(confined(prepared(reset.command))) } : reset,
  };
}
