import type { JsonObject } from "../../../model/json.ts";
import { tryParsePlace } from "../../../model/place.ts";
import { objectOf, textOf } from "../loose.ts";
import { enabled } from "./variables.ts";

export const scriptsOf = (item: JsonObject): { listen: string; source: string }[] =>
  enabled(item.event)
    .map(({ listen, script }) => ({
      listen: textOf(listen),
      source: [objectOf(script).exec ?? script].flat().map(textOf).join("\n").trim(),
    }))
    .filter(({ source }) => source !== "");

const STATEMENT =
  /\b(?:var|let|const)\s+(\w+)\s*=\s*([^;\n]+)|\b(?:pm\.(?:environment|globals|collectionVariables|variables)\.set|postman\.set(?:Environment|Global)Variable)\(\s*["']([A-Za-z_][\w.-]*)["']\s*,\s*([^;\n]+)\)/g;
const BODY = /^(?:pm\.response\.json\(\)|JSON\.parse\((?:responseBody|pm\.response\.text\(\))\))/;
const HEADER = /^(?:pm\.response\.headers\.get|postman\.getResponseHeader)\(["']([\w-]+)["']\)$/;

/** The variables that a test script plainly copies from the answer. The script is read as text, never run. */
export function capturesIn(source: string): Record<string, string> {
  const aliases = new Map<string, string | undefined>();
  const placeOf = (written: string): string | undefined => {
    const expression = written
      .replace(/\|\|.*|\s\/\/.*/, "")
      .replaceAll("?.", ".")
      .trim();
    const header = HEADER.exec(expression)?.[1];
    if (header) return `header.${header.toLowerCase()}`;
    const start = BODY.exec(expression)?.[0] ?? /^\w*/.exec(expression)?.[0] ?? "";
    const [root, rest] = [BODY.test(start) ? "$" : aliases.get(start), expression.slice(start.length)];
    const isPlain = /^(\.(?!length$)\w+|\[\d+\]|\[(["'])[\w -]+\2\])*$/.test(rest);
    return root && isPlain && tryParsePlace(root + rest) ? root + rest : undefined;
  };
  const captures = new Map<string, string>();
  const code = source.replace(/^\s*\/\/.*|\/\*[\s\S]*?\*\//gm, "");
  for (const [, alias, aliased = "", name = "", value = ""] of code.matchAll(STATEMENT)) {
    const place = placeOf(alias ? aliased : value);
    if (alias) aliases.set(alias, place);
    else if (place) captures.set(name, place);
  }
  return Object.fromEntries(captures);
}
