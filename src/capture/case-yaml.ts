import { isObject, isScalar, type Json, type JsonObject, type Scalar } from "../model/json.ts";
import { remembered } from "./remembered.ts";
import { toYaml } from "./yaml.ts";

/** A path or an id, which no version of YAML reads as anything but text. */
const PLAIN = /^(?:\/|[a-z]{2,}-)[\w/.=&?%-]*$/;
/** Marks what takes more than a line, and so depends on its indentation. */
const UNFIT = "\0";

const oneLine = (yaml: string, form: RegExp): string => form.exec(yaml)?.[1] ?? UNFIT;
const keyText = remembered((key) => oneLine(toYaml({ a: { [key]: 0 } }), /^a:\n {2}(.*): 0\n$/));
const valueText = (value: Scalar): string => oneLine(toYaml({ a: { a: value } }), /^a:\n {2}a: (.*)\n$/);
const stringText = remembered(valueText);

function scalarText(value: Scalar): string {
  if (typeof value === "string") return PLAIN.test(value) ? value : stringText(value);
  return Number.isSafeInteger(value) && value !== 0 ? String(value) : valueText(value);
}

/** Its first line has no indentation, since it may follow a dash. */
function block(value: Json, indent: string): string {
  if (isScalar(value)) return scalarText(value);
  const deeper = `${indent}  `;
  if (!isObject(value)) return value.map((member) => `- ${block(member, deeper)}`).join(`\n${indent}`) || "[]";
  let text = "";
  for (const key of Object.keys(value)) {
    const member = value[key];
    if (member === undefined) continue;
    const inner = block(member, deeper);
    const gap = isScalar(member) || inner === "[]" || inner === "{}" ? " " : `\n${deeper}`;
    text += `${text && `\n${indent}`}${keyText(key)}:${gap}${inner}`;
  }
  return text || "{}";
}

/** The same text as `toYaml([written])`, several times sooner: the library spells each key and value only once. */
export function caseYaml(written: JsonObject): string {
  const text = `- ${block(written, "  ")}\n`;
  return text.includes(UNFIT) ? toYaml([written]) : text;
}
