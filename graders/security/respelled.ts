import { maskVolatile } from "../../src/compare/noise/ids.ts";
import { leaves } from "../../src/compare/tree.ts";
import { View } from "../../src/compare/view.ts";
import type { GradedCase, GradedExchange, GradingRun } from "../../src/grading/grader.ts";
import { isDeclaredRefusal } from "../../src/grading/knowledge/access.ts";
import { statusValue, whatItDid } from "../../src/grading/wording.ts";
import { type Answer, succeeded } from "../../src/model/evidence.ts";
import type { Seen } from "./rules.ts";

/** The share of the first answer's values that the second has too. Paths are left out, as a catch-all may echo them. */
function overlap(reference: View, other: View): number {
  const values = (view: View): Set<string> =>
    new Set(leaves(view.body, []).map(({ value }) => maskVolatile(String(value)).replace(/\/\S*/g, "/")));
  const [wanted, offered] = [values(reference), values(other)];
  if (wanted.size === 0) return offered.size === 0 ? 1 : 0;
  return [...wanted].filter((value) => offered.has(value)).length / wanted.size;
}

export function bypassedGuards(exchange: GradedExchange, _: GradedCase, run: GradingRun): Seen[] {
  const { legacy, raw, candidate, exchange: evidence } = exchange.comparison;
  const { how, protectedAnswer, catchAll } = evidence.respelled ?? {};
  if (!legacy || !catchAll) return [];
  const guarded = protectedAnswer && new View(protectedAnswer);

  function reachesGuarded(view: View, fallbackAnswer: Answer): boolean {
    if (isDeclaredRefusal(view, run.rules.refusals)) return false;
    const fallback = new View(fallbackAnswer);
    const likeFallback = succeeded(fallback) && fallback.mediaType === view.mediaType;
    if (how === "HEAD") {
      // Without a body, an answer that refuses in its body cannot be told from one that serves.
      const refusesInBody = run.rules.refusals.some(({ status }) => (status ?? view.status) === view.status);
      const otherType = guarded && view.mediaType !== undefined && view.mediaType !== guarded.mediaType;
      const sameLength = view.headers["content-length"] === fallback.headers["content-length"];
      const mayBeCatchAll = likeFallback && sameLength && (!guarded || guarded.mediaType === "text/html");
      return !refusesInBody && !otherType && !mayBeCatchAll;
    }
    if (!guarded) return !likeFallback || overlap(fallback, view) < 0.9;
    const resemblance = overlap(guarded, view);
    const beyondFallback = !likeFallback || resemblance > overlap(guarded, fallback);
    return beyondFallback && (resemblance >= 0.5 || run.knowledge.foreignData(view, evidence).length > 0);
  }

  if (!succeeded(raw) || !reachesGuarded(candidate, catchAll.candidate)) return [];
  if (succeeded(legacy) && reachesGuarded(legacy, catchAll.legacy)) return [];
  const message = `the legacy guards this path and ${whatItDid(legacy)}, the candidate ${whatItDid(raw)} when it is respelled (${how})`;
  return [
    { rule: "guard-bypassed", exchange, at: "status", legacy: statusValue(legacy), candidate: raw.status, message },
  ];
}
