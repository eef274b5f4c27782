import { createInterface } from "node:readline";
import { CutoverError } from "../model/errors.ts";
import type { Prompt, Reply } from "../repair/migrate/approval.ts";
import { renderPrompt } from "../repair/migrate/terminal.ts";
import { printable } from "../report/printable.ts";
import { colorsFor } from "./terminal.ts";

const REPLIES: [RegExp, Reply][] = [
  [/^y(es)?$/i, "approve"],
  [/^no?$/i, "reject"],
  [/^d(ismiss)?$/i, "dismiss"],
  [/^l(eave)?$/i, "leave"],
  [/^a(nswer)?$/i, { answer: "" }],
];
const OTHERWISE = "n: reject and stop, d: dismiss as not applying, l: leave undone";

/** Asks at the terminal. The terminal itself edits the line, so Ctrl-C stays a signal. */
export function terminalPrompt(signal: AbortSignal): { ask(prompt: Prompt): Promise<Reply>; close(): void } {
  const reader = createInterface({ input: process.stdin, terminal: false, signal });
  const lines = reader[Symbol.asyncIterator]();

  async function read(question: string): Promise<string> {
    process.stderr.write(question);
    const { done, value } = await lines.next();
    if (!done) return value.trim();
    process.stderr.write("\n");
    throw new CutoverError("interrupted", "no decision was given, and nothing was touched");
  }

  async function ask(prompt: Prompt): Promise<Reply> {
    const isAction = prompt.origin !== "question";
    const { objection, answerable } = prompt;
    process.stderr.write(objection ? `${printable(objection)}\n` : renderPrompt(prompt, colorsFor(process.stderr)));
    const lead = isAction ? "Apply it? y: approve, " : answerable ? "a: answer, " : "This needs a change by hand. ";
    for (;;) {
      const typed = await read(`${lead}${OTHERWISE} > `);
      const reply = REPLIES.find(([pattern]) => pattern.test(typed))?.[1];
      if (typeof reply === "object" && answerable) return { answer: await read("The value, or =CODE > ") };
      if (typeof reply === "string" && (isAction || reply !== "approve")) return reply;
    }
  }

  return { ask, close: () => reader.close() };
}
