// Formats with a row on each line.
import { changed } from "./switches.mjs";

const cell = (text) => (changed("csv-all-quoted") || /[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);

export function csv(rows, extra) {
  const end = changed("csv-line-feeds") ? "\n" : "\r\n";
  const lines = [Object.keys(rows[0]), ...rows.map(Object.values)].map((row) => row.map(cell).join(",") + end);
  return { type: "text/csv; charset=utf-8", body: lines.join(""), ...extra };
}

function line(row) {
  if (!changed("ndjson-respelled")) return JSON.stringify(row);
  const members = Object.entries(row).map(([name, value]) => `"${name}": ${JSON.stringify(value)}`);
  return `{ ${members.reverse().join(", ")} }`;
}

export const ndjson = (rows, extra) => ({
  type: "application/x-ndjson",
  body: rows.map((row) => `${line(row)}\n`).join(""),
  ...extra,
});
