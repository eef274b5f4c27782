import { isIdName, isNumeric, looksRandom, maskVolatile } from "../../compare/noise/ids.ts";
import { isScalar, type JsonObject, type Scalar } from "../../model/json.ts";

const NAMES_SOMEONE =
  /^@?(?:owner|user|customer|account|tenant|author|member|email|login|(?:user|full|last|display)_?name)$/i;
const NAMES_SOMETHING = /^@?(?:name|sku|slug)$/i;
const NOTICE = /^@?(?:message|msg|status|state|detail|reason|error|label|type|kind|code|unit|timezone)$/i;
const WORD = /[\w.+-]{1,64}@[\w-]{1,64}\.[\w.-]{1,128}|[\w-]{5,}/g;
const DATE_OR_VERSION = /^(?:\d{4}-\d\d(?:-\d\d)?|<time>|v?\d+(?:\.\d+)+)$/;
const CLAUSE_END = /[:;] | [-|–] |["\t\n]/;
const SHORTEST_TEXT = 5;
const LONGEST_SEARCHED = 10_000;

export interface ShownText {
  text: string;
  /** Rare enough that showing it cannot be a wrong answer that happens to be another's right one. */
  distinctive: boolean;
}

function isDistinctiveNumber(text: string, field: string): boolean {
  const digits = text.replace(/\D/g, "");
  if (isIdName(field)) return digits.length >= 4;
  return maskVolatile(text) === text && digits.replace(/^0+|0+$/g, "").length >= 7;
}

function isDistinctiveText(text: string, field: string): boolean {
  if (DATE_OR_VERSION.test(maskVolatile(text))) return false;
  if (looksRandom(text) || text.includes("@") || NAMES_SOMEONE.test(field)) return true;
  return !NOTICE.test(field) && (/\d.*\d/.test(text) || /\S \S/.test(text));
}

const isHandle = (word: string): boolean =>
  !/^\d{4}-\d\d/.test(word) && (word.includes("@") || looksRandom(word) || /^[A-Za-z]+[_-]\d{4,}$/.test(word));

/** A sentence is also known without its numbers, which may be fresh ids. Short numbers alone make it no one's. */
function sentenceTexts(text: string, field: string): ShownText[] {
  const distinctive = isDistinctiveText(text, field);
  const masked = maskVolatile(text).replace(/\d+(?:\.\d+)?/g, "#");
  if (masked === text || (masked.match(/\p{L}{2,}/gu)?.length ?? 0) < 3) return [{ text, distinctive }];
  const hasLongNumber = /\d{4}/.test(maskVolatile(text));
  return [
    { text: masked, distinctive: distinctive && text.includes(" ") },
    { text, distinctive: distinctive && hasLongNumber },
  ];
}

/** The texts in a value that could be someone's: itself, its clauses, and the addresses and ids inside it. */
export function textsIn(value: Scalar, field: string): ShownText[] {
  const text = String(value);
  if (isNumeric(text)) return isDistinctiveNumber(text, field) ? [{ text, distinctive: true }] : [];
  if (typeof value !== "string" || text.length < SHORTEST_TEXT) return [];
  if (text.length > LONGEST_SEARCHED) return [{ text, distinctive: true }];
  const clauses = text.split(CLAUSE_END).filter((clause) => clause !== text && /\S \S.* \S/.test(clause));
  const handles = wordsOf(text).filter((word) => word !== text && isHandle(word));
  return [
    ...[text, ...clauses].flatMap((each) => sentenceTexts(each.trim(), field)),
    ...handles.map((word) => ({ text: word, distinctive: true })),
  ];
}

export const wordsOf = (text: string): string[] => text.match(WORD) ?? [];

/** The fields that say which thing a record is, or whose. None means that it is a bare value, such as a price. */
export function identifyingFields(record: JsonObject): [string, Scalar][] {
  const fields = Object.entries(record);
  const identifies = (key: string): boolean =>
    (isIdName(key) || NAMES_SOMEONE.test(key) || NAMES_SOMETHING.test(key)) && !/request|trace|correlation/i.test(key);
  if (fields.length < 2) return [];
  return fields.filter(
    (field): field is [string, Scalar] => isScalar(field[1]) && field[1] !== null && identifies(field[0]),
  );
}
