import { diffContracts } from "../../contract/diff/diff.ts";
import { diffFiles } from "../../contract/diff/files.ts";
import type { ContractChange } from "../../model/change.ts";
import type { ContractSource } from "../../model/contract.ts";
import { CutoverError } from "../../model/errors.ts";
import type { Fixture, Side } from "../../model/fixture.ts";
import type { ContractSources } from "../../packet/format.ts";
import { History } from "./infer/history.ts";
import { lacksBase } from "./infer/route.ts";
import type { Context } from "./infer/step.ts";
import { Terms } from "./infer/terms.ts";
import type { Subject } from "./subjects.ts";
import type { HealOptions } from "./types.ts";

/** For each side that has a contract: what a step is held against. */
export type Contexts = Partial<Record<Side, Context>>;

function contextOf(
  fixture: Fixture,

  source: ContractSource,
  earlier?: { old: ContractSource; changes: ContractChange[] },
): Context {
  const sent = [...fixture.identities.values()]
    .flatMap(Object.values)
    .flatMap(({ headers, query }) => [headers, query]);

  return {
    terms: new Terms(source),
    history: earlier && new History(new Terms(earlier.old), earlier.changes),
    credentials: new Set(sent.flatMap(Object.keys).map((name) => name.toLowerCase())),
    servesBare: false,
    matches: new Map(),
  };
}

export async function contextsOf(
  fixture: Fixture,
  sources: ContractSources,
  { from, cwd }: HealOptions,
): Promise<Contexts> {
  // The cases are in the legacy's terms, so that is the contract that an earlier one led to.
  const present = fixture.legacy?.contract ?? fixture.candidate.contract;
  if (from !== undefined && !present)
    throw new CutoverError("usage", "--from names an earlier contract, and the fixture has none to compare it with");
  const given = from !== undefined && present ? await diffFiles({ old: from, new: present, cwd }) : undefined;
  const { legacy, candidate } = sources;
  const between = legacy &&
    candidate &&
    legacy !== candidate && { old: legacy, changes: diffContracts(legacy, candidate) };
  return {
    legacy: legacy && contextOf(fixture, legacy, given),
    candidate: candidate && contextOf(fixture, candidate, between || given),
  };
}

/** A side's context, with what the first replay showed of its paths. */
export function informed(contexts: Contexts, side: Side, subjects: readonly Subject[]): Context | undefined {
  const context = contexts[side];
  if (!context?.terms.operations.some(({ basePaths }) => basePaths.listed[0])) return context;
  const servesBare = subjects.some(({ case: { steps }, before }) =>
    steps.some(({ request: { method, path } }, index) => {
      const operation = /^(?!401|404)[2-4]/.test(before.steps[index]?.[side] ?? "") && context.terms.find(method, path);
      return operation && lacksBase(path, operation);
    }),
  );
  return { ...context, servesBare };
}
