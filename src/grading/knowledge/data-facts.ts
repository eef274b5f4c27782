import { isIdName, looksRandom, maskVolatile } from "../../compare/noise/ids.ts";
import { isNumber, isScalar, type JsonObject, type Scalar } from "../../model/json.ts";

const NAMES_SOMEONE =
  /^@?(?:owner|user|customer|account|tenant|author|member|email|login|(?:user|full|last)?_?name|sku|slug)$/i;
const WORD = /[\w.+-]{1,64}@[\w-]{1,64}\.[\w.-]{1,128}|[\w-]{5,}/g;
const DATE_OR_AMOUNT = /^(?:\d{4}-\d\d(?:-\d\d)?|<time>|[\d.,]+|v[\d.]+)$/;

/** Whether a value is rare enough that showing it cannot be a wrong answer that happens to be another's right one. */
function isDistinctive(value: Scalar, field: string): boolean {
  const text = String(value);
  if (isNumber(value) || /^-?[\d.]+$/.test(text)) {
    const digits = text.replace(/\D/g, "");
    if (maskVolatile(text) !== text && !isIdName(field)) return false;
    return isIdName(field) ? digits.length >= 4 : digits.replace(/^0+|0+$/g, "").length >= 7;
  }
  if (typeof value !== "string" || text.length < 5) return false;
  if (DATE_OR_AMOUNT.test(text) || maskVolatile(text) === "<time>") return false;
  const isNotice = /^(?:message|msg|status|state|title|detail|reason|error|label|type|kind|code|unit|timezone)$/i.test(
    field,
  );
  return looksRandom(text) || text.includes("@") || (!isNotice && (/\d.*\d/.test(text) || /\S \S/.test(text)));
}

/** The distinctive texts in a value: itself, and the addresses and ids inside it. */
export function distinctiveTexts(value: Scalar, field: string, inBody = true): string[] {
  const text = String(value);
  const whole = inBody && isDistinctive(value, field) ? [text] : [];
  if (typeof value !== "string" || text.length > 10_000) return whole;
  const isHandle = (word: string): boolean =>
    !/^\d{4}-\d\d/.test(word) && (word.includes("@") || looksRandom(word) || /^[A-Za-z]+[_-]\d{4,}$/.test(word));
  return [
    ...whole,
    ...(text.match(WORD) ?? []).filter((word) => (word !== text || whole.length === 0) && isHandle(word)),
  ];
}

/** The words of a request, to tell what a caller sent. */
export const wordsOf = (text: string): string[] => text.match(WORD) ?? [];

/** The fields that say which thing a record is, or whose. None means that it is a bare value, such as a price. */
export function identifyingFields(record: JsonObject): [string, Scalar][] {
  const scalars = Object.entries(record).filter((entry): entry is [string, Scalar] => isScalar(entry[1]));
  if (Object.keys(record).length < 2) return [];
  return scalars.filter(
    ([key, value]) =>
      value !== null && (isIdName(key) || NAMES_SOMEONE.test(key)) && !/request|trace|correlation/i.test(key),
  );
}
