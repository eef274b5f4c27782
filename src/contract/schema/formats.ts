import type { Format } from "ajv";
import { fullFormats } from "ajv-formats/dist/formats.js";
import { INT64_LIMIT } from "../numbers.ts";

const integersFrom = (least: number, limit: number): Format => ({
  type: "number",
  validate: (value: number) => Number.isInteger(value) && value >= least && value < limit,
});

function isBase64(text: string): boolean {
  const joined = text.replace(/\r?\n/g, "");
  return joined.length % 4 === 0 && /^[A-Za-z0-9+/]*={0,2}$/.test(joined);
}

const DATE_TIME =
  /^\d{4}-(?:0[1-9]|1[0-2])-(?:0[1-9]|[12]\d|3[01])[Tt](?:[01]\d|2[0-3]):[0-5]\d:(?:[0-5]\d|60)(?:\.\d+)?(?:[Zz]|[+-](?:[01]\d|2[0-3]):[0-5]\d)$/;
const onCalendar = fullFormats["date-time"] as { validate(text: string): boolean };

const IN_EVERY_YEAR = /^.{5}(?!02-(?:29|3)|(?:0[469]|11)-31).{12}[0-5]/;

/** RFC 3339. Only a leap day, a leap second or a day that does not exist needs the library's slower look. */
function isDateTime(text: string): boolean {
  return DATE_TIME.test(text) && (IN_EVERY_YEAR.test(text) || onCalendar.validate(text));
}

export const FORMATS: Record<string, Format> = {
  ...fullFormats,
  // The library's `url` refuses private hosts, and its `byte` accepts anything that has one good line.
  // Its `date-time` accepts a space and `+0100`, on which strict clients fail.
  "date-time": isDateTime,
  url: fullFormats.uri,
  byte: isBase64,
  int8: integersFrom(-(2 ** 7), 2 ** 7),
  int16: integersFrom(-(2 ** 15), 2 ** 15),
  int64: integersFrom(-INT64_LIMIT, INT64_LIMIT),
  uint8: integersFrom(0, 2 ** 8),
  uint16: integersFrom(0, 2 ** 16),
  uint32: integersFrom(0, 2 ** 32),
};
