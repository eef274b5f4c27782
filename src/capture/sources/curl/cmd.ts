import { reference } from "../../exchange.ts";
import type { Fail, ShellCommand } from "./bash.ts";

/** Carets and `%NAME%` mean nothing to bash, and a final backslash or an opening `'` nothing to cmd. */
export const looksLikeCmd = (text: string): boolean =>
  (/[ "]\^[ \t]*\n|\s\^"|^@echo |^\s*curl\.exe /im.test(text) || /%(?![\dA-F]{2}[^_])[A-Z_]{3,}\d*%/.test(text)) &&
  !/\\\n|^\s*curl[^"\n]*\s\$?'/m.test(text);

/** Splits a batch file as cmd.exe does, and each line as the C runtime then does. */
export function cmdCommands(text: string, fail: Fail): ShellCommand[] {
  const commands: ShellCommand[] = [];
  // Chrome separates commands with "&" at the end of a line, and leaves it bare inside ^"...^".
  const piece =
    /\^[ \t]*\n(\n?)|\^(.)|%(?![\dA-F]{2}\w?%|[A-F]\d)([A-Za-z_]\w{2,})%|"[^"\n]*"?|(\n|$|(?<=\s)&&?(?=\s+curl|[ \t]*\n))|[^^%"\n&]+|./sy;
  let [line, offset] = ["", 0];
  for (let start = 0; start <= text.length; start = Math.max(piece.lastIndex, start + 1)) {
    piece.lastIndex = start;
    const [whole = "", lineBreak, escaped, variable, end] = piece.exec(text) ?? [];
    if (end === undefined) {
      const inQuotes = whole.replace(/%(?![\dA-F]{2}\w?%|[A-F]\d)([A-Za-z_]\w{2,})%/g, (_, name) => reference(name));
      line += lineBreak ?? escaped ?? (variable ? reference(variable) : inQuotes);
      continue;
    }
    if (!/^\s*(@?rem\b|::|#|```|$)/i.test(line))
      commands.push({ offset, words: splitArguments(line) ?? fail(offset, "a quote in this command is never closed") });
    [line, offset] = ["", start + whole.length];
  }
  return commands;
}

function splitArguments(line: string): string[] | undefined {
  const words: string[] = [];
  let word: string | undefined;
  let quoted = false;
  const piece = /(\\*)"|\s+|[^\s"\\]+|\\+/gy;
  for (let match = piece.exec(line); match; match = piece.exec(line)) {
    const [whole, backslashes] = match;
    if (backslashes !== undefined) {
      word = (word ?? "") + "\\".repeat(backslashes.length >> 1);
      if (backslashes.length % 2 === 1) word += '"';
      else if (quoted && line[piece.lastIndex] === '"') word += line[piece.lastIndex++];
      else quoted = !quoted;
    } else if (quoted || whole.trim()) {
      // Browsers double every backslash, also where the C runtime would not halve them.
      word = (word ?? "") + (line.includes("\\\\") && quoted ? whole.replaceAll("\\\\", "\\") : whole);
    } else if (word !== undefined) {
      words.push(word);
      word = undefined;
    }
  }
  return quoted ? undefined : [...words, ...(word === undefined ? [] : [word])];
}
