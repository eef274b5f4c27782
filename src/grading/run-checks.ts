import type { Finding } from "../model/result.ts";
import { plural } from "../model/words.ts";
import type { GradingRun, RuleDefinition } from "./grader.ts";
import type { Latency } from "./tally/latency.ts";
import type { Tally } from "./tally/tally.ts";
import { isExpired } from "./waivers.ts";

export const runRules = {
  "no-cases": { level: "inconclusive", summary: "There was no case to replay." },
  "identity-never-accepted": { level: "inconclusive", summary: "The legacy never accepted an identity's credentials." },
  "nothing-found": { level: "inconclusive", summary: "The legacy answered 404 to every frozen request." },
  "legacy-unavailable": {
    level: "inconclusive",
    summary: "The legacy answered 429, 502, 503 or 504 to most frozen requests.",
  },
  "shared-state": { level: "inconclusive", summary: "Two instances share their state, or a restart did not clear it." },
  "stray-crash": {
    level: "fail",
    summary: "The candidate's process died between requests more often than the legacy's.",
  },
  "too-slow": { level: "fail", summary: "The candidate's latency is past the policy's threshold." },
  "latency-unmeasured": { level: "inconclusive", summary: "There are too few answers for the policy's percentile." },
  "exception-expired": { level: "note", summary: "An exception is past its date, and accepts nothing." },
  "unused-waiver": { level: "note", summary: "Nothing needed a rule, an exception or a declaration." },
} satisfies Record<string, RuleDefinition>;

type Latencies = { legacy?: Latency; candidate?: Latency };
const FEWEST_FOR_NOTHING_FOUND = 3;

const finding = (rule: keyof typeof runRules, at: string, message: string): Finding => ({
  grader: "run",
  rule,
  level: runRules[rule].level,
  at,
  message,
  legacy: "",
  candidate: "",
});

/** What no single case can show: above all, that a green run compared too little. */
export function checkRun(run: GradingRun, tally: Tally, latency: Latencies): Finding[] {
  const { facts, rules } = run;
  const findings = facts.sharedState.map((sentence, index) => finding("shared-state", `state ${index + 1}`, sentence));
  if (tally.cases === 0 && !facts.selection?.shard)
    findings.push(finding("no-cases", "cases", "there was no case to replay, so nothing was compared"));
  const expected = rules.identities.filter(
    ({ name, refused }) => !refused && (!facts.selection || tally.frozenCallers.has(name)),
  );
  for (const name of run.knowledge.access.neverAccepted(expected.map(({ name }) => name))) {
    const message = `the legacy never accepted ${name}, so nothing was compared as ${name}; its credentials may have expired`;
    findings.push(finding("identity-never-accepted", `identities.${name}`, message));
  }
  const { all, notFound, unavailable } = tally.legacyAnswers;
  if (all >= FEWEST_FOR_NOTHING_FOUND && notFound === all && !facts.selection) {
    findings.push(
      finding(
        "nothing-found",
        "cases",
        `the legacy answered 404 to all ${all} requests; the paths may lack their base path`,
      ),
    );
  }
  if (unavailable * 2 > all && (unavailable >= FEWEST_FOR_NOTHING_FOUND || !facts.selection)) {
    const message = `the legacy answered 429, 502, 503 or 504 to ${unavailable} of ${all} requests; set a rate, or expect that status where it is meant`;
    findings.push(finding("legacy-unavailable", "cases", message));
  }
  if (facts.strayCrashes.candidate > facts.strayCrashes.legacy) {
    findings.push(
      finding(
        "stray-crash",
        "candidate",
        `the candidate's process died between requests, ${plural(facts.strayCrashes.candidate, "time")}`,
      ),
    );
  }
  return [...findings, ...checkLatency(run, latency), ...checkWaivers(run, tally)];
}

function checkLatency({ rules }: GradingRun, latency: Latencies): Finding[] {
  if (!rules.policy.latency) return [];
  const { percentile, atMost = Infinity, atMostTimesLegacy } = rules.policy.latency;
  const [legacy, candidate] = [latency.legacy, latency.candidate].map((side) => side?.percentiles[percentile]);
  if (candidate === undefined || (atMostTimesLegacy !== undefined && legacy === undefined)) {
    return [
      finding(
        "latency-unmeasured",
        "latency",
        `${plural(latency.candidate?.samples ?? 0, "answer")} cannot show a p${percentile}`,
      ),
    ];
  }
  const limit = Math.min(atMost, atMostTimesLegacy === undefined ? Infinity : atMostTimesLegacy * (legacy as number));
  if (candidate <= limit) return [];
  return [
    finding(
      "too-slow",
      "latency",
      `the candidate's p${percentile} is ${candidate} ms, and the policy allows ${Number(limit.toFixed(2))} ms`,
    ),
  ];
}

function checkWaivers({ rules, facts }: GradingRun, { uses }: Tally): Finding[] {
  const expired = [...rules.exceptions.entries()].filter(([, exception]) =>
    isExpired(exception, Date.parse(facts.startedAt)),
  );
  const lists = [
    ["compare", uses.rule],
    ["exceptions", uses.exception],
    ["declarations", uses.declaration],
  ] as const;
  const unused = lists.flatMap(([list, counts]) =>
    [...rules[list].keys()].filter((index) => !counts.has(index)).map((index) => `${list} entry ${index + 1}`),
  );
  const lapsed = expired.map(([index, { expires, at }]) =>
    finding("exception-expired", `exceptions entry ${index + 1}`, `the exception for ${at} expired on ${expires}`),
  );
  const idle = facts.selection ? [] : unused.filter((entry) => !lapsed.some(({ at }) => at === entry));
  return [...lapsed, ...idle.map((entry) => finding("unused-waiver", entry, `nothing needed ${entry}; it can go`))];
}
