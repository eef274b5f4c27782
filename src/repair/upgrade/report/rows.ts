import { listSome, plural } from "../../../model/words.ts";
import type { CheckRun } from "../../verdict/evidence.ts";
import type { Description } from "../ecosystem.ts";
import { type Dependency, namesOf, type Upgrade } from "../project.ts";
import type { UpgradeReport, UpgradeStatus } from "../result.ts";
import { mentions } from "../search/related.ts";
import type { Findings, Rejected } from "../search/search.ts";
import type { Outcome } from "../trial/outcome.ts";
import { placeOf, type Usage } from "./usages.ts";

type Details = Partial<UpgradeReport>;
type Found = Findings<Upgrade, Outcome>;

export function rowOf(
  upgrade: Upgrade,
  dependency: Dependency,
  status: UpgradeStatus,
  details: Details = {},
): UpgradeReport {
  const {
    name,
    declarations: [{ file, line }],
  } = dependency;
  return {
    ...{
      dependency: name,
      ecosystem: upgrade.project.ecosystem,
      file,
      line,
      from: upgrade.from,
      to: upgrade.to,
      status,
    },
    breaking: status === "safe" || status === "breaking" ? status === "breaking" : null,
    ...{
      veto: false,
      errorSummary: "",
      causes: [],
      changelogCitation: "",
      changelogSource: "",
      citations: [],
      suggestedFix: "",
    },
    ...{
      confidence: "low",
      confidenceBasis: status === "untested" ? "no check was run" : "no experiment could decide it",
      conflictsWith: [],
    },
    ...details,
    movesWith: [...new Set([...namesOf([upgrade]), ...(details.movesWith ?? [])])].filter((other) => other !== name),
  };
}

export const rowsOf = (upgrades: Upgrade[], status: UpgradeStatus, errorSummary = ""): UpgradeReport[] =>
  upgrades.flatMap((upgrade) =>
    upgrade.dependencies.map((dependency) => rowOf(upgrade, dependency, status, { errorSummary })),
  );

/** Green checks say as much as they exercise. */
export function safeDetails(runs: CheckRun[], imports: Usage[], now: Description | undefined): Details {
  const tests = runs.reduce((total, run) => total + (run.kind === "command" ? (run.tests ?? 0) : 0), 0);
  const cases = runs.reduce((total, run) => total + (run.kind === "replay" ? run.cases : 0), 0);
  const [first] = imports;
  const basis = [
    ...(runs.some(({ kind }) => kind === "command")
      ? [
          tests > 0
            ? `${plural(tests, "test")} passed with the safe set`
            : "the checks passed with the safe set, and gave no count of tests",
        ]
      : []),
    ...(cases > 0 ? [`the replay of ${plural(cases, "case")} was a go`] : []),
    first ? `${placeOf(first)} uses it` : "no source file was seen to import it, so the checks may not reach it",
    ...(now?.unmetRuntime ? [`it asks for ${now.unmetRuntime}, which is not what ran the checks`] : []),
  ];
  const confidence = !first || now?.unmetRuntime || tests + cases === 0 ? "low" : cases > 0 ? "high" : "medium";
  return { confidence, confidenceBasis: basis.join("; ") };
}

export interface Blame {
  status: UpgradeStatus;
  /** The experiment that shows the error. */
  outcome: Outcome;
  details: Details;
}

/** An upgrade that only brings in a culprit, or cannot be installed without one, is not the one that breaks. */
export function blame(
  { item, outcome: own, conflictsWith, jointly }: Rejected<Upgrade, Outcome>,
  found: Found,
  repeats: number,
): Blame {
  if (own.verdict !== "fail") return { status: "inconclusive", outcome: own, details: { errorSummary: own.summary } };
  const needs = ({ item: other, outcome }: Rejected<Upgrade, Outcome>): boolean =>
    outcome.verdict === "fail" &&
    outcome.check !== undefined &&
    !outcome.dragged.includes(item) &&
    (own.check ? own.dragged.includes(other) : namesOf([other]).some((name) => mentions(own.summary, name)));
  const culprits = namesOf(
    found.rejected.filter((other) => other.item !== item && needs(other)).map((other) => other.item),
  );
  if (culprits.length > 0) {
    const errorSummary = `it needs the upgrade of ${listSome(culprits)}, which breaks`;
    const details = {
      errorSummary,
      movesWith: culprits,
      suggestedFix: `Mend that first, and run again.`,
      confidenceBasis: own.summary,
    };
    return { status: "blocked", outcome: own, details };
  }
  // Where each alone fails to install, the error that matters is that of them all.
  const joint = !own.check && jointly?.outcome.check && jointly.outcome.verdict === "fail" ? jointly : undefined;
  const outcome = joint?.outcome ?? own;
  const basis = [
    `${own.check ?? "the install"} failed ${plural(repeats, "time")} with it, and the checks then passed ${plural(repeats, "time")} without it`,
    ...(joint
      ? [`the error is that of ${listSome(namesOf(joint.items))} together, and may be the fault of any of them`]
      : []),
    ...(found.exhaustive ? [] : ["not every combination with the other failing upgrades was tried"]),
  ];
  const details: Details = {
    ...{
      veto: outcome.veto,
      errorSummary: outcome.veto ? `security veto: ${outcome.summary}` : outcome.summary,
      causes: outcome.causes,
    },
    ...{ movesWith: namesOf(joint?.items ?? own.dragged), conflictsWith: namesOf(conflictsWith) },
    ...{ confidence: basis.length === 1 && repeats > 1 ? "high" : "medium", confidenceBasis: basis.join("; ") },
  };
  return { status: "breaking", outcome, details };
}
