import { sha256 } from "../../../model/hash.ts";
import type { Json, JsonObject } from "../../../model/json.ts";
import { isSecretName } from "../../../redact/patterns.ts";
import { type Remarks, reference } from "../../exchange.ts";
import { objectsOf, textOf } from "../loose.ts";

const DEEPEST_NESTING = 8;
const LONGEST_VALUE = 1 << 24;

export const enabled = (list: Json | undefined): JsonObject[] =>
  objectsOf(list).filter((each) => each.disabled !== true && each.enabled !== false);

/** Of two with one name, the later counts. An empty value is one that the exporter withheld. */
export function variablesOf(list: Json | undefined, remarks: Remarks): [string, string][] {
  return enabled(list).flatMap(({ key, id, value, type }): [string, string][] => {
    const [name, text] = [textOf(key ?? id), textOf(value)];
    const isSecret = type === "secret" || isSecretName(name);
    if (isSecret && !text.includes("{{")) remarks.secret(name, text);
    return isSecret && text === "" ? [] : [[name, text]];
  });
}

/** Fills `{{name}}`. What has no value here, or is captured by an earlier request, stays a variable. */
export function filler(lookUp: (name: string) => string | undefined, where: string, remarks: Remarks) {
  let [drawn, size] = [0, 0];
  const fill = (text: string, depth: number): string =>
    text.replace(/\{\{([^{}\n"]+)\}\}/g, (_, written: string) => {
      const name = written.trim();
      const fixed = fixedValue(name, sha256(`${where} ${drawn++}`));
      if (fixed) remarks.note(where, `{{${name}}} has one fixed value, as both sides must get the same request`);
      const value = fixed ?? (depth < DEEPEST_NESTING && size < LONGEST_VALUE ? lookUp(name) : undefined);
      size += value?.length ?? 0;
      return value === undefined ? reference(name.replace(/^\$/, "")) : fill(value, depth + 1);
    });
  return (value: Json | undefined): string => fill(textOf(value), 0);
}

export type Fill = ReturnType<typeof filler>;

function fixedValue(name: string, digest: string): string | undefined {
  if (name === "$guid" || name === "$randomUUID")
    return digest.replace(/^(.{8})(.{4})(.{3})(.{3})(.{12}).*/, "$1-$2-4$3-8$4-$5");
  if (name === "$randomInt") return String(Number.parseInt(digest.slice(0, 6), 16) % 1001);
  if (name === "$timestamp") return "1700000000";
  return name === "$isoTimestamp" ? "2023-11-14T22:13:20.000Z" : undefined;
}
