import fc from "fast-check";
import type { Json } from "../../model/json.ts";
import { exampleOf, isNumeric, matching, stepOf } from "./example.ts";
import { type Shape, tidy } from "./shape.ts";

const WIDEST = 1_000_000;

/** Valid values of a scalar shape. Undefined where chance would only make invalid ones. */
export function arbitraryOf(shape: Shape): fc.Arbitrary<Json> | undefined {
  if (shape.listed.length > 0) return fc.constantFrom(...shape.listed);
  if (shape.type === "boolean") return fc.boolean();
  if (isNumeric(shape)) {
    const step = stepOf(shape);
    const { minimum = Math.min(0, shape.maximum ?? 0) } = shape;
    const first = Math.ceil(tidy(minimum / step));
    const steps = Math.max(0, Math.min(Math.floor(tidy((shape.maximum ?? Infinity) / step)) - first, WIDEST));
    // Each order of magnitude gets its share.
    const offsets = [100, 10_000, WIDEST].map((most) => fc.nat(Math.min(most, steps)));
    return fc.oneof(...offsets).map((offset) => tidy((first + offset) * step));
  }
  if (shape.type !== "string") return undefined;
  const dates = fc.date({ min: new Date("2020-01-01"), max: new Date("2040-01-01"), noInvalidDate: true });
  if (shape.format === "date") return dates.map((date) => date.toISOString().slice(0, 10));
  if (shape.format === "date-time") return dates.map((date) => date.toISOString());
  const minLength = Math.min(shape.minLength ?? 0, 200);
  const lengths = { minLength, maxLength: Math.max(minLength, Math.min(shape.maxLength ?? 20, 60)) };
  const free = fc.oneof(fc.string(lengths), fc.string({ ...lengths, unit: "grapheme-composite" }));
  const texts = shape.pattern !== undefined ? matching(shape.pattern) : shape.format ? undefined : free;
  const known = fc.constantFrom(exampleOf(shape), ...shape.examples);
  return texts ? fc.oneof(known, texts) : known;
}
