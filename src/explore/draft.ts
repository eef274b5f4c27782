import type { Endpoint } from "../contract/generate/endpoints.ts";
import { withValue } from "../contract/generate/fields.ts";
import { requestFor } from "../contract/generate/request.ts";
import { type CaseClass, type CaseRequest, isWrite, type Step, VARIABLE } from "../model/case.ts";
import { type Json, type JsonObject, mapScalars } from "../model/json.ts";
import type { Path } from "../model/place.ts";

export type PlainStep = Pick<Step, "as" | "request" | "capture">;

/** A generated case that can still be varied and shrunk. */
export interface Draft {
  endpoint: Endpoint;
  as: string | undefined;
  class: CaseClass;
  /** In the endpoint's shape. A text may be a `{{name}}` that the setup captures. */
  values: JsonObject;
  /** The steps that make or find what the request names. */
  setup: PlainStep[];
  /** A read that shows what the request stored, and what to capture for it. */
  readBack?: { capture?: Record<string, string>; path?: string };
}

export const varied = (draft: Draft, path: Path, value: Json | undefined, kind = draft.class): Draft => ({
  ...draft,
  class: kind,
  values: withValue(draft.values, draft.endpoint.shape, path, value),
});

/** The draft's own step is the one after its setup. `variables` are the fixture's. */
export function stepsOf({ endpoint, as, values, setup, readBack }: Draft, variables: JsonObject): PlainStep[] {
  const isKnown = (name: string): boolean =>
    Object.hasOwn(variables, name) || setup.some(({ capture }) => Object.hasOwn(capture ?? {}, name));
  // Braces in a contract's example, or drawn by chance, are text.
  const defused = mapScalars(values, (scalar) =>
    typeof scalar === "string"
      ? scalar.replace(VARIABLE, (whole, name) => (isKnown(name) ? whole : `{${name}}`))
      : scalar,
  );
  const request = requestFor(endpoint, defused as JsonObject);
  const read: CaseRequest = { method: "GET", path: readBack?.path ? request.path + readBack.path : request.path };
  return [...setup, { as, request, capture: readBack?.capture }, ...(readBack ? [{ as, request: read }] : [])];
}

/** A case as a file holds it. */
export function writtenCase(id: string, kind: CaseClass, steps: readonly PlainStep[]): JsonObject {
  const written = steps.map(({ as, request, capture }) => ({
    ...(as !== undefined && { as }),
    request: Object.fromEntries(Object.entries(request).filter(([, value]) => value !== undefined)) as JsonObject,
    ...(capture && { capture }),
  }));
  return { id, class: kind, ...(written.length === 1 ? written[0] : { steps: written }) };
}

export const slugOf = (text: string): string =>
  text
    .toLowerCase()
    .replace(/[^a-z\d]+/g, "-")
    .slice(0, 60)
    .replace(/^-|-$/g, "");

/** The stem, or the first free number after it. It is added to `taken`. */
export function unusedId(stem: string, taken: Set<string>): string {
  let id = stem;
  for (let count = 2; taken.has(id); count++) id = `${stem}-${count}`;
  taken.add(id);
  return id;
}

export const ENDS_SESSION = /log.?out|sign.?out|revoke/i;

/** Reads come first, while the state is as it started, and what destroys comes last. */
export const harmOf = ({ method, template }: Endpoint): number =>
  ENDS_SESSION.test(template) ? 4 : method === "DELETE" ? 3 : !isWrite({ method }) ? 0 : template.includes("{") ? 2 : 1;
