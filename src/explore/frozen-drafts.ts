import { parseBody } from "../compare/body/parse.ts";
import { fromPairs } from "../compare/body/repeated.ts";
import type { Encoding, Endpoint } from "../contract/generate/endpoints.ts";
import { isNumeric } from "../contract/generate/example.ts";
import { type Shape, shapeOfValue } from "../contract/generate/shape.ts";
import type { Suite } from "../fixture/suite.ts";
import type { CaseRequest, Step } from "../model/case.ts";
import type { Contract } from "../model/contract.ts";
import { pathOnly } from "../model/evidence.ts";
import { isObject, type Json, type JsonObject } from "../model/json.ts";
import { increment } from "../model/maps.ts";
import { percentDecoded } from "../model/percent.ts";
import { escapeRegExp } from "../model/words.ts";
import type { Draft } from "./draft.ts";

const MOST_OF_AN_OPERATION = 8;
const LONGEST_SETUP = 8;

/** Text from a path, a query or XML gets the type that the contract gives it, so that it can be varied as such. */
function typed(value: Json, shape: Shape | undefined): Json {
  if (Array.isArray(value)) return value.map((item) => typed(item, shape?.items));
  if (isObject(value)) {
    const members = Object.entries(value).map(([key, member]) => {
      const name = shape?.properties.get(key.slice(1))?.xmlAttribute ? key.slice(1) : key;
      return [name, typed(member, shape?.properties.get(name))];
    });
    return Object.fromEntries(members);
  }
  return (!shape || isNumeric(shape)) && String(Number(value)) === value ? Number(value) : value;
}

function bodyOf({ body, form, multipart, text, headers }: CaseRequest): [Encoding, Json, root?: string] | undefined {
  if (body !== undefined) return ["json", body];
  if (form || multipart) return [form ? "form" : "multipart", (form ?? multipart) as JsonObject];
  if (text === undefined) return undefined;
  const type = headers?.["content-type"] ?? "";
  const { kind, value = text } = parseBody({ headers: { "content-type": type }, body: text }) ?? {};
  if (kind === "json") return ["json", value];
  if (!isObject(value)) return ["text", text];
  const [root, content] = Object.entries(value)[0] ?? [];
  if (type.includes("xml") && content !== undefined) return ["xml", content, root];
  return type.includes("form-urlencoded") ? ["form", value] : ["text", text];
}

function draftOf({ as, request }: Step, setup: Step[], forms: Endpoint[]): Draft | undefined {
  const [encoding, body, xmlRoot] = bodyOf(request) ?? [];
  const form = forms.find((each) => each.body?.encoding === encoding) ?? forms[0];
  // Text that the declared encoding cannot read is malformed on purpose, and no start for valid requests.
  if (!form || request.base64 || (encoding === "text" && (form.body?.encoding ?? "text") !== "text")) return undefined;
  const names = [...form.template.matchAll(/\{([^}]+)\}/g)].map(([, name]) => name as string);
  const literals = form.template.split(/\{[^}]+\}/).map(escapeRegExp);
  const found = new RegExp(`^${literals.join("([^/]+)")}$`).exec(pathOnly(request.path));
  if (!found) return undefined;
  const { "content-type": mediaType = form.body?.mediaType, ...header } = request.headers ?? {};
  const parameters = {
    path: Object.fromEntries(names.map((name, index) => [name, percentDecoded(found[index + 1] as string)])),
    query: { ...fromPairs(new URLSearchParams(request.path.slice(pathOnly(request.path).length))), ...request.query },
    header,
  };
  const values = typed(parameters, form.shape) as JsonObject;
  let endpoint = form;
  if (encoding && body !== undefined) {
    const declared = form.shape.properties.get("body");
    const fits = declared && (declared.type === "object") === isObject(body);
    values.body = encoding === "json" ? body : typed(body, fits ? declared : undefined);
    const properties = new Map(form.shape.properties).set("body", fits ? declared : shapeOfValue(values.body));
    const sent = { mediaType: mediaType ?? "application/json", encoding, xmlRoot: xmlRoot ?? "request" };
    endpoint = { ...form, shape: { ...form.shape, properties }, body: sent };
  }
  const plain = setup.map(({ as, request, capture }) => ({ as, request, capture }));
  return { endpoint, as, class: "representative", values, setup: plain };
}

/** The frozen steps as drafts. They are the best evidence of what a valid request looks like. */
export function frozenDrafts(suite: Suite, endpoints: Endpoint[], contract: Contract): Draft[] {
  const drafts: Draft[] = [];
  const counts = new Map<string, number>();
  /** For each variable, the steps that lead to its capture. */
  const leadsTo = new Map<string, Step[]>();
  for (const { case: each } of suite) {
    for (const [index, step] of each.steps.entries()) {
      const needed = new Set(step.uses.flatMap((name) => leadsTo.get(name) ?? []));
      // In a flow, a step may also rest on the writes between its captures and itself.
      const between = each.steps.slice(0, index).filter(({ uses }) => uses.some((name) => step.uses.includes(name)));
      const setup = [
        ...new Set([
          ...needed,
          ...between
            .filter(({ request }) => request.method !== "GET")
            .flatMap((earlier) => [...earlier.uses.flatMap((name) => leadsTo.get(name) ?? []), earlier]),
        ]),
      ];
      for (const name in step.capture) leadsTo.set(name, [...setup, step]);
      const name = contract.match(step.request.method, step.request.path)?.name;
      if (!name || each.class === "timeout" || each.class === "malformed" || setup.length > LONGEST_SETUP) continue;
      if ((counts.get(name) ?? 0) >= MOST_OF_AN_OPERATION) continue;
      const forms = endpoints.filter((endpoint) => endpoint.name === name && endpoint.method === step.request.method);
      const draft = draftOf(step, setup, forms);
      if (!draft) continue;
      increment(counts, name);
      drafts.push(draft);
    }
  }
  return drafts;
}
