import { type Json, parseJson } from "../model/json.ts";

const NUMBER = /^[+-]?\d+(\.\d+)?(e[+-]?\d+)?$/i;

/** What a text can stand for under a schema of these types. It is the text itself when nothing else fits. */
export function readingsOf(text: string, types: ReadonlySet<string>): Json[] {
  const readings: Json[] = [];
  const trimmed = text.trim();
  if ((types.has("integer") || types.has("number")) && NUMBER.test(trimmed)) {
    readings.push(parseJson(trimmed.replace(/^\+?(-?)0*(?=\d)/, "$1")));
  }
  if (types.has("boolean") && (trimmed === "true" || trimmed === "false")) readings.push(trimmed === "true");
  if (readings.length === 0 || types.has("string")) readings.push(text);
  return readings;
}

/** JSON if the text is JSON, and otherwise the text. */
export function jsonOrText(text: string): Json {
  try {
    return parseJson(text);
  } catch {
    return text;
  }
}

/** No faults if one of the options has none; otherwise those of the first. */
export function faultsUnlessAnyFits<Option, Fault>(options: Option[], faultsOf: (option: Option) => Fault[]): Fault[] {
  let first: Fault[] | undefined;
  for (const option of options) {
    const faults = faultsOf(option);
    if (faults.length === 0) return faults;
    first ??= faults;
  }
  return first ?? [];
}
