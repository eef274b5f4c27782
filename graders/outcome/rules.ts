import type { Observation } from "../../src/grading/grader.ts";

export const rules = {
  "status-changed": { level: "fail", summary: "The status differs, or only one side answered." },
  "value-changed": { level: "fail", summary: "A value differs." },
  "type-changed": { level: "fail", summary: "A value has another type." },
  "field-added": { level: "fail", summary: "The candidate has a field that the legacy lacks." },
  "field-removed": { level: "fail", summary: "The candidate lacks a field that the legacy has." },
  "member-added": { level: "fail", summary: "A list has a member more." },
  "member-removed": { level: "fail", summary: "A list lacks a member." },
  "order-changed": { level: "fail", summary: "A list has the same members in another order." },
  "body-changed": { level: "fail", summary: "The body is of another kind, or does not parse." },
  "media-type-changed": { level: "fail", summary: "The media type differs." },
  "header-changed": { level: "fail", summary: "A header that carries meaning differs." },
  "header-changed-everywhere": { level: "fail", ofRun: true, summary: "A header differs on nearly every answer." },
  "cookie-changed": { level: "fail", summary: "A cookie or one of its attributes differs." },
  "noise-broken": { level: "fail", summary: "A value that may vary breaks what must still hold of it." },
  "expectation-unmet": { level: "fail", summary: "A side does not meet the step's `expect`." },
  "capture-missing": { level: "fail", summary: "A capture finds a value on the legacy and none on the candidate." },
  "no-answer": { level: "inconclusive", summary: "Neither side answered, outside the class `timeout`." },
  "not-sent": {
    level: "inconclusive",
    summary: "The request could not be built, as when a login or a capture failed.",
  },
  "legacy-unstable": { level: "inconclusive", summary: "The legacy gives different statuses to the same request." },
  "no-oracle": { level: "inconclusive", summary: "There is no legacy, and the case expects nothing." },
  "secret-not-comparable": { level: "inconclusive", summary: "A recorded secret was redacted with another key." },
} as const;
export type Rule = keyof typeof rules;
export type Seen = Observation<Rule>;
