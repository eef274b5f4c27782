import { ensure } from "../../../model/maps.ts";
import { ECOSYSTEMS } from "../ecosystems.ts";
import type { Upgrade } from "../project.ts";

/** The manifests with these upgrades written in. Only the versions change, so comments and layout stay. */
export function bumped(upgrades: Upgrade[], read: (file: string) => string | undefined): Map<string, string> {
  const edits = new Map<string, Map<number, { end: number; text: string }>>();
  for (const upgrade of upgrades)
    for (const { span, wanted } of upgrade.dependencies.flatMap(({ declarations }) => declarations)) {
      const text = ECOSYSTEMS[upgrade.project.ecosystem].rewrite(wanted, upgrade);
      if (!span || text === wanted) continue;
      // In YAML a value that begins with `>` has to be quoted.
      const isBare = span.file.endsWith(".yaml") && !/["']/.test(read(span.file)?.[span.end] ?? "");
      ensure(edits, span.file, () => new Map()).set(span.start, {
        end: span.end,
        text: isBare && text[0] === ">" ? `"${text}"` : text,
      });
    }
  return new Map(
    [...edits].map(([file, places]) => [
      file,
      [...places]
        .sort(([left], [right]) => right - left)
        .reduce((whole, [start, { end, text }]) => whole.slice(0, start) + text + whole.slice(end), read(file) ?? ""),
    ]),
  );
}
