import { reference } from "../../exchange.ts";

export interface ShellCommand {
  /** Where it starts in the text. */
  offset: number;
  words: string[];
  /** What its standard input is: a file's name, or a text. */
  input?: { file: string } | { text: string };
}

export type Fail = (offset: number, message: string) => never;

const EXPANSION = String.raw`\$\{(\w+)[^}]*\}|\$([A-Za-z_]\w*)|(\$\((?:[^()]|\([^()]*\))*\)|\x60[^\x60]*\x60)`;
const IN_QUOTES = new RegExp(String.raw`\\([$\x60"\\\n])|${EXPANSION}`, "g");
const PIECE = new RegExp(
  String.raw`'[^']*'|\$'[^'\\]*(?:\\.[^'\\]*)*'|"[^"\\]*(?:\\.[^"\\]*)*"|\\.|${EXPANSION}|[^\s'"\\$;&|<>\x60]+|\$(?!')|&(?=[\w%])`,
  "sy",
);
const BETWEEN = /(?:[^\S\n]|\\[^\S\n]*\n|\\$)+|#[^\n]*|^```[^\n]*/my;
const OPERATOR = /<<-?[ \t]*(['"]?)(\w+)\1|<<<|<|[\d&]?>>?(?:&\d)?|&&|\|\||[\n;|]|&(?![\w%])/y;
const C_ESCAPES: Record<string, string> = {
  a: "\x07",
  b: "\b",
  e: "\x1b",
  f: "\f",
  n: "\n",
  r: "\r",
  t: "\t",
  v: "\v",
};

/** `$'...'`. A run of `\xHH` is UTF-8 where it can be, and else Latin-1, as Firefox means it. */
const withoutCEscapes = (text: string): string =>
  text.replace(
    /((?:\\x[\da-fA-F]{1,2}|\\[0-7]{1,3})+)|\\(?:u([\da-fA-F]{1,4})|U(00(?:0[\da-fA-F]|10)[\da-fA-F]{4}))|\\([abefnrtv\\'"?])/g,
    (_, run: string | undefined, short, long, letter) => {
      if (letter) return C_ESCAPES[letter] ?? letter;
      if (!run) return String.fromCodePoint(Number.parseInt(short ?? long, 16));
      const codes = run.split("\\").slice(1);
      const bytes = Buffer.from(codes.map((code) => Number(code[0] === "x" ? `0${code}` : `0o${code}`)));
      return bytes.toString().includes("\ufffd") ? bytes.toString("latin1") : bytes.toString();
    },
  );

/** Splits a script into commands as bash would, and runs nothing. A variable that it does not set becomes a reference. */
export function bashCommands(text: string, fail: Fail): ShellCommand[] {
  const commands: ShellCommand[] = [];
  const variables = new Map<string, string>();
  let [offset, substitutions] = [0, 0];
  const take = (pattern: RegExp): RegExpExecArray | null => {
    pattern.lastIndex = offset;
    const match = pattern.exec(text);
    offset += match?.[0].length ?? 0;
    return match;
  };
  const expand = (quoted: string): string =>
    quoted.replace(IN_QUOTES, (_, escaped, braced, bare) => {
      if (escaped) return escaped === "\n" ? "" : escaped;
      return variables.get(braced ?? bare) ?? reference(braced ?? bare ?? `COMMAND_OUTPUT_${++substitutions}`);
    });
  const unquote = (piece: string): string => {
    if (piece.startsWith("$'")) return withoutCEscapes(piece.slice(2, -1));
    if (piece[0] === "'") return piece.slice(1, -1);
    if (piece[0] === "\\") return piece[1] === "\n" ? "" : piece.slice(1);
    return expand(piece[0] === '"' ? piece.slice(1, -1) : piece);
  };

  let command: ShellCommand = { offset, words: [] };
  let redirection: string | undefined;
  let hereDocument: { end: string; quoted: boolean; reader: ShellCommand } | undefined;
  while (offset < text.length) {
    if (take(BETWEEN)) continue;
    const [operator, quote, end] = take(OPERATOR) ?? [];
    if (end) hereDocument = { end, quoted: quote !== "", reader: command };
    else if (operator && /[<>]/.test(operator)) redirection = /&\d$/.test(operator) ? undefined : operator;
    else if (operator) {
      if (operator === "\n" && hereDocument) {
        const lines = take(new RegExp(`([^]*?)^\\t*${hereDocument.end}$`, "my"))?.[1];
        if (lines === undefined) return fail(offset, `no line ${hereDocument.end} ends this text`);
        hereDocument.reader.input = { text: hereDocument.quoted ? lines : expand(lines) };
        hereDocument = undefined;
      }
      command = { offset, words: [], input: operator === "|" ? pipedFrom(command) : undefined };
    } else {
      const start = offset;
      let word = "";
      for (let piece = take(PIECE); piece; piece = take(PIECE)) word += unquote(piece[0]);
      if (offset === start) fail(offset, "this quote is never closed");
      const [, name, value = ""] = (command.words.length === 0 && /^(\w+)=(.*)$/s.exec(word)) || [];
      if (redirection === "<") command.input = { file: word };
      else if (redirection === "<<<") command.input = { text: `${word}\n` };
      else if (name) variables.set(name, value.includes("\ufdd0COMMAND_OUTPUT") ? reference(name) : value);
      else if (!redirection && !(command.words.length === 0 && /^(export|\$|%|sudo|time)$/.test(word))) {
        if (command.words.push(word) === 1) commands.push(Object.assign(command, { offset: start }));
      }
      redirection = undefined;
    }
  }
  return commands;
}

function pipedFrom({ words: [program, argument, more], input }: ShellCommand): ShellCommand["input"] {
  if (more !== undefined) return undefined;
  if (program === "cat") return argument === undefined ? input : { file: argument };
  return program === "echo" ? { text: `${argument ?? ""}\n` } : undefined;
}
