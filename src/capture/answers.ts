import { unreadable } from "../fixture/document.ts";
import type { Suite } from "../fixture/suite.ts";
import { readLines } from "../io/lines.ts";
import { CutoverError } from "../model/errors.ts";
import { ANONYMOUS, type Answer } from "../model/evidence.ts";
import { sha256 } from "../model/hash.ts";
import { type Json, stringifyJson } from "../model/json.ts";
import { canonicalJson } from "../pins/pins.ts";

/** The first line of a file of answers. */
export interface AnswersHeading {
  cutoverAnswers: 1;
  redactionKeyId: string;
}

/** Each further line. */
export interface RecordedAnswer {
  case: string;
  /** Of the caller and the request that got this answer. */
  asked: string;
  answer: Answer;
}

export function questionDigest(as: string | undefined, request: object): string {
  const plain = JSON.parse(
    JSON.stringify(request, (key, value) => (key === "body" ? stringifyJson(value as Json) : value)),
  );
  return sha256(canonicalJson([as ?? ANONYMOUS, plain])).slice(0, 32);
}

export function holdsAnswers(file: string): boolean {
  const [first = ""] = readLines(file);
  return /^\s*\{\s*"cutoverAnswers"/.test(first);
}

export function readAnswers(file: string): { heading: AnswersHeading; answers: Map<string, RecordedAnswer> } {
  let heading: AnswersHeading | undefined;
  const answers = new Map<string, RecordedAnswer>();
  let line = 0;
  const refuse = (): never => {
    const mend = '"recorded" names a packet\'s folder, or the file that import or record wrote with --answers.';
    throw new CutoverError("input", "this is no recorded answer", { position: { file, line: line || 1 }, mend });
  };
  try {
    for (const text of readLines(file)) {
      line++;
      if (!text.trim()) continue;
      const entry = JSON.parse(text);
      if (!heading) heading = entry?.cutoverAnswers === 1 ? entry : refuse();
      else if (typeof entry?.answer?.status === "number" && entry.answer.headers) answers.set(entry.case, entry);
      else refuse();
    }
  } catch (error) {
    if (error instanceof SyntaxError) refuse();
    throw error instanceof CutoverError ? error : unreadable(file, error);
  }
  return { heading: heading ?? refuse(), answers };
}

/** An answer stands in for the legacy only for the very request that got it. */
export function refuseEditedCases(suite: Suite, answers: Map<string, RecordedAnswer>): void {
  for (const { case: each, at } of suite) {
    const asked = answers.get(each.id)?.asked;
    const [first] = each.steps;
    if (asked && first && (each.observe || asked !== questionDigest(first.as, first.request))) {
      const mend = "Put the case back as it was, import or record it again, or replay against the running legacy.";
      at.fail("this case has changed since its answer was recorded", mend);
    }
  }
}
