import { Comparer, placeOf } from "../../src/compare/comparer.ts";

export const NOW = Date.parse("2030-05-05T12:00:07.250Z");

export const rulesWith = (more = {}) => ({
  identities: [],
  mapping: [],
  compare: [],
  errors: { equivalence: "status", fields: [] },
  refusals: [],
  exceptions: [],
  declarations: [],
  clockToleranceMs: 5000,
  policy: {},
  ...more,
});

/** Text is the body as it is; anything else is sent as JSON. */
export const answer = (body, type = "application/json", more = {}) => ({
  status: 200,
  at: NOW,
  ms: 1,
  body: typeof body === "string" ? body : JSON.stringify(body),
  ...more,
  headers: { "content-type": type, ...more.headers },
});

/** A function that compares one exchange after another, and gives the places that really differ. */
export function comparing(rules) {
  const comparer = new Comparer(rulesWith(rules), NOW - 1000);
  return (legacy, candidate, samples, request = {}) => {
    const exchange = {
      step: 0,
      caller: "anonymous",
      operation: "GET /x",
      request: { method: "GET", path: "/x", headers: {}, ...request },
      legacy,
      candidate,
      samples,
    };
    return comparer.explain(comparer.open(exchange), { case: "x", pass: 0 }, 1).differences.map(placeOf);
  };
}

export const places = (...answers) => comparing()(...answers);
