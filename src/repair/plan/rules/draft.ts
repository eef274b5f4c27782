import type { ContractChange } from "../../../model/change.ts";
import { ensure } from "../../../model/maps.ts";
import { type Found, type Survey, usageOf } from "../../impact/survey.ts";
import { stillParses } from "../../source/languages.ts";
import { applyEdits, distinctEdits } from "../edits.ts";
import type { Action, Edit, Question, Uncertainty, Usage } from "../format.ts";

/** A plan while it is being written. */
export class Draft {
  readonly survey: Survey;
  readonly usages = new Map<string, Usage>();
  readonly actions: Action[] = [];
  readonly questions: Question[] = [];
  /** Why a usage has no action. */
  readonly leftAlone = new Map<Usage, string>();
  /** What remains to do at usages that have an action. */
  readonly remarks: Uncertainty[] = [];

  constructor(survey: Survey) {
    this.survey = survey;
    for (const { usage } of [...survey.found.values()].flat()) this.usages.set(usage.id, usage);
  }

  leave(found: Found[], reason: string): void {
    for (const { usage } of found) this.leftAlone.set(usage, reason);
  }

  /** The ids of the usages, and of one more for each file that is edited and has none of them, such as a base URL's. */
  covering(change: ContractChange, found: Found[], edits: Edit[]): string[] {
    const files = new Set(found.map(({ usage }) => usage.file));
    const added = edits.flatMap((site) => {
      if (files.has(site.file)) return [];
      files.add(site.file);
      const reason = `it is part of a request to ${change.operation}`;
      const usage = usageOf(
        change,
        { site, kind: "literal", confidence: "high", reason },
        this.survey.project.get(site.file),
      );
      return [ensure(this.usages, usage.id, () => usage)];
    });
    return [...new Set([...found.map(({ usage }) => usage), ...added].map(({ id }) => id))];
  }

  /** Why these edits cannot be made at all. */
  unwritable(edits: Edit[]): string | undefined {
    const file = edits.find(({ file }) => this.survey.project.get(file).source.lossy)?.file;
    return file && `${file} is not UTF-8 text`;
  }

  /** Why these edits cannot be made together with those of the actions so far. */
  conflict(edits: Edit[]): string | undefined {
    const byFile = new Map<string, Edit[]>();
    for (const edit of edits) ensure(byFile, edit.file, () => []).push(edit);
    for (const edit of this.actions.flatMap((action) => action.edits)) byFile.get(edit.file)?.push(edit);
    for (const [file, own] of byFile) {
      const { text } = this.survey.project.get(file).source;
      try {
        if (!stillParses(file, text, applyEdits(text, own))) return `${file} would no longer parse`;
      } catch {
        return `it overlaps another edit in ${file}`;
      }
    }
    return this.unwritable(edits);
  }

  act(action: Omit<Action, "id">): void {
    this.actions.push({ id: `a${this.actions.length + 1}`, ...action, edits: distinctEdits(action.edits) });
  }

  ask(question: Omit<Question, "id">): void {
    this.questions.push({ id: `q${this.questions.length + 1}`, ...question });
  }

  uncertain(): Uncertainty[] {
    const planned = new Set(this.actions.flatMap(({ usages }) => usages));
    const entries = new Map<string, Uncertainty>();
    for (const [{ id, change }, reason] of this.leftAlone)
      if (!planned.has(id))
        ensure(entries, `${change} ${reason}`, () => ({ change, usages: [] as string[], reason })).usages.push(id);
    return [...this.remarks, ...entries.values()];
  }
}
