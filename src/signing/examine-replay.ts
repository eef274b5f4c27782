import { PREDICATE_TYPE } from "../packet/decision-record.ts";
import {
  CORE_FILES,
  casesWereReplayed,
  gradersAreDeclared,
  gradesFollow,
  recordAgrees,
} from "./checks/evidence-checks.ts";
import type { Evidence } from "./evidence.ts";
import type { Examined } from "./examined.ts";
import { notesOn } from "./notes.ts";

export const examineReplay = (evidence: Evidence): Examined => ({
  packet: evidence.packet,
  contents: evidence.contents,
  predicateType: PREDICATE_TYPE,
  coreFiles: CORE_FILES,
  statement: evidence.statement,
  recordAgrees: () => recordAgrees(evidence),
  checks: {
    graders: () => gradersAreDeclared(evidence),
    cases: () => casesWereReplayed(evidence),
    grades: () => gradesFollow(evidence),
  },
  recorded: evidence.recorded,
  regraded: () => evidence.today().assessment,
  today() {
    const { assessment, differences } = evidence.today();
    return evidence.otherVersions().length > 0 ? { decision: assessment.decision, differences } : undefined;
  },
  candidate: () => evidence.run().candidate.revision,
  policy: () => evidence.run().rules.policy,
  notes: (signoff, signatures, now) => notesOn(evidence, signoff, signatures, now),
});
