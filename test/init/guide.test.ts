import { execFileSync, spawnSync } from "node:child_process";
import { cpSync, mkdirSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { expect, test } from "vitest";
import { folder, readJson, root } from "../support/cli.ts";

const inherited = Object.entries(process.env).filter(([name]) => !/^npm_|^(INIT_CWD|NODE_PATH)$/i.test(name));
const offline = { npm_config_offline: "true", npm_config_audit: "false", npm_config_ignore_scripts: "true" };

/** Packs this run's build. Its declared dependencies become links to the installed ones, so no registry is needed. */
function pack(destination, env) {
  const { scripts: _, devDependencies: __, ...manifest } = readJson(root, "package.json");
  const copy = folder();
  for (const name of manifest.files) {
    const source = name === "dist" ? resolve(process.env.CUTOVER_TEST_BIN, "../../..") : join(root, name);
    cpSync(source, join(copy, name), { recursive: true });
  }
  for (const name of Object.keys(manifest.dependencies))
    manifest.dependencies[name] = `file:${realpathSync(join(root, "node_modules", name))}`;
  writeFileSync(join(copy, "package.json"), JSON.stringify(manifest));
  execFileSync("npm", ["pack", "--silent", "--pack-destination", destination], { cwd: copy, env });
}

test("the five-minute guide works as typed, in an empty folder with the packed package", () => {
  const outer = folder();
  const env = { ...Object.fromEntries(inherited), ...offline, npm_config_cache: folder(), NO_COLOR: "1" };
  pack(outer, env);
  const cwd = join(outer, "tickets");
  mkdirSync(cwd);
  const guide = readFileSync(join(root, "docs/getting-started.md"), "utf8");
  const steps = [...guide.matchAll(/```sh\n(.*?)```(?:\n\n```text\n(.*?)\n```)?/gs)];
  const script = steps.map(([, commands]) => `${commands}echo "@@ $?"\n`).join("");
  const { stdout, stderr } = spawnSync("sh", ["-c", script], { cwd, env, encoding: "utf8" });
  const printed = stdout.split(/^@@ (\d+)\n/m);

  expect(steps.length).toBeGreaterThan(5);
  for (const [index, [, commands, shown]] of steps.entries()) {
    const [output, code] = printed.slice(2 * index);
    expect(code, commands + output + stderr).toBe(/# exits with (\d)/.exec(commands)?.[1] ?? "0");
    for (const line of shown?.split("\n") ?? []) expect(`\n${output}`).toContain(`\n${line}`);
  }
}, 120_000);
