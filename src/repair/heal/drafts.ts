import { parseJsonAsWritten } from "../../model/json.ts";
import { ensure } from "../../model/maps.ts";
import { findingsOf } from "./outcomes.ts";
import type { Proposal, Proposer } from "./propose.ts";
import { distinct, fixOf } from "./repairs.ts";
import { CaseFile } from "./source/case-file.ts";
import type { CaseEdit } from "./source/edit.ts";
import { rewrite } from "./source/rewrite.ts";
import { type Subject, writtenSteps } from "./subjects.ts";
import type { Refusal } from "./types.ts";

/** The case files with some proposals made. */
export interface Draft {
  /** By the original's path. */
  texts: Map<string, string>;
  /** The proposals that are in it, and the lines of each. */
  made: Map<Proposal, number[]>;
  carried: Subject[];
  /** Those that could not be made. */
  refused: Map<Proposal, Refusal>;
}

function sharedAnchor(own: Subject, other: Subject): Refusal {
  const whom = own === other ? "another part of it, such as its expectation" : `the case ${other.case.id}`;
  const reason = `The key stands in a YAML anchor, so the repair would also change ${whom}. Give it a copy of its own.`;
  return { code: "shared-anchor", reason };
}

const unclean = ({ repairs }: Proposal): Refusal => ({
  code: "restructured",
  reason: `The repair (${repairs.map(fixOf).join("; ")}) moves lines that hold a comment, an anchor or another repair. Make it by hand.`,
});

const withinRequest = (edit: CaseEdit): CaseEdit[] =>
  "key" in edit ? [{ ...edit, at: edit.at.slice(edit.at.indexOf("request")) }] : [];

/** A case that is wrong on purpose may not look like the rename, so it is offered those of the others as well. */
const inEveryStep = (subject: Subject, edits: CaseEdit[]): CaseEdit[] =>
  writtenSteps(subject).flatMap(({ at }) => edits.map((edit) => ({ ...edit, at: [...at, ...edit.at] })));

export class Drafter {
  readonly #subjects = new Map<string, Subject[]>();
  readonly #files = new Map<string, CaseFile>();
  readonly #proposer: Proposer;

  constructor(subjects: readonly Subject[], proposer: Proposer) {
    for (const subject of subjects) ensure(this.#subjects, subject.case.file, () => []).push(subject);
    this.#proposer = proposer;
  }

  original = (path: string): CaseFile =>
    ensure(
      this.#files,
      path,
      () => new CaseFile(path, this.#subjects.get(path)?.map(({ json }) => parseJsonAsWritten(json)) ?? []),
    );

  draft(proposals: readonly Proposal[]): Draft {
    const draft: Draft = { texts: new Map(), made: new Map(), carried: [], refused: new Map() };
    const byFile = new Map<string, Proposal[]>();
    for (const proposal of proposals) ensure(byFile, proposal.subject.case.file, () => []).push(proposal);
    for (const [path, own] of byFile) {
      const at = (index: number): Subject => this.#subjects.get(path)?.[index] as Subject;
      const keys = distinct(own.flatMap(({ edits }) => edits.flatMap(withinRequest)));
      // A case that fails is changed only if it is offered. One that passes may follow, and the replay checks it.
      const follow = (index: number): CaseEdit[] =>
        findingsOf(at(index).before).length > 0
          ? []
          : [...this.#proposer.propose(at(index), true).edits, ...inEveryStep(at(index), keys)];
      const wanted = new Map(own.map(({ subject, edits }) => [subject.index, edits]));
      const { text, lines, carried, blocked } = rewrite(this.original(path), wanted, follow);
      for (const proposal of own) {
        const { subject } = proposal;
        const other = blocked.get(subject.index);
        if (other === undefined) draft.made.set(proposal, lines.get(subject.index) ?? []);
        else if (other === subject.index && proposal.edits.some((edit) => "moves" in edit))
          draft.refused.set(proposal, unclean(proposal));
        else draft.refused.set(proposal, sharedAnchor(subject, at(other)));
      }
      if (lines.size > 0) draft.texts.set(path, text);
      draft.carried = draft.carried.concat(carried.map(at));
    }
    return draft;
  }
}
