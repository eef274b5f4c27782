import { execFile } from "node:child_process";
import { createServer } from "node:http";
import { homedir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, onTestFinished, vi } from "vitest";
import { openSandbox } from "../../../src/repair/sandbox/sandbox.ts";
import { findProgram } from "../../../src/repair/sandbox/toolchain.ts";
import { cutover, folder } from "../../support/cli.ts";
import { cleanEnv } from "../../support/forges.ts";
import { serve } from "../../support/servers.ts";

// Each trial is a real install.
vi.setConfig({ testTimeout: 300_000 });

export const PASSWORD = "registry-password-7c1e94";
export const BASIC = `Basic ${Buffer.from(`user:${PASSWORD}`).toString("base64")}`;
export const hasSandbox = openSandbox().confines;
export const lacks = (...programs) => !programs.every((name) => findProgram(name, process.env));

const OF_THIS_MACHINE = /^(p?npm_|yarn_|corepack_|pip_|uv_|poetry_|go(?!root)|cargo_|maven_|xdg_|netrc$|\w+_proxy$)/i;

/** A user whose tools know only these settings. A request to any other host ends at a proxy, and fails the test. */
export async function machine(settings = {}, variables = {}) {
  const strays = [];
  const proxy = await serve(
    ({ url }) => strays.push(url) && { status: 403 },
    (listener) => createServer(listener).on("connect", ({ url }, socket) => strays.push(url) && socket.destroy()),
  );
  onTestFinished(() => expect(strays).toEqual([]));
  const home = folder(settings);
  const env = {
    ...Object.fromEntries(Object.keys(process.env).flatMap((name) => (OF_THIS_MACHINE.test(name) ? [[name]] : []))),
    ...cleanEnv,
    HOME: home,
    PYENV_ROOT: process.env.PYENV_ROOT ?? join(homedir(), ".pyenv"),
    RUSTUP_HOME: process.env.RUSTUP_HOME ?? join(homedir(), ".rustup"),
    PIP_CONFIG_FILE: "/dev/null",
    ...{ http_proxy: proxy.url, https_proxy: proxy.url, HTTPS_PROXY: proxy.url, NO_PROXY: "127.0.0.1" },
    YARN_HTTPS_PROXY: proxy.url,
    npm_config_update_notifier: "false",
    ...variables,
  };
  return {
    home,
    env,
    /** One of the user's own tools. */
    run: (cwd, program, ...words) => promisify(execFile)(program, words, { cwd, env: { ...process.env, ...env } }),
    async upgrade(repo, args = [], more = {}) {
      const flags = [
        ...(args.includes("--format") ? [] : ["--format", "json"]),
        ...(hasSandbox ? [] : ["--unsandboxed"]),
      ];
      const run = await cutover(["upgrade", repo, ...flags, ...args], { env: { ...env, ...more } });
      for (const secret of [PASSWORD, BASIC.slice(6)]) expect(run.stdout + run.stderr).not.toContain(secret);
      const result = run.stdout.startsWith("{") ? JSON.parse(run.stdout) : { reports: [] };
      const by = (pick) => Object.fromEntries(result.reports.map((report) => [report.dependency, pick(report)]));
      const statuses = by(({ status, errorSummary }) =>
        status === "inconclusive" ? `inconclusive: ${errorSummary}` : status,
      );
      return { ...run, ...result, statuses, report: by((report) => report) };
    },
  };
}

/** Serves files by path, to those who log in. */
export const serveIndex = (files, login = BASIC) =>
  serve(({ path, headers }) => {
    if (login && headers.authorization !== login)
      return { status: 401, headers: { "www-authenticate": 'Basic realm="index"' } };
    return files(decodeURIComponent(path)) ?? { status: 404 };
  });
