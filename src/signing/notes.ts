import { plural } from "../model/words.ts";
import { expiredExceptions } from "./checks/gate-checks.ts";
import type { Evidence } from "./evidence.ts";
import { endOf, type Signoff } from "./signoff.ts";

function graderNotes(evidence: Evidence): string[] {
  const custom = evidence.run().graders.filter(({ builtIn }) => !builtIn);
  const versions = evidence.otherVersions();
  const { assessment, differences } = evidence.today();
  return [
    ...custom.map(
      ({ name }) => `the findings of the custom grader ${name} are taken as recorded, since no code of a packet is run`,
    ),
    ...(versions.length > 0
      ? [
          `the recorded grades were not checked, as they come from other graders (${versions.join("; ")})`,
          `today's graders decide ${assessment.decision}, and ${plural(differences.count, "grade")} would now differ`,
          ...differences.first
            .slice(0, 10)
            .map((each) => `${each.case}: ${each.grader} was ${each.recorded}, and is now ${each.now}`),
        ]
      : []),
  ];
}

/** What a sound packet leaves unproven, and why the gate would still refuse its go. */
export function notesOn(evidence: Evidence, signoff: Signoff, signatures: number, now: number): string[] {
  const { rules, facts, candidate } = evidence.run();
  const needed = rules.policy.signatures ?? 1;
  const obstacles = [
    signatures < needed && `it has ${signatures} of the ${needed} signatures that the policy requires`,
    now >= endOf(signoff, rules.policy) && "it has expired",
    facts.selection !== undefined && "the run was partial",
    !candidate.revision && "the candidate's revision is unknown",
    ...expiredExceptions(rules, evidence.recorded(), now),
  ].filter(Boolean);
  const forGo = signoff.decision === "go" ? obstacles : [];
  return [...graderNotes(evidence), ...forGo.map((obstacle) => `the gate will refuse this go: ${obstacle}`)];
}
