export const plural = (count: number, noun: string, many = `${noun}s`): string =>
  `${count.toLocaleString("en-US")} ${count === 1 ? noun : many}`;

/** `a, b, c and 4 more`. */
export function listSome(items: readonly string[], most = 5, total = items.length): string {
  const shown = items.slice(0, most).join(", ");
  return total > most ? `${shown} and ${(total - most).toLocaleString("en-US")} more` : shown;
}

export const shellWord = (text: string): string =>
  /^[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
