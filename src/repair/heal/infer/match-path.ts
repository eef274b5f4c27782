import { matchOperations } from "../../../contract/diff/rename/operations.ts";
import { ENOUGH } from "../../../contract/diff/rename/pair-up.ts";
import { meaningOf, spelledWords } from "../../../contract/diff/rename/words.ts";
import { textField } from "../../../contract/node.ts";
import type { DeclaredOperation } from "../../../contract/operations.ts";
import type { Heir } from "./match-fields.ts";
import { alignedTemplate, fullPath, nameOf, parametersIn } from "./templates.ts";

interface Likely {
  operation: DeclaredOperation;
  evidence: string[];
}

/** A path may gain or lose a segment. One that has another in its place, as `assets` for `functions`, is a sibling. */
function isNested(one: string, other: string): boolean {
  const [mine = [], theirs = []] = [one, other].map((path) =>
    path
      .split("/")
      .filter((segment) => !/\{|^(api|v\d.*)$/.test(segment))
      .map((segment) => meaningOf(segment).join()),
  );
  return mine.every((word) => theirs.includes(word)) || theirs.every((word) => mine.includes(word));
}

function judged(method: string, template: string, options: DeclaredOperation[]): { taken: Likely[]; open: Likely[] } {
  const routes = options.map((operation) => ({ method, path: fullPath(operation), shape: [], operation }));
  const old = { method, path: template, shape: [], operation: undefined };
  const { taken, open } = matchOperations<typeof old | (typeof routes)[number]>([old], routes);
  const likely = (matches: typeof taken): Likely[] =>
    matches.flatMap(({ new: { operation }, evidence }) => (operation ? [{ operation, evidence }] : []));
  const near = open.filter(({ score, new: now }) => score >= ENOUGH || isNested(template, now.path));
  return { taken: likely(taken), open: likely(near) };
}

/** A resource that was renamed often keeps its operationId: `createUser` at `/accounts` was at `/users`. */
function namedAfter(template: string, operation: DeclaredOperation): Likely[] {
  const id = textField(operation.node, "operationId") ?? "";
  const resource = template.split("/").findLast((segment) => !segment.includes("{")) ?? "";
  const isAlike = parametersIn(template).length === parametersIn(operation.template).length;
  const afterVerb = spelledWords(id.replace(/[_-]?by[_-]?id$/i, ""))
    .slice(1)
    .join(" ");
  const isNamed = resource !== "" && meaningOf(afterVerb).join() === meaningOf(resource).join();
  return isAlike && isNamed ? [{ operation, evidence: [`its operationId, ${id}, names the old resource`] }] : [];
}

/** Where a path has gone, among operations of its method. A case tells less than a contract: only its path. */
export function matchPath(method: string, guess: string, options: DeclaredOperation[]): Heir | undefined {
  const readings = [...new Set([guess, ...options.map((each) => alignedTemplate(guess, fullPath(each)))])];
  const [literal, ...others] = readings.map((template) =>
    judged(
      method,
      template,
      options.filter((each) => alignedTemplate(guess, fullPath(each)) === template),
    ),
  );
  // From the surest to the least sure. The first that finds anything decides, and it has to find just one.
  const found = [
    literal?.taken,
    others.flatMap(({ taken }) => taken),
    literal?.open,
    others.flatMap(({ open }) => open),
    options.flatMap((each) => namedAfter(alignedTemplate(guess, fullPath(each)), each)),
  ];
  const tier = found.findIndex((some) => some?.length);
  const [first, ...rivals] = found[tier] ?? [];
  if (!first) return undefined;
  if (rivals.length > 0) return { candidates: [first, ...rivals].map(({ operation }) => nameOf(operation)) };
  // Trying a repair sends it, so a request that deletes a whole collection is not sent on a likeness.
  const isRash = tier > 1 && method === "DELETE" && !first.operation.template.endsWith("}");
  return isRash ? undefined : { name: nameOf(first.operation), evidence: first.evidence };
}
