import { existsSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { Collector } from "./cases/collector.ts";
import type { Selection } from "./cases/select.ts";
import { type OutputOptions, planOutput } from "./output.ts";
import { save } from "./save.ts";
import { openSource, type SourceKind } from "./sources/detect.ts";
import { type CaptureResult, summarize } from "./summary.ts";

export interface SourceOptions extends Selection {
  /** Postman environments or globals. A later one overrides an earlier one. */
  environments?: string[];
}

export interface ImportOptions extends SourceOptions, OutputOptions {
  /** A HAR, a Postman collection, curl commands, a GoReplay file or an access log. */
  file: string;
}

export interface ImportResult extends CaptureResult {
  kind: SourceKind;
}

export async function importCases(options: ImportOptions): Promise<ImportResult> {
  return (await importWithSecrets(options)).result;
}

/** Also gives the values of the secrets, which no result holds. */
export async function importWithSecrets(
  options: ImportOptions,
): Promise<{ result: ImportResult; secrets: NodeJS.ProcessEnv }> {
  const { cwd = process.cwd(), env = process.env, hosts, keepAll } = options;
  const file = resolve(cwd, options.file);
  const environments = (options.environments ?? []).map((each) => resolve(cwd, each));
  const output = planOutput(options, [file, ...environments]);
  const collector = new Collector({
    hosts,
    keepAll,
    prefix: output.prefix,
    keepsAnswers: output.answers !== undefined,
  });
  const { note, drop, secret } = collector;
  const { kind, exchanges } = await openSource(file, environments, {
    note,
    drop,
    secret,
    folders: [dirname(file), cwd],
  });
  if (environments.length > 0 && kind !== "postman") note("", "--environment applies only to a Postman collection");
  for await (const exchange of exchanges) collector.add(exchange);
  const saved =
    collector.drafts.length > 0 ? await save(collector, output, env, existsSync(output.identities)) : undefined;
  const known = [...(saved?.environment ?? [])].filter(([, value]) => value !== undefined);
  return {
    result: { kind, ...summarize(collector, output, saved, Boolean(hosts?.length)) },
    secrets: Object.fromEntries(known),
  };
}
