import { placeholdersIn } from "../model/placeholder.ts";

/** Whether a text is `plain` with secrets taken out: each placeholder may stand for anything, and the rest is equal. */
export function isRedactionOf(redacted: string, plain: string): boolean {
  if (redacted === plain) return true;
  // In JSON, a secret that was a number became a string that ends in `n`.
  const pieces = placeholdersIn(redacted).reduce(
    (parts, { text }) => parts.flatMap((part) => part.split(`"${text}n"`)).flatMap((part) => part.split(text)),
    [redacted],
  );
  const [first = "", ...middle] = pieces;
  const last = middle.pop();
  if (last === undefined || !plain.startsWith(first)) return false;
  let position = first.length;
  for (const piece of middle) {
    const found = plain.indexOf(piece, position + 1);
    if (found < 0) return false;
    position = found + piece.length;
  }
  return plain.endsWith(last) && plain.length - last.length > position;
}
