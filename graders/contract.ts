import type { Comparison } from "../src/compare/comparison.ts";
import { generalPlace } from "../src/compare/noise/ids.ts";
import { select } from "../src/compare/tree.ts";
import type { View } from "../src/compare/view.ts";
import { defineGrader, type GradedExchange, type GradingRun, type Observation } from "../src/grading/grader.ts";
import type { Contract, Violation } from "../src/model/contract.ts";
import { pathOnly, type SentRequest } from "../src/model/evidence.ts";
import { ANY_MEMBER, formatPlace, type Path, placeMatches } from "../src/model/place.ts";

const rules = {
  "undeclared-operation": { level: "fail", summary: "The candidate's contract does not have the operation." },
  "undeclared-status": { level: "fail", summary: "The status is not declared for the operation." },
  "undeclared-media-type": { level: "fail", summary: "The media type is not declared for the status." },
  "missing-header": { level: "fail", summary: "A required header is absent." },
  "invalid-header": { level: "fail", summary: "A header does not fit its schema." },
  "missing-body": { level: "fail", summary: "A declared body is absent." },
  "malformed-body": { level: "fail", summary: "The body does not parse as its media type." },
  "schema-violation": { level: "fail", summary: "The body does not fit its schema." },
  "write-only-shown": { level: "fail", summary: "The body shows a `writeOnly` property." },
  "contract-at-fault": {
    level: "note",
    summary: "The legacy breaks its contract in the same way, so the contract is wrong.",
  },
} as const;
type Seen = Observation<keyof typeof rules>;

/** Is the candidate's answer inside its declared statuses, media types, headers and schemas? */
export const contract = defineGrader({
  name: "contract",
  version: 1,
  rules,
  grade({ trial, exchanges }, run) {
    const declared = run.contracts.candidate;
    if (!declared || trial.diverged) return "skip";
    const checked = exchanges
      .filter(({ comparison: { exchange, raw } }) => !exchange.respelled && !exchange.observes && !raw.failure)
      .map((exchange) => check(exchange, declared, run))
      .filter((seen) => seen !== undefined);
    return checked.length === 0 ? "skip" : checked.flat();
  },
});

const violationsOf = (declared: Contract, { method, path }: SentRequest, view: View): Violation[] =>
  view.answer.violations ?? declared.check(method, path, view.forContract);

/** Undefined for a request that no contract speaks of, such as a case for an unknown route. */
function check(exchange: GradedExchange, declared: Contract, run: GradingRun): Seen[] | undefined {
  const { comparison } = exchange;
  const { request, candidateRequest = request } = comparison.exchange;
  const violations = violationsOf(declared, candidateRequest, comparison.raw);
  if (violations.length === 0) return [];
  const shared = new Set(legacyViolations(comparison, declared, run));
  if (violations[0]?.rule === "undeclared-operation") {
    const moved = pathOnly(candidateRequest.path) !== pathOnly(request.path);
    if (run.contracts.legacy ? !run.contracts.legacy.match(request.method, request.path) : !moved) return undefined;
  }
  return violations.map((violation): Seen => {
    const at = formatPlace(violation.path);
    const candidate =
      violation.path[0] === "status" ? comparison.raw.status : select(comparison.raw.tree, violation.path)[0]?.value;
    const seen = { exchange, at, legacy: violation.message, candidate, fresh: typeof candidate === "object" };
    const message = `${at}: ${violation.message}`;
    if (!shared.has(signature(violation, violation.path, comparison.raw)))
      return { ...seen, rule: violation.rule, message };
    return { ...seen, rule: "contract-at-fault", message: `${message}, and the legacy does not fit there either` };
  });
}

const signature = ({ rule, keyword }: Violation, path: Path, view: View): string =>
  `${rule} ${keyword} ${generalPlace(path)} ${view.status} ${rule === "undeclared-media-type" ? view.mediaType : ""}`;

/** In the candidate's terms. A legacy with no contract of its own is held to the candidate's. */
function legacyViolations({ legacy, exchange, moves }: Comparison, declared: Contract, run: GradingRun): string[] {
  if (!legacy || legacy.failure) return [];
  const { request, candidateRequest = request } = exchange;
  if (!run.contracts.legacy) {
    const moved = legacy.moved(moves);
    const violations =
      moves.length > 0
        ? declared.check(candidateRequest.method, candidateRequest.path, moved.forContract)
        : violationsOf(declared, candidateRequest, legacy);
    return violations.map((violation) => signature(violation, violation.path, legacy));
  }
  const inCandidateTerms = (path: Path): Path => {
    const [from, to] = moves.find(([place]) => placeMatches(place, path, true)) ?? [[], []];
    return [
      ...to.map((segment) => (segment === ANY_MEMBER ? 0 : (segment as string | number))),
      ...path.slice(from.length),
    ];
  };
  return violationsOf(run.contracts.legacy, request, legacy).map((violation) =>
    signature(violation, inCandidateTerms(violation.path), legacy),
  );
}
