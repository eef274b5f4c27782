import { Route } from "../../../compare/mapping/mapping.ts";
import type { DeclaredOperation } from "../../../contract/operations.ts";
import { pathOnly } from "../../../model/evidence.ts";

const PARAMETER = /\{[^{}]*\}/g;
const VERSION = /^(v\d+([a-z._]+\d+)*[a-z]*|20\d\d-\d\d(-\d\d)?)$/i;

export const parametersIn = (template: string): string[] => template.match(PARAMETER) ?? [];
export const nameOf = ({ method, template }: DeclaredOperation): string => `${method} ${template}`;
export const fullPath = ({ basePaths, template }: DeclaredOperation): string =>
  basePaths.listed[0] + pathOnly(template);

/** A path with `{}` for each segment that holds a value. `words` are the segments of the contract's paths. */
export function guessedTemplate(path: string, words: ReadonlySet<string>): string {
  const isValue = (segment: string, index: number): boolean =>
    segment.includes("{{") ||
    (/[^a-zA-Z_-]/.test(segment) && !words.has(segment) && !(index <= 2 && VERSION.test(segment)));
  return path
    .split("/")
    .map((segment, index) => (isValue(segment, index) ? "{}" : segment))
    .join("/");
}

/** The template of a path that an operation matches, with the base path as the case has it. */
export function knownTemplate(path: string, { template }: DeclaredOperation): string {
  const own = pathOnly(template).split("/").slice(1);
  return [...path.split("/").slice(0, -own.length), ...own].join("/");
}

/** A value may be a plain word, as in `/users/alice`. It is taken for one where the new template has a parameter. */
export function alignedTemplate(guess: string, template: string): string {
  const [mine, theirs] = [guess.split("/"), template.split("/")];
  if (parametersIn(guess).length >= parametersIn(template).length) return guess;
  const facing = (index: number): string => theirs[theirs.length - mine.length + index] ?? "";
  return mine.map((segment, index) => (index > 1 && facing(index).includes("{") ? "{}" : segment)).join("/");
}

/** Carries a path's values over: by name where the names stayed, and else by order. `from` gets the new names. */
export function carried(path: string, old: string, to: string): { from: string; to: string; path: string } | undefined {
  const [before, after] = [parametersIn(old), parametersIn(to)];
  if (before.length !== after.length) return undefined;
  const queue = [...after];
  const from = before.every((name) => after.includes(name)) ? old : old.replace(PARAMETER, () => queue.shift() ?? "");
  const route = (template: string): Route =>
    new Route(`* ${template.replace(PARAMETER, (name) => `{p${after.indexOf(name)}}`)}`);
  const values = route(from).match(path);
  return values && { from, to, path: route(to).fill(values) };
}
