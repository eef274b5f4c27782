const NAME = /[A-Za-z_$][\w$]*(?:(?:\.|::)[A-Za-z_$][\w$]*)*/g;
const STRING = /"[^"]*"|'[^']*'/g;
const COMMON =
  /^(\w*(Error|Exception)|ERR_ASSERTION|undefined|null|true|false|function|default|require|import|const|return|assert.*|this|self|test|node|error|object|string|type|e\.g|i\.e)$/i;
const PLAIN =
  /^(expect|error|should|value|test|fail|return|strict|equal|assert|function|undefin|defin|receiv|actual|cannot|read|propert|which|there|their)/;

/** The part of an entry that says what changed, without the part that says what to use now. */
export const subjectOf = (text: string): string =>
  text
    .replace(/\]\([^)]*\)|https?:\S+/g, "")
    .split(/(?<!^)\b(?:use|in favou?r of|replaced (?:by|with)|renamed to)\b/i)[0] as string;

const looksLikeCode = (name: string, text: string): boolean =>
  /[a-z][A-Z]|[._]|::/.test(name) ||
  [`\`${name}`, `${name}(`, `'${name}'`, `"${name}"`, `.${name}`].some((form) => text.includes(form));

/** The identifiers in a text, as opposed to its words. */
export const codeNames = (text: string): string[] =>
  [...new Set(text.match(NAME))].filter((name) => name.length > 1 && !COMMON.test(name) && looksLikeCode(name, text));

export const namesInCode = (line: string): string[] => codeNames(line.replace(STRING, ""));

const partsOf = (name: string): string[] => name.split(/\.|::/);

/** `req.query` stands for `req.query.owner`. Loosely, `parse` also stands for `lib.parse`, and the other way round. */
export function standsFor(name: string, used: string, loosely: boolean): boolean {
  const [left, right] = [partsOf(name), partsOf(used)];
  if (left.every((part, index) => part === right[index])) return left.length > 1 || right.length === 1;
  if (left.at(-1) !== right.at(-1)) return false;
  // A long name is the same thing whatever it is called on.
  return /[a-z][A-Z_]/.test(`${left.at(-1)}`) || (loosely && (left.length === 1 || right.length === 1));
}

/** The arguments of the first call of a name, with whatever is nested in them flattened. */
function argumentsOf(text: string, name: string): string[] {
  const at = text.indexOf(`${name}(`);
  let inner = text.slice(at + name.length + 1).replace(STRING, (string) => `'${string.replace(/\W/g, "")}'`);
  for (let depth = 0; depth < 5; depth++) inner = inner.replace(/\([^()]*\)|\{[^{}]*\}|\[[^[\]]*\]/g, "x");
  return at < 0 ? [] : (inner.split(")")[0] as string).split(",").map((each) => each.trim());
}

/** An entry about one way to call a function fits only a line that calls it so. None if it is about every way. */
export function callTest(subject: string, name: string): ((line: string) => boolean) | undefined {
  const described = argumentsOf(subject, name);
  const literals = described.filter((each) => each.startsWith("'"));
  if (literals.length > 0) return (line) => literals.every((each) => argumentsOf(line, name).includes(each));
  if (/signature/.test(subject)) return (line) => argumentsOf(line, name).length === described.length;
  return undefined;
}

/** The less common words of a text, without their endings. */
export const stems = (text: string): Set<string> =>
  new Set(
    (text.toLowerCase().match(/[a-z]{5,}/g) ?? [])
      .filter((word) => !PLAIN.test(word))
      .map((word) => word.replace(/(ed|ing|e?s|e)$/, "")),
  );
