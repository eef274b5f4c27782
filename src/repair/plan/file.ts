import { dirname, resolve } from "node:path";
import { git } from "../../candidate/listing.ts";
import { readDocument } from "../../fixture/document.ts";
import { At } from "../../fixture/located.ts";
import { replaceFile } from "../../packet/replace-file.ts";
import { portablePath } from "../../pins/code.ts";
import { VERSION } from "../../version.ts";
import { type Edit, PLAN_FORMAT, type Plan, type PlanProvenance, type Question } from "./format.ts";
import { planSchema } from "./schema.ts";

type Contents = Omit<Plan, "format" | "repository" | "files" | "provenance"> & { provenance?: Partial<PlanProvenance> };

export const possibleEdits = ({ choices = [], blanks = [], edits = [] }: Question): Edit[] => [
  ...edits,
  ...choices.flatMap(({ edits }) => edits),
  ...blanks,
];

/** Completes a plan that is to lie in `folder`. The files that it may edit are those of the usages that it plans for. */
export function makePlan(repository: string, folder: string, { provenance, ...contents }: Contents): Plan {
  const planned = new Set([...contents.actions, ...contents.questions].flatMap(({ usages }) => usages));
  const files = contents.usages.filter(({ id }) => planned.has(id)).map(({ file, fileHash }) => [file, fileHash]);
  return {
    format: PLAN_FORMAT,
    repository: {
      path: portablePath(folder, repository) || ".",
      commit: git(repository, "rev-parse", "--verify", "HEAD")?.trim(),
    },
    files: Object.fromEntries(files),
    ...contents,
    provenance: { cutover: VERSION, createdAt: new Date().toISOString(), ...provenance },
  };
}

export const writePlan = (file: string, plan: Plan): void => replaceFile(file, [JSON.stringify(plan, null, 2), "\n"]);

export const repositoryOf = (plan: Plan, file: string): string => resolve(dirname(file), plan.repository.path);

/** Reads a plan, and checks that it holds together. Whether it fits the repository is for the one who applies it. */
export function readPlan(file: string): Plan {
  const document = readDocument(file);
  const at = new At(document);
  const plan = document.value as unknown as Plan;
  if (plan.format === undefined || !plan.actions)
    at.fail("this is not a plan", "Write one with `cutover migrate plan`.");
  if (plan.format !== PLAN_FORMAT)
    at.in("format").fail(`this plan has format ${plan.format}, and this Cutover reads format ${PLAN_FORMAT}`);
  at.validate(document.value, planSchema);
  checkReferences(plan, at);
  return plan;
}

function checkReferences(plan: Plan, at: At): void {
  for (const file of Object.keys(plan.files)) {
    if (/^[a-z]:|[\\\0]|(^|\/)(\.{0,2}|\.git)(\/|$)/i.test(file))
      at.in("files", file).fail(`"${file}" is not a plain path inside the repository`, undefined, "key");
  }
  const changes = new Set(plan.changes.map(({ id }) => id));
  const usages = new Set(plan.usages.map(({ id }) => id));
  const ids = new Set<string>();
  for (const list of ["actions", "questions"] as const) {
    for (const [index, entry] of plan[list].entries()) {
      const here = at.in(list, index);
      if (ids.has(entry.id)) here.in("id").fail(`the id "${entry.id}" stands twice`);
      ids.add(entry.id);
      if (!changes.has(entry.change)) here.in("change").fail(`the plan has no change "${entry.change}"`);
      for (const id of entry.usages) if (!usages.has(id)) here.in("usages").fail(`the plan has no usage "${id}"`);
      for (const { file, start, end, before } of "origin" in entry && list === "actions"
        ? entry.edits
        : possibleEdits(entry as Question)) {
        if (!Object.hasOwn(plan.files, file))
          here.fail(`${entry.id} edits "${file}", which is not in the plan's files`);
        if (end - start !== before.length) here.fail(`an edit of ${entry.id} is not as long as the text it replaces`);
      }
    }
  }
}
