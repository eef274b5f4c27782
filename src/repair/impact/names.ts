/** The same for `amountCents`, `AmountCents` and `amount_cents`. */
export const folded = (name: string): string => name.replace(/[-_]/g, "").toLowerCase();

export const wordsOf = (name: string): string[] =>
  name
    .split(/[^A-Za-z0-9]+|(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])/)
    .filter(Boolean)
    .map((word) => word.toLowerCase());

/** A name of several words is seldom used for two things. */
export const isDistinctive = (name: string): boolean => wordsOf(name).length > 1;

const capitalized = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1);

/** `name` in the case convention of `model`. */
export function spelledLike(model: string, name: string): string {
  const words = wordsOf(name);
  if (/^[A-Z][A-Z0-9_]+$/.test(model)) return words.join("_").toUpperCase();
  if (/^[A-Z]/.test(model)) return words.map(capitalized).join("");
  return /[A-Z]/.test(model)
    ? words.map((word, index) => (index ? capitalized(word) : word)).join("")
    : words.join("_");
}
