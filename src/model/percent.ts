/** A lone surrogate, on which `encodeURIComponent` would throw, goes as U+FFFD. */
export const percentEncoded = (text: string): string => encodeURIComponent(Buffer.from(text).toString());

/** Text with a broken escape stays as it is. */
export function percentDecoded(text: string): string {
  try {
    return text.includes("%") ? decodeURIComponent(text) : text;
  } catch {
    return text;
  }
}
