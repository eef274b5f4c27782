import type { Assessment } from "../../grading/assessment.ts";
import { listSome, plural } from "../../model/words.ts";
import type { RunRecord } from "../../packet/format.ts";
import { programOf } from "./commands.ts";
import { clip, firstOf } from "./text.ts";

const MOST_SENTENCES = 100;
const LONGEST = 2000;

export const startTime = ({ facts }: RunRecord): string => `${facts.startedAt.slice(0, 16).replace("T", " ")} UTC`;

/** What is known and unknown, where the candidate came from, and how to sign. */
export function recordView(run: RunRecord, assessment: Assessment) {
  const { rules, facts, targets, candidate, graders } = run;
  const { cases, derived, matrix, decision, unknown } = assessment;
  const identities = rules.identities.map(({ name }) => name);
  const { equivalence, fields } = rules.errors;
  const written = (value: unknown): string => (typeof value === "string" ? value : JSON.stringify(value));
  const facets: [string, string | undefined][] = [
    ["Revision", run.revision],
    ["Owner", run.owner ?? "not named"],
    ["Inputs", run.frozen ? "those that the revision froze" : "not pinned by cutover freeze"],
    ["Started", startTime(run)],
    ["Legacy", targets.legacy ? `a ${targets.legacy} target` : "none"],
    ["Candidate", `a ${targets.candidate} target`],
    ["Candidate's revision", candidate?.revision ?? `unknown${candidate?.unknown ? `: ${candidate.unknown}` : ""}`],
    ["Commit", candidate?.commit],
    ...Object.entries(run.provenance).map(([name, value]): [string, string] => [`Provenance: ${name}`, written(value)]),
    [
      "Graders",
      graders.map(({ name, version, builtIn }) => `${name} v${version}${builtIn ? "" : " (custom)"}`).join(", "),
    ],
    ["Cutover", run.cutover],
  ];
  const program = programOf(facts);
  return {
    known: [
      `${plural(cases, "frozen case")} and ${plural(derived.cases, "derived case")} were replayed, on ${plural(matrix.length, "operation")}.`,
      facts.hasLegacy
        ? "The candidate's answers were compared with the legacy's."
        : "There was no legacy: the answers were checked against what the cases expect.",
      ...(identities.length > 0 ? [`The fixture's identities: ${listSome(identities, 20)}.`] : []),
      ...(rules.mapping.length > 0 ? [`The mapping has ${plural(rules.mapping.length, "entry", "entries")}.`] : []),
      `Errors were compared by ${equivalence === "exact" ? `exact value (${fields.join(", ") || "the whole body"})` : equivalence}.`,
      ...(rules.refusals.length > 0 ? [`The fixture adds ${plural(rules.refusals.length, "kind")} of refusal.`] : []),
    ],
    unknown: firstOf(
      unknown.map((each) => clip(each, LONGEST)),
      MOST_SENTENCES,
    ),
    facets: facets.flatMap(([name, value]) =>
      value === undefined ? [] : [{ name, value: clip(value, LONGEST, true) }],
    ),
    commands: [
      {
        title: "Sign the decision",
        text: `${program} sign . --key ~/.ssh/id_ed25519 --decision ${decision}${decision === "go" ? " --review review.yaml" : ""}`,
      },
      {
        title: "Verify the signatures, the digests and the grades",
        text: `${program} verify . --trust allowed_signers`,
      },
    ],
  };
}
