import { parseDocuments } from "../../fixture/document.ts";
import type { Plan } from "../plan/format.ts";
import type { Sandbox } from "../sandbox/sandbox.ts";
import { languageOf, stillParses } from "../source/languages.ts";
import type { PlannedCheck } from "../verdict/checks.ts";
import type { Evidence } from "../verdict/evidence.ts";
import { judge } from "../verdict/judge.ts";
import { type FileChange, unifiedDiff } from "../workspace/patch.ts";
import { Workspace } from "../workspace/workspace.ts";
import { findOldNames, type OldName } from "./old-names.ts";
import { type CheckProgress, runBeforeAndAfter, withoutRunning } from "./run-checks.ts";
import { readPlannedFiles, type Sources } from "./sources.ts";
import { type DecidedStep, editedFiles, isApplied } from "./steps.ts";
import { unplannedOf, unresolvedOf } from "./trace.ts";

export interface Attempt {
  plan: Plan;
  repository: string;
  sources: Sources;
  steps: DecidedStep[];
  sandbox: Sandbox;
  checks: PlannedCheck[];
  onProgress: (progress: CheckProgress) => void;
}

export interface Tried {
  evidence: Evidence;
  changes: FileChange[];
  oldNames: OldName[];
  /** The `.env` files that the checks did not get. */
  withheld: string[];
}

function succeeds(work: () => unknown): boolean {
  try {
    return work() !== false;
  } catch {
    return false;
  }
}

function parseResult({ file, before = "", after = "" }: FileChange): NonNullable<Evidence["parsed"]> {
  if (languageOf(file)) return [{ file, parses: stillParses(file, before, after) }];
  const parse = /\.json$/i.test(file)
    ? JSON.parse
    : /\.ya?ml$/i.test(file) && ((text: string) => parseDocuments(text, file));
  const parses = (text: string): boolean => succeeds(() => parse && [parse(text.replace(/^\ufeff/, ""))]);
  return parses(before) ? [{ file, parses: parses(after) }] : [];
}

/** Makes the approved edits in a scratch copy, runs the checks, and gathers what the verifier will see. */
export async function tryPatch(attempt: Attempt): Promise<Tried> {
  const { plan, sources, steps, sandbox, checks } = attempt;
  const applied = steps.filter(isApplied);
  const patched = editedFiles(
    applied.flatMap(({ edits }) => edits),
    sources.texts,
  );
  const before = new Workspace(attempt.repository, sandbox);
  let after: Workspace | undefined;
  try {
    // The files may have changed while a person was reading.
    readPlannedFiles(plan, before.root);
    const copy = before.fork();
    after = copy;
    copy.write(patched);
    const changes = copy.changes();
    const oldNames = findOldNames(applied, sources, patched);
    const filesOf = (some: DecidedStep[]): string[] => [
      ...new Set(some.flatMap(({ usages }) => usages.map(({ file }) => file))),
    ];
    const evidence: Evidence = {
      checks: [],
      patch: unifiedDiff(changes),
      allowedFiles: filesOf(applied).sort(),
      modelEdited: [
        ...new Set(applied.flatMap(({ origin, edits }) => (origin === "model" ? edits.map(({ file }) => file) : []))),
      ],
      unsandboxed: sandbox.absence,
      parsed: changes.flatMap(parseResult),
      usages: oldNames.map(({ file, line, identifier, remains }) => ({ file, line, identifier, remains })),
      unresolved: unresolvedOf(steps),
      unplanned: unplannedOf(plan),
    };
    evidence.checks =
      judge(evidence).verdict === "fail"
        ? withoutRunning(checks, "it was not run, since the patch had already failed")
        : await runBeforeAndAfter(checks, { before, after }, attempt.onProgress);
    // A generator or a formatter may have undone the patch before the tests ran.
    for (const { file, after: text } of changes)
      if (!succeeds(() => copy.read(file) === text))
        evidence.unresolved?.push(`A check rewrote ${file}, so it may have tried other code than the patch.`);
    return { evidence, changes, oldNames, withheld: before.withheld };
  } finally {
    after?.dispose();
    before.dispose();
  }
}
