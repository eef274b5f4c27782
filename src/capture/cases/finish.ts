import { looksRandom } from "../../compare/noise/ids.ts";
import { VARIABLE } from "../../model/case.ts";
import type { Answer } from "../../model/evidence.ts";
import { type Json, type JsonObject, mapScalars, parseJsonAsWritten, stringifyJson } from "../../model/json.ts";
import { hasReference, REFERENCE } from "../exchange.ts";
import type { Collector, Draft } from "./collector.ts";
import { snakeCase } from "./secrets.ts";

export interface FinishedCase {
  /** As the case file holds it. */
  written: JsonObject & { id: string; as?: string; request: JsonObject };
  answer: Answer | undefined;
}

const LONGEST_ID = 60;
/** What a case file would take for a variable, or for the environment. */
const LOOKS_FILLED = new RegExp(String.raw`${VARIABLE.source}|\$\{[A-Z_]`);
/** In a request that has variables too, these stand for text that would be misread. */
export const ESCAPES: Record<string, string> = { open_braces: "{{", dollar_sign: "$" };

/** Every shell sets these, so a collection's `{{user}}` would silently get the wrong value from one. */
const SET_BY_THE_SYSTEM = /^(USER(NAME)?|PATH|HOME|LANG(UAGE)?|HOST(NAME)?|NAME|PWD|SHELL|TERM|UID|MAIL|EDITOR|\d.*|)$/;

export function environmentName(variable: string): string {
  if (/^[A-Z_][A-Z\d_]*$/.test(variable)) return variable;
  const name = snakeCase(variable).toUpperCase();
  return SET_BY_THE_SYSTEM.test(name) ? `API_${name}` : name;
}

/** The cases so far, in the source's order. `needed` gets the variables that no capture fills. */
export function* finishedCases({ drafts, secrets }: Collector, needed: Set<string>): Generator<FinishedCase> {
  const ids = new Map<string, number>();
  const captured = new Set<string>();
  const clean = (text: string): string => secrets.withoutKnown(text);
  const label = (text: string): string => clean(secrets.inText(text)).replace(REFERENCE, "$1");
  for (const draft of drafts.toSorted((left, right) => left.order - right.order)) {
    const { method, base64, ...rest } = draft.request;
    const hidden: JsonObject = { ...(mapTexts(rest as JsonObject, clean) as JsonObject), ...(base64 && { base64 }) };
    const request = withVariables(hidden, (name) => captured.has(name) || needed.add(name));
    for (const name in draft.capture) captured.add(name);

    const wanted = idOf(draft.name ? label(draft.name) : "", method, String(hidden.path));
    let id = wanted;
    while (ids.has(id)) {
      ids.set(wanted, (ids.get(wanted) ?? 1) + 1);
      id = `${wanted}-${ids.get(wanted)}`;
    }
    ids.set(id, 1);
    const tags = draft.tags?.map((tag) => slug(label(tag))).filter(Boolean) ?? [];
    yield { written: assemble(id, tags, draft, { method, ...request }), answer: draft.answer };
  }
}

const assemble = (
  id: string,
  tags: string[],
  { as, capture }: Draft,
  request: JsonObject,
): FinishedCase["written"] => ({
  id,
  ...(as && { as }),
  ...(tags.length > 0 && { tags }),
  request,
  ...(Object.keys(capture).length > 0 && { capture: { ...capture } }),
});

const mapTexts = (value: Json, change: (text: string) => string): Json =>
  mapScalars(value, (scalar) => (typeof scalar === "string" ? change(scalar) : scalar));

function withVariables(request: JsonObject, use: (name: string) => void): JsonObject {
  const text = stringifyJson(request);
  if (!hasReference(text)) return LOOKS_FILLED.test(text) ? { ...request, literal: true } : request;
  const escaped = text
    .replace(new RegExp(String.raw`\{\{(?=${VARIABLE.source.slice(4)})`, "g"), "\ufdd0open_braces\ufdd1")
    .replace(/\$(?=\{[A-Z_])/g, "\ufdd0dollar_sign\ufdd1");
  const filled = escaped.replace(REFERENCE, (_, name) => {
    use(name);
    return `{{${name}}}`;
  });
  return parseJsonAsWritten(filled) as JsonObject;
}

const slug = (text: string): string =>
  text
    .normalize()
    .toLowerCase()
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, "-")
    .slice(0, LONGEST_ID)
    .replace(/^-|-$|[\ud800-\udbff]$/g, "");

/** From the name if there is one, and else from the request, less what would be new in the next recording. */
function idOf(name: string, method: string, path: string): string {
  const words = path
    .replace(REFERENCE, (_, variable: string) => variable.replace(/_\d+$|^v\d+_/, ""))
    .split(/[/?&=]/)
    .filter((word) => !looksRandom(word) && !/^\d{9,}$/.test(word));
  return (
    slug(name) ||
    slug(
      `${method} ${
        words
          .join(" ")
          .replace(/%[\dA-F]{2}/gi, " ")
          .trim() || "root"
      }`,
    )
  );
}
