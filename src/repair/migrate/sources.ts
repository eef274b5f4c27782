import { CutoverError } from "../../model/errors.ts";
import { sha256 } from "../../model/hash.ts";
import { listSome } from "../../model/words.ts";
import type { Edit, Plan, Usage } from "../plan/format.ts";
import { Lines } from "../source/lines.ts";
import { readConfined } from "../workspace/paths.ts";

/** How much of a long line is shown on each side of an edit. */
const MARGIN = 120;

/** The plan's files as they are under `root`. One that is not what the plan was made from is refused. */
export function readPlannedFiles(plan: Plan, root: string): Map<string, string> {
  const texts = new Map<string, string>();
  const stale: string[] = [];
  for (const [file, hash] of Object.entries(plan.files)) {
    const text = readConfined(root, file);
    if (text !== undefined && sha256(text) === hash) texts.set(file, text);
    else stale.push(`${file} ${text === undefined ? "is gone" : "has changed"}`);
  }
  if (stale.length === 0) return texts;
  throw new CutoverError("input", `the plan is stale, so nothing was applied: ${listSome(stale)}`, {
    mend: "Make the plan again with cutover migrate plan.",
  });
}

export type ShownUsage = Pick<Usage, "id" | "file" | "line" | "symbol" | "context" | "confidence">;

/** The whole lines that an edit touches, as they are and as they would be. */
export interface ShownEdit {
  file: string;
  line: number;
  before: string;
  after: string;
}

/** What a person is shown comes from the files, never from what the plan says of them. */
export class Sources {
  readonly texts: Map<string, string>;
  readonly #lines: Map<string, Lines>;

  constructor(texts: Map<string, string>) {
    this.texts = texts;
    this.#lines = new Map([...texts].map(([file, text]) => [file, new Lines(text)]));
  }

  usage({ id, file, start, line, symbol, context, confidence }: Usage): ShownUsage {
    const lines = this.#lines.get(file);
    return {
      id,
      file,
      line: lines?.lineAt(start) ?? line,
      symbol,
      context: lines?.contextAt(start) ?? context,
      confidence,
    };
  }

  edit({ file, start, end, before, after }: Edit): ShownEdit {
    const [text, lines] = [this.texts.get(file) as string, this.#lines.get(file) as Lines];
    const line = lines.lineAt(start);
    const lead = text.slice(Math.max(lines.startOf(line), start - MARGIN), start).replace(/^\ufeff/, "");
    const rest = text.slice(end, Math.min(lines.startOf(lines.lineAt(end) + 1), end + MARGIN)).trimEnd();
    const shown = (middle: string): string => (lead + middle + rest).replaceAll("\r\n", "\n");
    return { file, line, before: shown(before), after: shown(after) };
  }
}
