import { fromPairs } from "../../../compare/body/repeated.ts";
import { queryOf } from "../../../compare/mapping/mapping.ts";
import type { CaseRequest } from "../../../model/case.ts";
import type { Json, JsonObject } from "../../../model/json.ts";
import { structured } from "../../../replay/map-request.ts";

/** A request's named values, however the case wrote them. */
export interface Parts {
  query: JsonObject;
  header: JsonObject;
  body: Json | undefined;
  encoding: "json" | "form";
}

export function partsOf(given: CaseRequest): Parts {
  const { path, query, headers, body, form, multipart } = structured(given);
  // A part of a multipart body is described by keys of Cutover's own.
  const files = multipart && Object.fromEntries(Object.keys(multipart).map((name) => [name, ""]));
  return {
    query: { ...fromPairs(new URLSearchParams(queryOf(path))), ...query },
    header: { ...headers },
    body: form ?? files ?? body,
    encoding: form || multipart ? "form" : "json",
  };
}
