import { field, type Node } from "./node.ts";

export type Version = "2.0" | "3.0" | "3.1" | "3.2";

export function versionOf(root: Node): Version | undefined {
  if (/^2(\.0)?$/.test(String(field(root, "swagger")))) return "2.0";
  return /^(3\.[012])(\.\d+(-\w+)?)?$/.exec(String(field(root, "openapi")))?.[1] as Version | undefined;
}

/** From 3.1 on a schema is JSON Schema 2020-12; before, it is a dialect of draft 4. */
export const hasModernSchemas = (version: Version): boolean => version === "3.1" || version === "3.2";
