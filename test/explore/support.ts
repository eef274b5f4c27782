import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { cutover, folder } from "../support/cli.ts";

/** Explores a fixture with the CLI. `result` is what it prints as JSON, and `found` the text of the shrunk cases. */
export async function explored(fixture, { args = [], ...options } = {}) {
  const packet = join(folder(), "packet");
  const seed = args.includes("--seed") ? [] : ["--seed", "1"];
  const run = await cutover(["explore", fixture, "--out", packet, "--format", "json", ...seed, ...args], options);
  const result = run.stdout ? JSON.parse(run.stdout) : undefined;
  const file = join(packet, "found.cases.yaml");
  return {
    ...run,
    packet,
    result,
    found: existsSync(file) ? readFileSync(file, "utf8") : undefined,
    /** The last request of each shrunk case. */
    requests: result?.differences.map((each) => (each.case.steps?.at(-1) ?? each.case).request),
  };
}

export const contract = (paths, more) => ({ openapi: "3.1.0", info: { title: "Test", version: "1" }, paths, ...more });
export const operation = (more) => ({ responses: { default: { description: "Any answer" } }, ...more });
export const body = (properties, required = [], type = "application/json", more = {}) => ({
  requestBody: { content: { [type]: { schema: { type: "object", required, properties, ...more } } } },
});
export const parameter = (place, name, schema, required = place === "path") => ({ in: place, name, schema, required });
export const described = (api, more) => ({ legacy: { contract: "api.yaml" }, files: { "api.yaml": api }, ...more });
