import { View } from "../../src/compare/view.ts";
import type { GradedCase, GradedExchange, GradingRun } from "../../src/grading/grader.ts";
import { isDeclaredRefusal, isSignInPath, leadsToSignIn, type Standing } from "../../src/grading/knowledge/access.ts";
import { statusValue, whatItDid } from "../../src/grading/wording.ts";
import { ANONYMOUS, headerText, redirected, succeeded } from "../../src/model/evidence.ts";
import { placeholdersIn } from "../../src/model/placeholder.ts";
import type { Seen } from "./rules.ts";

const denies = (status: number | undefined): boolean => status === 401 || status === 403;

export function legacyStanding({ comparison }: GradedExchange, { trial }: GradedCase, run: GradingRun): Standing {
  const { legacy, exchange } = comparison;
  if (legacy) return run.knowledge.access.standing(legacy, trial.case, exchange);
  const status = exchange.expect?.status ?? 0;
  return denies(status) ? "refused" : succeeded({ status }) ? "served" : "other";
}

/** By the status that really came, so that no mapping can turn an answer into a refusal. */
export function candidateStanding({ comparison }: GradedExchange, { trial }: GradedCase, run: GradingRun): Standing {
  const { raw, candidate, exchange } = comparison;
  if (candidate.status === raw.status && isDeclaredRefusal(candidate, run.rules.refusals)) return "refused";
  const location = run.knowledge.comparer.mapping.toLegacyUrls(headerText(raw.headers, "location") ?? "");
  const view = redirected(raw) ? new View({ ...raw.answer, headers: { ...raw.headers, location } }) : raw;
  return run.knowledge.access.standing(view, trial.case, exchange);
}

const movesLocation = ({ differences, absorbed }: GradedExchange): boolean =>
  [...differences, ...absorbed.flatMap((each) => ("rule" in each ? each.difference : []))].some(
    ({ path }) => path[1] === "location",
  );

/** Two redirects that differ by no more than a fresh id say the same. */
function redirectsAlike(exchange: GradedExchange): boolean {
  const { legacy, raw } = exchange.comparison;
  return legacy !== undefined && redirected(legacy) && redirected(raw) && !movesLocation(exchange);
}

/** A sign-in form answers a wrong password with a page or a redirect, so only the session tells who got in. */
function signsInUninvited(exchange: GradedExchange, legacy: View): boolean {
  const { raw, isWrite, exchange: evidence } = exchange.comparison;
  const givesSession = ({ headers }: View): boolean =>
    placeholdersIn(String(headers["set-cookie"])).some(({ kind }) => kind === "session");
  if (!isWrite || evidence.caller !== ANONYMOUS || !isSignInPath(evidence.request.path) || legacy.failure) return false;
  const endsOtherwise = legacy.status !== raw.status || movesLocation(exchange);
  return (
    endsOtherwise &&
    legacy.status < 400 &&
    raw.status < 400 &&
    !leadsToSignIn(raw.answer) &&
    givesSession(raw) &&
    !givesSession(legacy)
  );
}

export function accessChanges(exchange: GradedExchange, graded: GradedCase, run: GradingRun): Seen[] {
  const { legacy, raw, flipped, exchange: evidence } = exchange.comparison;
  const [before, now] = [legacyStanding(exchange, graded, run), candidateStanding(exchange, graded, run)];
  const status = legacy ? statusValue(legacy) : (evidence.expect?.status ?? null);
  const seen = { exchange, at: "status", legacy: status, candidate: statusValue(raw) };
  const oracle = legacy ? "the legacy" : "the case expects that it";

  if (legacy?.failure === "unsent")
    return [{ ...seen, rule: "boundary-unknown", message: `the legacy ${whatItDid(legacy)}` }];
  if (flipped && !flipped.failure) {
    const again = run.knowledge.access.standing(new View(flipped), graded.trial.case, evidence);
    const flipsAccess = again !== before && again !== "other" && before !== "other";
    if (flipsAccess)
      return [{ ...seen, rule: "boundary-unknown", message: "the legacy both serves and refuses this caller" }];
  }
  if (legacy && signsInUninvited(exchange, legacy)) {
    const message = `the legacy ${whatItDid(legacy)} and gave no session, the candidate ${whatItDid(raw)} and signs this caller in`;
    return [{ ...seen, rule: "access-opened", message }];
  }
  if (before === "refused" && now === "served" && !redirectsAlike(exchange)) {
    // Once the sides' states differ, a 404 on one of them may be the plain truth.
    if (graded.trial.diverged && legacy?.status === 404) return [];
    const refusal =
      legacy && redirected(legacy)
        ? `a redirect (${status})`
        : legacy && succeeded(legacy)
          ? `an error body (${status})`
          : status;
    return [
      { ...seen, rule: "access-opened", message: `${oracle} refused with ${refusal}, the candidate ${whatItDid(raw)}` },
    ];
  }
  if (before === "served" && denies(raw.status)) {
    return [
      {
        ...seen,
        rule: "access-closed",
        message: `${oracle} answered ${status}, the candidate refuses with ${raw.status}`,
      },
    ];
  }
  if (before === "refused" && raw.failure) {
    return [
      {
        ...seen,
        rule: "boundary-unknown",
        message: `${oracle} refused with ${status}, the candidate ${whatItDid(raw)}`,
      },
    ];
  }
  return [];
}
