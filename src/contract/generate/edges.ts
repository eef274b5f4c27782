import { ExactNumber, type Json } from "../../model/json.ts";
import { exampleOf, isNumeric, LONGEST, stepOf } from "./example.ts";
import type { Field } from "./fields.ts";
import { type Shape, tidy } from "./shape.ts";

/** A value worth trying in one field. Undefined leaves the field out. */
export interface Edge {
  value: Json | undefined;
  class: "boundary" | "malformed";
}

const ASTRAL = "\u{1f600}";
const ODD_TEXTS = [
  ...["", " ", "a", " padded ", "Mixed Case", "two  spaces", "line\nbreak", "tab\there", "0", "007", "1.50", "null"],
  ...["true", "caf\u00e9", "cafe\u0301", "\u00df\u0130", "\u6771\u4eac", `a${ASTRAL}b`, ASTRAL, "a,b;c", "a+b c%20d"],
  ...["<b>&amp;</b>", `it's "so"`, "a\\b/c", "%", "_", "*", ".", "=1"],
];
const ODD_SEGMENTS = ["a", "0", "007", "-1", "null", "a b", "a/b", "%", "caf\u00e9", ASTRAL];
const DATES = ["2032-02-29", "2031-02-29", "2031-02-28", "2031-04-31", "2031-12-31", "2032-01-01", "2031-13-01"];
const WEEK = [10, 11, 12, 13, 14, 15, 16].map((day) => `2031-03-${day}`);
const TIMES = ["T00:00:00Z", "T23:59:59Z", "T10:00:00.123Z", "T23:30:00-05:00", "T00:30:00+05:30", "T10:00:00", ""];
const ALL_DATES = [...DATES, ...WEEK, "1969-12-31", "1970-01-01", "2038-01-20", "9999-12-31"];

const AMOUNTS = [
  "0.00",
  "0.01",
  "0.05",
  "0.10",
  "0.29",
  "1",
  "1.1",
  "1.005",
  "1.15",
  "19.99",
  "100.00",
  "1000.50",
  "-1.00",
];

/** A rule on a length of stay or of notice shows only in dates near the others of the request. */
function daysAround(text: string): string[] {
  const time = Date.parse(/^\d{4}-\d\d-\d\d/.exec(text)?.[0] ?? "");
  const offsets = Number.isNaN(time) ? [] : Array.from({ length: 46 }, (_, index) => index - 14);
  return offsets.map((days) => new Date(time + days * 86_400_000).toISOString().slice(0, 10) + text.slice(10));
}

function numberEdges(shape: Shape): Json[] {
  const step = stepOf(shape);
  const around = (bound?: number): number[] =>
    bound === undefined ? [] : [bound, bound - step, bound + step].map(tidy);
  const wide = [2 ** 31 - 1, 2 ** 31, 2 ** 32, Number.MAX_SAFE_INTEGER, new ExactNumber("9007199254740993")];
  const fractions = shape.type === "number" ? [0.1, 0.5, 1.005, 1.15, 2.5, 2.675, 19.99, 0.001] : [];
  return [...around(shape.minimum), ...around(shape.maximum), 0, 1, -1, ...fractions, ...wide];
}

function textEdges({ minLength, maxLength, format }: Shape, current: Json | undefined, inPath: boolean): string[] {
  const now = typeof current === "string" && !current.includes("{{") ? current : "";
  const bounds = [minLength, maxLength].flatMap((bound) => (bound === undefined ? [] : [bound - 1, bound, bound + 1]));
  const lengths = (maxLength === undefined && !inPath ? [...bounds, 256, 1025] : bounds).filter(
    (n) => n > 0 && n <= LONGEST,
  );
  // Bytes, UTF-16 units and characters are three ways to count one limit.
  const sized = lengths.flatMap((length) => ["a", "\u00e9", ASTRAL].map((letter) => letter.repeat(length)));
  const respelled = now
    ? [now.toUpperCase(), now.toLowerCase(), ` ${now}`, `${now} `, `${now}0`, now.slice(0, -1)]
    : [];
  const dated =
    format === "date-time" || /^\d{4}-\d\d-\d\dT/.test(now)
      ? [...ALL_DATES.map((day) => `${day}T10:00:00Z`), ...TIMES.map((time) => `2031-03-12${time}`)]
      : format === "date" || /^\d{4}-\d\d-\d\d$/.test(now)
        ? ALL_DATES
        : [];
  const mail = now.includes("@") ? [now.replace("@", "+tag@"), now.replace(/^./, (first) => first.toUpperCase())] : [];
  const amounts = /^\d+\.\d+$/.test(now) ? AMOUNTS : [];
  return [
    ...dated,
    ...daysAround(now),
    ...amounts,
    ...mail,
    ...respelled,
    ...(inPath ? ODD_SEGMENTS : ODD_TEXTS),
    ...sized,
  ];
}

function listEdges({ items, minLength, maxLength }: Shape, current: Json | undefined): Json[] {
  const first = (Array.isArray(current) ? current[0] : undefined) ?? (items ? exampleOf(items) : "a");
  const pool = items && items.listed.length > 1 ? items.listed : [first];
  const bounds = [minLength, maxLength].flatMap((bound) => (bound === undefined ? [] : [bound - 1, bound, bound + 1]));
  const counted = Array.from({ length: Math.min(maxLength ?? 5, 20) + 1 }, (_, length) => length);
  const lists = [...counted, ...bounds]
    .filter((length) => length >= 0 && length <= 1001)
    .map((length) => Array.from({ length }, (_, index) => pool[index % pool.length] as Json));
  const unsorted =
    items?.type === "string" && pool.length === 1
      ? [
          ["b", "a"],
          ["a", "A"],
        ]
      : [pool.toReversed()];
  return [...lists, [first, first], ...unsorted];
}

/** `typed` says that the field travels as JSON, where null and a wrong type can be told from text. */
export function edgesOf({ shape, required, path }: Field, current: Json | undefined, typed: boolean): Edge[] {
  const { type, listed, examples } = shape;
  const first = listed[0];
  const own: Json[] = isNumeric(shape)
    ? numberEdges(shape)
    : type === "boolean"
      ? [true, false]
      : type === "array"
        ? listEdges(shape, current)
        : type === "object"
          ? [{}, exampleOf(shape, true)]
          : typeof first === "string"
            ? ["", "unlisted", first.toUpperCase(), first.toLowerCase(), ` ${first}`]
            : textEdges(shape, current, path[0] === "path");
  const asText = isNumeric(shape)
    ? ["", "text", 1.5, "01", "1e1", "1x"]
    : type === "boolean"
      ? ["", "yes", "TRUE", 0, 1]
      : [];
  const asJson = ["", "text", "1", "true", 0, 1, 1.5, true, false, [], {}].filter(
    (value) => (Array.isArray(value) ? "array" : typeof value) !== type,
  );
  return [
    { value: undefined, class: required ? "malformed" : "boundary" },
    ...[...listed, ...examples, ...own, ...(typed ? [null] : [])].map((value): Edge => ({ value, class: "boundary" })),
    ...(typed ? asJson : asText).map((value): Edge => ({ value, class: "malformed" })),
  ];
}

/** A range of up to this many values is tried whole. */
const SMALL_RANGE = 1001;
const FIRST_OF_A_LARGE_RANGE = 101;

/** Every value of a small range. Of a large one, the first few and each round number with its neighbours. */
export function rangeOf(shape: Shape): { values: number[]; whole: boolean } {
  const step = shape.multipleOf ?? 1;
  const { minimum = Math.min(0, shape.maximum ?? 0), maximum = Infinity } = shape;
  const start = Math.ceil(tidy(minimum / step));
  const size = Math.floor(tidy(maximum / step)) - start + 1;
  const run = (length: number): number[] => Array.from({ length }, (_, index) => tidy((start + index) * step));
  if (size <= SMALL_RANGE) return { values: run(Math.max(size, 0)), whole: true };
  const round = [10, 100, 1000, 10_000, 100_000].flatMap((power) => [1, 2, 2.5, 3, 5, 7.5].map((lead) => lead * power));
  const near = [0, ...round, 128, 256, 1024, 65_536].flatMap((value) =>
    [-1, 0, 1].map((by) => tidy(value + by * stepOf(shape))),
  );
  const values = [...run(FIRST_OF_A_LARGE_RANGE), ...near].filter((value) => value >= minimum && value <= maximum);
  return { values: [...new Set(values)].sort((left, right) => left - right), whole: false };
}
