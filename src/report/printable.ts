/** Text from users and servers stays text in a terminal: no escape sequence, line break or change of direction gets through. */
export const printable = (text: string, keepLines = false): string =>
  text.replace(/[\p{Cc}\u2028\u2029\u202a-\u202e\u2066-\u2069]/gu, (character) =>
    keepLines && (character === "\n" || character === "\t")
      ? character
      : `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
