import type { FileDiff } from "../../contract/diff/files.ts";
import type { ContractChange } from "../../model/change.ts";
import { sha256 } from "../../model/hash.ts";
import { ensure } from "../../model/maps.ts";
import type { Usage } from "../plan/format.ts";
import type { SkippedFile } from "../source/files.ts";
import { Api } from "./match/api.ts";
import { MentionedUses } from "./mentioned-uses.ts";
import { type CodeFile, Project, parsedAhead } from "./project/project.ts";
import { type Trace, trace } from "./trace.ts";
import { tracedUses, type Use } from "./traced-uses.ts";
import { canBeUsed, Wanted } from "./wanted.ts";

export interface Found extends Use {
  usage: Usage;
}

export interface Survey {
  project: Project;
  api: Api;
  trace: Trace;
  changes: ContractChange[];
  /** In the order of the changes, and then by file and line. */
  found: Map<ContractChange, Found[]>;
  skipped: SkippedFile[];
}

export function usageOf(
  change: ContractChange,
  { site: { file, start, end }, kind, confidence, reason }: Use,
  { lines, symbols, source }: CodeFile,
): Usage {
  return {
    id: `u-${sha256(`${change.id} ${file} ${start}`).slice(0, 12)}`,
    change: change.id,
    file,
    line: lines.lineAt(start),
    symbol: symbols.nameAt(start),
    context: lines.contextAt(start),
    kind,
    confidence,
    reason,
    fileHash: source.hash,
    start,
    end,
  };
}

/** Finds each usage of each change in a repository. */
export async function survey({ changes, old }: FileDiff, repository: string): Promise<Survey> {
  const project = new Project(repository);
  const api = new Api(old);
  const usable = changes.filter(canBeUsed);
  const wanted = new Wanted(usable, api);
  const traced = await trace(project, api, wanted);
  const byFile = new Map<string, [ContractChange, Use][]>();
  for (const change of usable)
    for (const use of tracedUses(change, traced, api).values())
      ensure(byFile, use.site.file, () => []).push([change, use]);

  const mentioned = new MentionedUses(usable, traced, wanted);
  const found = new Map(changes.map((change): [ContractChange, Found[]] => [change, []]));
  const hits = [...project.files]
    .map(([file, code]) => ({ code, own: byFile.get(file) ?? [], offsets: mentioned.offsetsIn(code) }))
    .filter(({ own, offsets }) => own.length + offsets.length > 0);
  for await (const { code, own, offsets } of parsedAhead(
    hits,
    (hit) => hit.offsets.length > 0 || hit.code.symbols.needTree,
  )) {
    // A place that is known to belong to one change is no lookalike of another.
    const taken = new Set(
      own.flatMap(([change, { site, kind, confidence }]) => [
        `${change.id} ${site.end}`,
        confidence === "high" && kind !== "url" ? site.end : "",
      ]),
    );
    const others = mentioned
      .in(code, offsets)
      .filter(([change, { site }]) => !taken.has(`${change.id} ${site.end}`) && !taken.has(site.end));
    const uses = [...own, ...others].sort(([, left], [, right]) => left.site.start - right.site.start);
    for (const [change, use] of uses) found.get(change)?.push({ ...use, usage: usageOf(change, use, code) });
    const broken = offsets.find((offset) => code.outline.around(offset).some(({ kind }) => kind === "ERROR"));
    if (broken !== undefined)
      project.skipped.push({
        file: code.source.file,
        reason: `its syntax is not understood around line ${code.lines.lineAt(broken)}`,
      });
    code.release();
  }
  const cutShort = [...traced.cutShort].map((file) => ({
    file,
    reason: "a function in it leads to more code than is followed",
  }));
  return { project, api, trace: traced, changes, found, skipped: [...project.skipped, ...cutShort] };
}
