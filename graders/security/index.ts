import { defineGrader } from "../../src/grading/grader.ts";
import { accessChanges } from "./access.ts";
import { lostAuditEntries, refusedEffects } from "./effects.ts";
import { leaks } from "./leaks.ts";
import { weakenedProtections } from "./protections.ts";
import { bypassedGuards } from "./respelled.ts";
import { rules } from "./rules.ts";

/** Does every caller keep the same boundary, and does nothing leak? It reads the answers whole, before any rule. */
export const security = defineGrader({
  name: "security",
  version: 1,
  rules,
  grade(graded, run) {
    if (!run.facts.hasLegacy && graded.exchanges.every(({ comparison }) => !comparison.exchange.expect)) return "skip";
    return graded.exchanges.flatMap((exchange) => {
      const {
        identical,
        exchange: { respelled, observes },
      } = exchange.comparison;
      const effects = !observes
        ? []
        : (observes.what === "state" ? refusedEffects : lostAuditEntries)(exchange, graded, run);
      if (identical || observes?.baseline) return effects;
      if (respelled) return bypassedGuards(exchange, graded, run);
      const access = accessChanges(exchange, graded, run);
      return [...access, ...effects, ...leaks(exchange, graded, run), ...weakenedProtections(exchange)];
    });
  },
});
