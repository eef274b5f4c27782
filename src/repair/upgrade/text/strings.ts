import { parse as parseToml } from "smol-toml";
import type { Span } from "../project.ts";
import type { Files } from "./files.ts";

/** A string value of a JSON or TOML file. The span lies between its quotes. */
export interface PlacedString {
  path: string[];
  value: string;
  span: Span;
  line: number;
}

interface Syntax {
  /** Matches every comment and string. */
  tokens: RegExp;
  parse(text: string): unknown;
  decode(token: string): string;
}

const JSON_SYNTAX: Syntax = { tokens: /"(?:[^"\\]|\\.)*"/g, parse: JSON.parse, decode: JSON.parse };
const TOML_SYNTAX: Syntax = {
  tokens: /#.*|"""(?:[^\\]|\\[\s\S])*?"{3,5}|'''[\s\S]*?'{3,5}|"(?:[^"\\\n]|\\.)*"|'[^'\n]*'/g,
  parse: parseToml,
  decode: (token) => String(parseToml(`value = ${token}`).value),
};

/** Neither parser gives positions. So each string is replaced by its number, and the parser says where that belongs. */
function placedStrings(files: Files, file: string, { tokens, parse, decode }: Syntax): PlacedString[] {
  const found: { token: string; at: number }[] = [];
  const numbered = files.parse(file, (text) => {
    parse(text);
    return parse(
      text.replace(tokens, (token, at) => (token[0] === "#" ? token : `"#${found.push({ token, at }) - 1}"`)),
    );
  });
  const original = (text: string) => (text[0] === "#" ? found[Number(text.slice(1))] : undefined);
  const walk = (node: unknown, path: string[]): PlacedString[] => {
    if (typeof node === "object" && node !== null)
      return Object.entries(node).flatMap(([key, child]) => {
        const quoted = original(key);
        return walk(child, [...path, quoted ? decode(quoted.token) : key]);
      });
    const string = typeof node === "string" && original(node);
    if (!string) return [];
    const quotes = /^("""|''')/.test(string.token) ? 3 : 1;
    const span = { file, start: string.at + quotes, end: string.at + string.token.length - quotes };
    return [{ path, value: decode(string.token), span, line: files.lineAt(file, string.at) }];
  };
  return walk(numbered, []);
}

export const jsonStrings = (files: Files, file: string): PlacedString[] => placedStrings(files, file, JSON_SYNTAX);
export const tomlStrings = (files: Files, file: string): PlacedString[] => placedStrings(files, file, TOML_SYNTAX);

/** The values at a path, or in the list there. */
export const valuesAt = (strings: PlacedString[], ...prefix: string[]): string[] =>
  strings.filter(({ path }) => prefix.every((key, index) => path[index] === key)).map(({ value }) => value);

export interface LockedPackage {
  name: string;
  version: string;
  source?: unknown;
  dependencies?: unknown;
}

/** Cargo, uv and Poetry all lock in a list of tables named `package`. */
export const lockedPackages = (files: Files, lock: string | undefined): LockedPackage[] =>
  lock ? files.parse(lock, (text) => [...((parseToml(text).package ?? []) as unknown as LockedPackage[])]) : [];
