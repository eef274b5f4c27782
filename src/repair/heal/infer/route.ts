import type { DeclaredOperation } from "../../../contract/operations.ts";
import type { CaseRequest } from "../../../model/case.ts";
import { pathOnly } from "../../../model/evidence.ts";
import { ensure } from "../../../model/maps.ts";
import { listSome } from "../../../model/words.ts";
import type { Refusal } from "../types.ts";
import type { History } from "./history.ts";
import type { Heir } from "./match-fields.ts";
import { matchPath } from "./match-path.ts";
import { alignedTemplate, carried, fullPath, guessedTemplate, knownTemplate, nameOf } from "./templates.ts";
import type { Terms } from "./terms.ts";

export interface PathMove {
  /** Templates with the same parameters. */
  from: string;
  to: string;
  /** The step's own new path, with no query. */
  path: string;
  evidence: string[];
}

export interface Routing {
  terms: Terms;
  history: History | undefined;
  /** The service has answered at a path that lacks the contract's base path. */
  servesBare: boolean;
  /** The matches so far, since many cases share an operation. */
  matches: Map<string, Heir | undefined>;
}

interface Routed {
  operation?: DeclaredOperation;
  move?: PathMove;
  doubt?: Refusal;
}

function heirOf(
  method: string,
  guess: string,
  earlier: DeclaredOperation | undefined,
  routing: Routing,
): Heir | undefined {
  const { terms, history } = routing;
  const told = earlier && history?.of(earlier, "operation");
  if (told?.replacement) return told.replacement;
  if (told?.isAmbiguous) return { candidates: told.candidates };
  const isOption = (each: DeclaredOperation): boolean => each.method === method && (!earlier || !history?.had(each));
  return ensure(routing.matches, `${method} ${guess}`, () =>
    matchPath(method, guess, terms.operations.filter(isOption)),
  );
}

/** A contract also matches a path without its base path, where the service may or may not. */
export const lacksBase = (path: string, operation: DeclaredOperation): boolean =>
  operation.basePaths.listed[0] !== "" && knownTemplate(pathOnly(path), operation) === pathOnly(operation.template);

/** With or without the base path, as the old path seems to have been. */
function newTemplate(path: string, operation: DeclaredOperation): string {
  const gap = (template: string): number => Math.abs(template.split("/").length - path.split("/").length);
  const [full, bare] = [fullPath(operation), pathOnly(operation.template)];
  return gap(bare) < gap(full) ? bare : full;
}

/** The operation that a request is for, and how its path has to change if the contract no longer has that path. */
export function findRoute({ method, path: target }: CaseRequest, routing: Routing): Routed {
  const { terms, history } = routing;
  const path = pathOnly(target);
  if (path.startsWith("{{")) return {};
  const routed = (
    operation: DeclaredOperation,
    move: Omit<PathMove, "evidence"> | undefined,
    evidence: string[],
  ): Routed => (move && move.path !== path ? { operation, move: { ...move, evidence } } : { operation });
  const earlier = history?.earlier.find(method, path);
  const present = terms.find(method, path);
  // `/users/search` may have moved, and still match `/users/{id}`.
  const successor = earlier && history?.of(earlier, "operation")?.replacement?.name;
  if (present && (!successor || (successor === nameOf(present) && lacksBase(path, present)))) {
    const needsBase = !routing.servesBare && lacksBase(path, present);
    const move = needsBase ? carried(path, present.template, fullPath(present)) : undefined;
    return routed(present, move, ["the contract puts a base path before it"]);
  }

  const guess = earlier ? knownTemplate(path, earlier) : guessedTemplate(path, terms.words);
  const heir = heirOf(method, guess, earlier, routing);
  const gone = `The contract has no ${method} ${guess}`;
  if (!heir || "unlike" in heir) {
    const mend = history ? "" : " If it moved, name the earlier contract with --from.";
    return { doubt: { code: "unrelated", reason: `${gone}, and its other operations are unrelated to that.${mend}` } };
  }
  if ("candidates" in heir) {
    const reason = `${gone}, and the match is ambiguous: it could be ${listSome(heir.candidates)}.`;
    return { doubt: { code: "ambiguous", reason } };
  }
  const operation = terms.operations.find((each) => nameOf(each) === heir.name);
  if (operation?.method === method) {
    const to =
      earlier && !routing.servesBare && !lacksBase(path, earlier) ? fullPath(operation) : newTemplate(path, operation);
    const move = carried(path, earlier ? guess : alignedTemplate(guess, fullPath(operation)), to);
    if (move) return routed(operation, move, heir.evidence);
  }
  const reason = `${gone}. It has become ${heir.name}, with another method or other parameters. Change the case by hand.`;
  return { doubt: { code: "restructured", reason } };
}
