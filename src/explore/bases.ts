import { isIdName } from "../compare/noise/ids.ts";
import { leaves } from "../compare/tree.ts";
import { View } from "../compare/view.ts";
import type { Endpoint } from "../contract/generate/endpoints.ts";
import { type Field, fieldsOf, valueAt } from "../contract/generate/fields.ts";
import { isWrite } from "../model/case.ts";
import { isScalar, type Json, type Scalar } from "../model/json.ts";
import { fieldName, formatBodyPath } from "../model/place.ts";
import type { Draft } from "./draft.ts";
import type { Played } from "./runner.ts";

/** Of an operation's served requests, the one to vary for each form of its body. */
export function basesOf(served: Played[]): Played[] {
  const makesItsOwn = ({ draft }: Played): number =>
    Number(isWrite(draft.endpoint) === draft.setup.some(({ request }) => isWrite(request)));
  const formOf = ({ draft: { endpoint } }: Played): string =>
    `${endpoint.body?.encoding} ${[...(endpoint.shape.properties.get("body")?.properties.keys() ?? [])]}`;
  const ranked = served.toSorted((left, right) => makesItsOwn(right) - makesItsOwn(left));
  return ranked.filter((each, index) => ranked.findIndex((other) => formOf(other) === formOf(each)) === index);
}

/** The draft of a write, with the read that shows what it stored, if the contract has one. */
export function withReadBack({ draft, exchange }: Played, endpoints: Endpoint[]): Draft {
  const { template } = draft.endpoint;
  if (!isWrite(draft.endpoint) || !exchange?.legacy) return draft;
  const reads = endpoints.filter(({ method }) => method === "GET").map((read) => read.template);
  if (template.endsWith("}")) return reads.includes(template) ? { ...draft, readBack: {} } : draft;
  const parameter = reads
    .map((read) => read.startsWith(template) && /^\/\{([^}]+)\}$/.exec(read.slice(template.length))?.[1])
    .find(Boolean);
  const ids = leaves(new View(exchange.legacy).body, []).map(({ path }) => path);
  const id =
    ids.find((path) => fieldName(path) === parameter) ??
    ids.find((path) => /^@?id$/.test(fieldName(path))) ??
    ids.find((path) => isIdName(fieldName(path)));
  if (!parameter || !id) return draft;
  return { ...draft, readBack: { capture: { created: formatBodyPath(id) }, path: "/{{created}}" } };
}

const MOST_BORROWED = 5;

/** The field with the values that these drafts give it as further examples. Prose is left out: it selects no rule. */
export function withExamples(field: Field, drafts: Draft[]): Field {
  const used = drafts
    .map(({ values }) => valueAt(values, field.path))
    .filter((value): value is Scalar => value !== undefined && isScalar(value) && !/\s|\{\{/.test(String(value)));
  const examples = [...new Set([...field.shape.examples, ...[...new Set(used)].slice(0, MOST_BORROWED)])];
  return { ...field, shape: { ...field.shape, examples } };
}

/** The fields of a base, with what the other served requests to its operation add: values, and undeclared fields. */
export function fieldsAmong(base: Draft, served: Draft[]): Field[] {
  const alike = served.filter(({ endpoint }) => endpoint.body?.encoding === base.endpoint.body?.encoding);
  const fields = [...alike, base].flatMap(({ values }) => fieldsOf(base.endpoint.shape, values));
  return [...new Map(fields.map((field) => [JSON.stringify(field.path), field])).values()].map((field) =>
    withExamples(field, alike),
  );
}

const DAY_MS = 86_400_000;

/** Another value like this one, for a field that may not repeat: a name, an address, a time slot. */
export function anotherLike(value: Json | undefined, count: number): Json | undefined {
  if (typeof value !== "string" || value.includes("{{")) return undefined;
  const day = /^\d{4}-\d\d-\d\d/.exec(value)?.[0];
  // Whole weeks, in case the weekday matters.
  if (day && !Number.isNaN(Date.parse(day)))
    return new Date(Date.parse(day) + count * 7 * DAY_MS).toISOString().slice(0, 10) + value.slice(10);
  if (value.includes("@")) return value.replace("@", `${count}@`);
  const digits = /\d{3,}$/.exec(value)?.[0];
  if (digits)
    return value.slice(0, -digits.length) + String(BigInt(digits) + BigInt(count)).padStart(digits.length, "0");
  const letters = [...count.toString(26)].map((digit) => String.fromCharCode(97 + Number.parseInt(digit, 26))).join("");
  return value + (value === value.toUpperCase() ? letters.toUpperCase() : letters);
}
