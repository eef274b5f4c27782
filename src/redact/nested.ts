import { isIdName, looksRandom } from "../compare/noise/ids.ts";

const STRING = String.raw`"([^"\\]*(?:\\.[^"\\]*)*)"`;
const OPENING = /"([\w.-]{1,60}?)s?"\s*:\s*[[{]/g;
const PIECE = new RegExp(String.raw`${STRING}(\s*:)?|([[{])|[\]}]`, "g");
const SHORTEST = 12;
/** A list of tokens also holds their ids, names and links. */
const describes = (key: string): boolean =>
  (isIdName(key) && !/keys?$/i.test(key)) || /name|url|uri|href|address/i.test(key);

/** In JSON text, replaces each random-looking string inside a list or object that has a secret's name. */
export function replaceNestedSecrets(
  text: string,
  isSecretName: (name: string) => boolean,
  replace: (value: string) => string,
): string {
  let [result, copied, read] = ["", 0, 0];
  for (const { 0: opening, 1: name = "", index } of text.matchAll(OPENING)) {
    if (index < read || !isSecretName(name)) continue;
    let key = "";
    PIECE.lastIndex = index + opening.length;
    for (let depth = 1; depth > 0; ) {
      const piece = PIECE.exec(text);
      read = piece ? PIECE.lastIndex : text.length;
      if (!piece) break;
      const [whole, value, colon, opens] = piece;
      if (value === undefined) depth += opens ? 1 : -1;
      else if (colon) key = value;
      else if (value.length >= SHORTEST && looksRandom(value) && !describes(key) && !value.includes("://")) {
        result += `${text.slice(copied, piece.index)}"${replace(value)}"`;
        copied = piece.index + whole.length;
      }
    }
  }
  return result + text.slice(copied);
}
