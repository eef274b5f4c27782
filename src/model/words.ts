/** `1,234.5`. Not by `toLocaleString`, whose first call loads tables for 10 ms. */
export const grouped = (value: number): string => String(value).replace(/(?<!\.\d*)\B(?=(?:\d{3})+(?!\d))/g, ",");

export const plural = (count: number, noun: string, many = `${noun}s`): string =>
  `${grouped(count)} ${count === 1 ? noun : many}`;

/** `a, b, c and 4 more`. */
export function listSome(items: readonly string[], most = 5, total = items.length): string {
  const shown = items.slice(0, most).join(", ");
  return total > most ? `${shown} and ${grouped(total - most)} more` : shown;
}

export const shellWord = (text: string): string =>
  /^[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;

export const escapeRegExp = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
