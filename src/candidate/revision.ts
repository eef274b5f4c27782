import { fillEnvironment } from "../fixture/environment.ts";
import { At } from "../fixture/located.ts";
import { CutoverError, messageOf } from "../model/errors.ts";
import type { Fixture } from "../model/fixture.ts";
import { sha256 } from "../model/hash.ts";
import type { JsonObject } from "../model/json.ts";
import type { CandidateRecord } from "../packet/format.ts";
import { portablePath } from "../pins/code.ts";
import { isSecretSetting, MASK, masker } from "../pins/mask.ts";

import { referencesIn, secretVariables } from "../pins/references.ts";
import { digestSourceFile } from "./file-digest.ts";
import { git } from "./listing.ts";
import { inGit, sourceFiles } from "./source-files.ts";

export interface Candidate extends CandidateRecord {
  /** A short mark for each file, enough to name what changed. The revision alone decides whether anything did. */
  files?: Record<string, string>;
}

const MAY_HOLD_SECRETS = /(^|\/)\.(env|npmrc|netrc)|\.env$|secret|credential|token|password/i;

/** The command and `env` as the environment resolves them, less secrets and this machine's paths. */
function launch({ written, candidate: { source }, environment, file, folder, root }: Fixture): string {
  const { command = "", env } = (written as { candidate: JsonObject }).candidate;
  const secrets = secretVariables(written);
  const isSecret = (name: string, value: string): boolean =>
    isSecretSetting(name, value) || (secrets.has(name) && isSecretSetting("key", value));
  const visible = Object.fromEntries(
    referencesIn({ command, env: env ?? {} }).map(({ name }) => {
      const value = environment[name] ?? "";
      return [name, isSecret(name, value) ? MASK : value];
    }),
  );
  const settings = { candidate: { command, env: env ?? {} } };
  const at = new At({ value: settings, locate: () => ({ file }) });
  const filled = (fillEnvironment(settings, at, visible, {}) as typeof settings).candidate;
  // A secret's default is a secret too.
  const defaults = [...JSON.stringify(settings).matchAll(/\$\{(\w+):-([^}]+)\}/g)]
    .filter(([, name = "", value = ""]) => isSecret(name, value))
    .map(([, , value]) => value as string);
  const values = Object.entries(filled.env).map(([name, value]) => [
    name,
    isSecretSetting(name, String(value)) ? MASK : String(value),
  ]);
  const runs = "file" in source ? portablePath(folder, source.file) : filled.command;
  // As pairs, so that the masker does not take a setting for a secret by its name alone.
  const text = JSON.stringify([source.kind, runs, values.sort()]).replaceAll(`${root}/`, "./");
  return masker()(defaults.reduce((masked, secret) => masked.replaceAll(secret, MASK), text));
}

function digestSource(fixture: Fixture): Candidate {
  const digests = sourceFiles(fixture)
    .map((file) => [portablePath(fixture.folder, file).normalize(), digestSourceFile(file)])
    .filter((pair): pair is [string, string] => pair[1] !== undefined)
    .sort(([left], [right]) => (left < right ? -1 : 1));
  // The mark of one small file would confirm a guess at the secret in it.
  const inputs = new Set([fixture.file, ...fixture.caseFiles].map((file) => portablePath(fixture.folder, file)));
  const isMarked = (path: string): boolean => !inputs.has(path) && !MAY_HOLD_SECRETS.test(path);
  const marks = digests.map(([path, digest]) => [path, isMarked(path) ? digest.slice(0, 4) : ""]);
  return { revision: `sha256:${sha256(JSON.stringify([launch(fixture), digests]))}`, files: Object.fromEntries(marks) };
}

/** What the candidate is at this moment. */
export async function identifyCandidate(fixture: Fixture): Promise<Candidate> {
  const commit = inGit(fixture) ? git(fixture.root, "rev-parse", "--verify", "HEAD")?.trim() : undefined;
  const { source, revision } = fixture.candidate;
  try {
    if (source.kind !== "url") return { ...digestSource(fixture), commit };
    if (!revision) return { commit, unknown: 'the candidate is a url that states no "revision"' };
    if (typeof revision === "string") return { revision, commit };
    const { askRevision } = await import("./endpoint.ts");
    return { ...(await askRevision(fixture, source, revision)), commit };
  } catch (error) {
    if (error instanceof CutoverError || !(error as NodeJS.ErrnoException).syscall) throw error;
    return { commit, unknown: `its source could not be read (${messageOf(error).replaceAll(fixture.root, ".")})` };
  }
}
