import type { JsonObject } from "../../../model/json.ts";

/** The rows of each table in a text, by its header. */
export function tableRows(text: string): JsonObject[] {
  return (text.match(/(?:^\|.*\n?)+/gm) ?? []).flatMap((table) => {
    const [header = [], ...rows] = table
      .trim()
      .split("\n")
      .map((line) => line.split("|").slice(1));
    return rows.map((cells) => Object.fromEntries(header.map((name, index) => [name, cells[index] ?? ""])));
  });
}

/** The `Name: value` lines of a text. A row ends where its first name comes again. `keyOf` says which names count, and as what. */
export function labelledRows(text: string, keyOf: (name: string) => string): JsonObject[] {
  const rows: Map<string, [string, string]>[] = [];
  let opening: string | undefined;
  for (const [, name = "", value = ""] of text.matchAll(
    /(?:^(?:- )?|(?<=\. ))([A-Z][\w -]{1,30}): (.+?)(?=\.? ?$|\. )/gm,
  )) {
    const key = keyOf(name);
    if (!key) continue;
    opening ??= name;
    if (name === opening) rows.push(new Map());
    if (!rows.at(-1)?.has(key)) rows.at(-1)?.set(key, [name, value]);
  }
  return rows.map((row) => Object.fromEntries(row.values()));
}
