import type { Releases } from "../ecosystem.ts";
import { orFailure, type Shell } from "../tools/shell.ts";

/** `npm view` takes one name. This loads the user's npm once, and asks as it would, with all of its settings. */
const SCRIPT = `
const [cli, ...names] = process.argv.slice(1);
const load = require("node:module").createRequire(require("node:fs").realpathSync(cli));
process.argv = [process.execPath, cli, "view"];
const npm = new (load("../lib/npm.js"))();
npm.load().then(() => {
  const waiting = names.values();
  const work = async () => {
    for (const name of waiting)
      await load("pacote").packument(name, { ...npm.flatOptions, preferOnline: true }).then(
        (found) => console.log(
          JSON.stringify([name, { versions: Object.keys(found.versions), latest: found["dist-tags"]?.latest }])),
      ).catch(() => {});
  };
  return Promise.all(Array.from({ length: 12 }, work));
});`;

/** What one process can learn. The rest is left to `npm view`, which also says what went wrong. */
export async function lookUpTogether(
  shell: Shell,
  names: string[],
  env: Record<string, string>,
): Promise<Map<string, Releases>> {
  const cli = shell.project.tool === "npm" && shell.find("npm");
  if (!cli) return new Map();
  const ran = await orFailure(shell.run(["node", "-e", SCRIPT, "--", cli, ...names], env));
  const lines = ran instanceof Error ? [] : (ran.stdout.match(/^\[".*\}\]$/gm) ?? []);
  return new Map(lines.map((line) => JSON.parse(line)));
}
