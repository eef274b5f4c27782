// What this process is: which side, and which change it carries.
import { readFileSync } from "node:fs";

const { changes } = JSON.parse(readFileSync(new URL("../changes.json", import.meta.url), "utf8"));
const known = new Set(changes.map(({ change }) => change));
const active = process.env.CHANGE ?? "none";

// A misspelt name would otherwise run the unchanged service and score as a harmless rewrite.
if (!known.has(active)) throw new Error(`changes.json has no change named "${active}"`);

export const NEXT_API = process.env.API === "next";
export const changed = (name) => name === active;
