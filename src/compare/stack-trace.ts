/** One line of a stack trace, for V8, the JVM, .NET, Python, Ruby, PHP and Go. */
const FRAME = new RegExp(
  [
    /^\s*at (?:.{0,200}\()?\S{0,300}[/\\.:]\S{0,200}:\d+:\d+\)?\s*$/,
    /^\s*at .{0,200}\((?:<anonymous>|native|index \d+|Native Method|Unknown Source)\)\s*$/,
    /^\s*(?:at )?[\w$.<>/@-]{3,300}\([\w$]+\.(?:java|kt|scala|groovy|clj):\d+\)/,
    /^\s*at [\w.<>`|+[\]]{3,300}\(.{0,300}\)(?: in .{1,300}:line \d+)?\s*$/,
    /^\s*File ".{1,300}", line \d+/,
    /^\s*(?:from )?\S{1,300}\.rb:\d+:in [`']/,
    /^\s*#\d+ \S{1,300}\.php\(\d+\)/,
    /^\s*\S{1,300}\.go:\d+(?: \+0x[0-9a-f]+)?\s*$/,
    /^\s*\.\.\. \d+ more\s*$/,
  ]
    .map(({ source }) => source)
    .join("|"),
);
const MAY_HOLD_FRAME = /at |, line \d|\.php\(|\.(?:rb|go|java|kt|scala|groovy|clj):\d|\d more/;
/** A trace whose line breaks were flattened. */
const INLINE_FRAME = /\bat [\w$.<> ]{1,100} ?\([^\s()]{1,300}\.\w{1,5}:\d+(?::\d+)?\)/;

export const isStackFrame = (line: string): boolean => MAY_HOLD_FRAME.test(line) && FRAME.test(line);

/** A quick test, which also works on text that is still escaped as JSON or HTML. */
export const mayHoldStackTrace = (text: string): boolean => MAY_HOLD_FRAME.test(text);

export const hasStackTrace = (text: string): boolean =>
  MAY_HOLD_FRAME.test(text) && (INLINE_FRAME.test(text) || text.split("\n").some(isStackFrame));

export function withoutStackFrames(lines: readonly string[]): string[] {
  // Python follows each frame with its line of source, and at times a line of carets.
  const isSource = (line: string, index: number): boolean =>
    /^\s*[~^]+\s*$/.test(line) || (/^\s*File ".*", line \d+/.test(lines[index - 1] ?? "") && index < lines.length - 1);
  return lines.filter((line, index) => !isStackFrame(line) && !isSource(line, index));
}
