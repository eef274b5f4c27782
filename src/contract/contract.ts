import type { Contract, ContractSource, Violation } from "../model/contract.ts";
import { type DeclaredOperation, listOperations } from "./operations.ts";
import { References } from "./references.ts";
import { type AnswerCheck, operationCheck } from "./responses.ts";
import { Router } from "./router.ts";
import { Schemas } from "./schema/schemas.ts";

const MAX_VIOLATIONS = 50;

/** Keeps one of each kind before any repeat, so that a fault in every item of a list cannot hide another. */
function capped(violations: Violation[]): Violation[] {
  if (violations.length <= MAX_VIOLATIONS) return violations;
  const firstOfKind = new Map<string, Violation>();
  for (const violation of violations) {
    const { rule, keyword, path } = violation;
    const kind = JSON.stringify([rule, keyword, path.map((key) => (typeof key === "number" ? 0 : key))]);
    if (!firstOfKind.has(kind)) firstOfKind.set(kind, violation);
  }
  const leaks = [...firstOfKind.values()].filter(({ rule }) => rule === "write-only-shown");
  const kept = new Set([...new Set([...leaks, ...firstOfKind.values(), ...violations])].slice(0, MAX_VIOLATIONS));
  return violations.filter((violation) => kept.has(violation));
}

/** Makes a loaded contract ready to check answers. It does no I/O, and compiles a schema only when one needs it. */
export function openContract(source: ContractSource): Contract {
  const unchecked = new Set<string>();
  const note = (sentence: string) => void unchecked.add(sentence);
  const references = new References(source);
  const operations = listOperations(references);
  const router = new Router(operations, note);
  const schemas = new Schemas(references, note);
  const checks = new Map<DeclaredOperation, AnswerCheck>();

  return {
    operations: operations.map(({ summary }) => summary),
    match: (method, path) => router.find(method, path)?.summary,
    check(method, path, answer) {
      const operation = router.find(method, path);
      if (!operation) {
        const message = "the contract has no operation for this method and path";
        return [{ rule: "undeclared-operation", path: ["status"], message }];
      }
      let check = checks.get(operation);
      if (!check) {
        check = operationCheck(operation, schemas);
        checks.set(operation, check);
      }
      return capped(check(answer, method.length === 4 && method.toUpperCase() === "HEAD"));
    },
    unchecked: () => [...unchecked].sort(),
  };
}
