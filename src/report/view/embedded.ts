/** JSON that is safe inside a script element: with no `<` in it, no text can end the element or open a comment. */
export const embedded = (value: unknown): string => JSON.stringify(value).replaceAll("<", "\\u003c");
