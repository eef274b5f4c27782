import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { loadContract } from "../contract/load.ts";
import type { ContractSource } from "../model/contract.ts";
import type { Fixture } from "../model/fixture.ts";
import { sha256 } from "../model/hash.ts";
import { isObject, type Json, type JsonObject, stringifyJson } from "../model/json.ts";
import { type ContractSources, FILES, type Pins } from "../packet/format.ts";
import { readPacketFile } from "../packet/read.ts";
import { portablePath, ruleCode } from "./code.ts";
import { DESCRIBES_CALLER, isSecretSetting, MASK, masker } from "./mask.ts";
import { referencesIn, secretVariables } from "./references.ts";

/** The cases are digested apart, as they go by. */
export type FixturePins = Omit<Pins, "cases">;

const maskText = masker();
const REFERENCE = /\$\{(\w+)(?::-[^}]*)?\}|\{\{[^}]*\}\}/g;

export async function loadContracts({ legacy, candidate, root }: Fixture): Promise<ContractSources> {
  const load = async (file: string | undefined) => (file ? loadContract(file, root) : undefined);
  const ofCandidate = await load(candidate.contract);
  return {
    legacy: legacy?.contract === candidate.contract ? ofCandidate : await load(legacy?.contract),
    candidate: ofCandidate,
  };
}

/** JSON with sorted keys, so that the order in which a user wrote them does not count. */
export const canonicalJson = (value: unknown): string =>
  JSON.stringify(value, (_, member) =>
    isObject(member)
      ? Object.fromEntries(Object.entries(member).sort(([left], [right]) => (left < right ? -1 : 1)))
      : member,
  );

/** A contract's content, wherever the project's root lies and whatever its first file is called. */
export function contractText({ entry, files }: ContractSource): string {
  const name = (file: string): string => (file === entry ? "" : posix.relative(posix.dirname(entry), file));
  const sorted = Object.keys(files).sort((left, right) => (name(left) < name(right) ? -1 : 1));
  return JSON.stringify(sorted.map((file) => [name(file), files[file]]));
}

/** In an identity, whatever is not known to be harmless. */
const isCredential = (key: string, text: string): boolean =>
  isSecretSetting(key, text) || !(DESCRIBES_CALLER.test(key) || /^(refused|method|path|scope|audience)$/.test(key));

/** A part of the fixture as written. Of a secret, only the names of the variables that fill it remain. */
function withoutSecrets(value: Json, isSecret: (key: string, text: string) => boolean, key = ""): Json {
  if (Array.isArray(value)) return value.map((member) => withoutSecrets(member, isSecret, key));
  if (isObject(value))
    return Object.fromEntries(
      Object.entries(value).map(([name, each]) => [name, withoutSecrets(each, isSecret, name)]),
    );
  const text = typeof value === "string" ? value : stringifyJson(value);
  if (!isSecret(key, text))
    return maskText(
      text.replace(/\$\{(\w+):-([^}]*)\}/g, (whole, name, fallback) =>
        isSecretSetting(name, fallback) ? name : whole,
      ),
    );
  return [MASK, ...[...text.matchAll(REFERENCE)].map(([whole, name]) => name ?? whole)].join(" ");
}

/** What is absent or empty has no digest, so that a later version may add keys and leave old locks valid. */
function digests(parts: Record<string, unknown>): Record<string, string> {
  const texts = Object.entries(parts).map(([name, value]) => [name, canonicalJson(value)] as const);
  const present = texts.filter(([, text]) => text !== undefined && !["[]", "{}"].includes(text));
  return Object.fromEntries(present.map(([name, text]) => [name, sha256(text)]));
}

/** A packet is no part of a candidate's source, so one that stands in for the legacy is pinned here, by its record. */
function recordingOf({ legacy }: Fixture): unknown {
  const packet = legacy?.source.kind === "recorded" ? legacy.source.packet : undefined;
  return packet && existsSync(join(packet, FILES.decision)) ? readPacketFile(packet, FILES.decision) : undefined;
}

/** Variables go into the requests, so what the environment makes of them is pinned too, less secrets. */
function variableEnvironment({ written, environment }: Fixture): Record<string, string | undefined> {
  const secrets = secretVariables(written);
  const read = referencesIn((written as JsonObject).variables ?? {}).filter(
    ({ name }) => !secrets.has(name) && environment[name],
  );
  return Object.fromEntries(read.map(({ name }) => [name, maskText(environment[name] as string)]));
}

export function pinFixture(fixture: Fixture, contracts: ContractSources): FixturePins {
  const written = fixture.written as JsonObject;
  const asWritten = (key: string, isSecret = isSecretSetting): Json | undefined =>
    written[key] ? withoutSecrets(written[key], isSecret) : undefined;
  const { mapping, compare, errors, refusals, exceptions, declarations, clockToleranceMs, policy } = fixture.rules;
  const path = (file: string): string => portablePath(fixture.folder, file);
  return {
    contracts: digests({
      legacy: contracts.legacy && contractText(contracts.legacy),
      candidate: contracts.candidate && contractText(contracts.candidate),
    }),
    rules: digests({
      ...{ mapping, compare, errors, refusals, exceptions, declarations, policy, clockTolerance: clockToleranceMs },
      identities: asWritten("identities", isCredential),
      variables: asWritten("variables"),
      "the environment that fills the variables": variableEnvironment(fixture),
      timeout: fixture.timeoutMs,
      settle: fixture.settleMs,
      stateless: fixture.stateless,
      sweep: fixture.sweep,
      redact: fixture.redact,
      graders: fixture.graderModules.map(path),
      "mapping module": fixture.mappingModule && path(fixture.mappingModule),
      ...Object.fromEntries([...ruleCode(fixture)].map(([file, text]) => [`code in ${file}`, text])),
    }),
    setup: digests({
      revision: written.revision ? fixture.revision : undefined,
      owner: fixture.owner,
      "legacy.recorded": recordingOf(fixture),
      ...Object.fromEntries(["legacy", "control", "candidate"].map((role) => [role, asWritten(role)])),
    }),
  };
}
