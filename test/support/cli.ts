import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { text } from "node:stream/consumers";
import { stringify } from "yaml";

export const root = resolve(import.meta.dirname, "../..");

/** A new folder with these files. A value that is not text is written as YAML. */
export function folder(files = {}) {
  const path = mkdtempSync(join(process.env.CUTOVER_TEST_SCRATCH, "case-"));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(path, name)), { recursive: true });
    const isBytes = typeof content === "string" || content instanceof Uint8Array;
    writeFileSync(join(path, name), isBytes ? content : stringify(content, { aliasDuplicateObjects: false }));
  }
  return path;
}

/** Starts the built CLI. */
export function start(args, { cwd = root, env = {} } = {}) {
  const child = spawn(process.execPath, [process.env.CUTOVER_TEST_BIN, ...args], {
    cwd,
    env: { ...process.env, NO_COLOR: "1", GITHUB_STEP_SUMMARY: "", ...env },
  });
  const ended = Promise.all([text(child.stdout), text(child.stderr), once(child, "close")]);
  return { child, done: ended.then(([stdout, stderr, [code]]) => ({ code, stdout, stderr })) };
}

export const cutover = (args, options) => start(args, options).done;

export const readJson = (...path) => JSON.parse(readFileSync(join(...path), "utf8"));
export const readJsonLines = (...path) =>
  readFileSync(join(...path), "utf8")
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));

/** Every file under a folder, as one text. */
export const everythingIn = (path) =>
  readdirSync(path, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(join(entry.parentPath, entry.name), "utf8"))
    .join("\n");

/** Replays a fixture with the CLI, and reads its packet. */
export async function replayed(fixture, { args = [], ...options } = {}) {
  const packet = join(folder(), "packet");
  const run = await cutover(["replay", fixture, "--out", packet, ...args], options);
  if (!existsSync(packet)) return { ...run, packet };
  const results = readJsonLines(packet, "results.jsonl");
  const assessment = readJson(packet, "assessment.json");
  return {
    ...run,
    packet,
    results,
    assessment,
    summary: readJson(packet, "summary.json"),
    /** `rule at` of each open cause. */
    causes: assessment.causes
      .filter(({ finding }) => finding.level !== "note")
      .map(({ finding }) => `${finding.rule} ${finding.at}`),
    grades: Object.fromEntries(
      results.filter((result) => !result.derivedFrom).map(({ id, grades }) => [id, Object.values(grades).join(" ")]),
    ),
  };
}
