import type { Finding } from "../../model/result.ts";
import type { RunRecord } from "../../packet/format.ts";
import { printable } from "../printable.ts";
import { waiverText } from "./rule-text.ts";
import { findingState } from "./states.ts";
import { clip, splitMessage } from "./text.ts";

export interface FindingView {
  state: ReturnType<typeof findingState>;
  /** `grader/rule`. */
  rule: string;
  /** The caller and the request; empty for a finding of the whole run. */
  where: string;
  what: string;
  /** A long value that the message ends with, set apart so that the sentence stays readable. */
  value?: string;
  hint?: string;
  waiver?: string;
  accept?: string;
}

const LONGEST = 600;

export function findingView(finding: Finding, { rules }: RunRecord): FindingView {
  const { grader, rule, hint, waivedBy, accept } = finding;
  const { where, what, value } = splitMessage(finding);
  return {
    state: findingState(finding),
    rule: `${grader}/${rule}`,
    where: clip(where, LONGEST),
    what: clip(what, LONGEST),
    value: value && clip(value, LONGEST),
    hint: hint && clip(hint, LONGEST),
    waiver: waivedBy && clip(waiverText(waivedBy, rules), LONGEST),
    // Lines that were cut would accept nothing.
    accept: accept && accept.length <= LONGEST * 4 ? printable(accept, true) : undefined,
  };
}
