import { type Difference, missingFrom } from "../compare/diff.ts";
import { meaningfulHeaders } from "../compare/headers.ts";
import type { View } from "../compare/view.ts";
import { type Expected, headerText } from "../model/evidence.ts";
import { own, parseJson } from "../model/json.ts";
import { statusValue } from "./wording.ts";

/** Where an answer falls short of a step's `expect`. The left side of each difference is what was expected. */
export function unmetExpectations(expect: Expected | undefined, view: View): Difference[] {
  if (!expect) return [];
  if (view.failure || (expect.status !== undefined && expect.status !== view.status)) {
    return [{ kind: "changed", path: ["status"], left: expect.status ?? "an answer", right: statusValue(view) }];
  }
  const wanted = expect.headers ?? {};
  const headers = Object.entries(wanted).flatMap(([name, value]) => {
    const meaning = own(meaningfulHeaders(wanted, true), name);
    const sameMeaning =
      meaning !== "(present)" && meaning !== undefined && meaning === own(meaningfulHeaders(view.headers, true), name);
    return sameMeaning ? [] : missingFrom(value, headerText(view.headers, name), ["header", name]);
  });
  if (expect.body === undefined) return headers;
  const body = parseJson(expect.body);
  return [...headers, ...(body === view.answer.body ? [] : missingFrom(body, view.body, ["body"]))];
}
