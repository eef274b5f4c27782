import { suggest } from "../../fixture/located.ts";
import { CutoverError } from "../../model/errors.ts";
import { type Language, languageOf } from "../source/languages.ts";
import type { Blank, Choice, Question } from "./format.ts";

/** An answer that starts with this is code, such as `=order.currency`, and goes in as it is. */
const CODE = "=";
const FORMS: Record<string, [RegExp, string]> = {
  integer: [/^-?(0|[1-9]\d*)$/, "a whole number"],
  number: [/^-?(0|[1-9]\d*)(\.\d+)?$/, "a number"],
  boolean: [/^(true|false)$/i, "true or false"],
};

export const takesAnswer = ({ choices, blanks }: Question): boolean => Boolean(choices?.length || blanks?.length);

function refuse(question: Question, message: string, mend?: string): never {
  throw new CutoverError("usage", `the answer to ${question.id} ${message}`, { mend });
}

function literal(question: Question, answer: string, language: Language | undefined): string {
  const type = question.expects?.type ?? "string";
  if (type === "object" || type === "array")
    refuse(question, `has to be an ${type}`, `Give it as code, with ${CODE} before it.`);
  if (!FORMS[type]) return JSON.stringify(answer);
  const lower = answer.toLowerCase();
  return language === "python" ? lower.replace(/^[tf]/, (letter) => letter.toUpperCase()) : lower;
}

function fill(question: Question, answer: string, { as, file }: Blank): string {
  if (answer.startsWith(CODE)) {
    if (as === "text") refuse(question, `goes inside a string in ${file}, so it cannot be code`);
    return answer.slice(CODE.length);
  }
  if (as === "text") return encodeURIComponent(answer).replaceAll("'", "%27");
  return as === "string" ? JSON.stringify(answer) : literal(question, answer, languageOf(file));
}

/** The edits that an answer brings, and the old names that they retire. An answer that does not fit is refused. */
export function answerQuestion(question: Question, answer: string): Choice {
  const { choices = [], blanks = [], expects: { type = "", values } = {} } = question;
  if (!takesAnswer(question)) refuse(question, "cannot be turned into an edit", "Change this code by hand.");
  if (choices.length > 0) {
    const answers = choices.map((choice) => choice.answer);
    return (
      choices[answers.indexOf(answer)] ?? refuse(question, `cannot be "${answer}"`, suggest(answer, answers, "choices"))
    );
  }
  if (answer === "" || answer === CODE) refuse(question, "is empty");
  if (!answer.startsWith(CODE)) {
    if (values && !values.includes(answer))
      refuse(question, `cannot be "${answer}"`, suggest(answer, values, "values"));
    const [form, name] = FORMS[type] ?? [];
    if (form && !form.test(answer)) refuse(question, `has to be ${name}`);
  }
  const edits = blanks.map((blank) => {
    const { file, start, end, before, after, suffix } = blank;
    return { file, start, end, before, after: after + fill(question, answer, blank) + suffix };
  });
  return { answer, edits: [...edits, ...(question.edits ?? [])], retires: [] };
}
