/** Whether a text needs no quotes in block or flow style, and is not read as a number, a boolean or null. */
export const isPlain = (text: string): boolean => /^(?!(?:true|false|null)$)[A-Za-z_$/][\w$/.?&=%~+-]*$/i.test(text);
