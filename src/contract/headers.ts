import type { CheckedAnswer, Violation } from "../model/contract.ts";
import { type Json, own } from "../model/json.ts";
import { formatBodyPath } from "../model/place.ts";
import { faultsUnlessAnyFits, jsonOrText, readingsOf } from "./coerce.ts";
import { essenceOf, isJsonType } from "./media-types.ts";
import { child, field, members, type Node, textField } from "./node.ts";
import type { Schemas } from "./schema/schemas.ts";
import { typesAt, typesOf } from "./schema/shape.ts";

export type HeaderCheck = (headers: CheckedAnswer["headers"]) => Violation[];

const SEPARATORS: Record<string, string> = { ssv: " ", tsv: "\t", pipes: "|" };

/** Turns a header's lines into the values to validate, each with the readings that it allows. */
function readerOf(header: Node, schema: Node, { references }: Schemas): (lines: string[]) => Json[][] {
  const types = typesOf(schema, references);
  const separator = own(SEPARATORS, textField(header, "collectionFormat") ?? "csv") ?? ",";
  const itemsOf = (lines: string[]) =>
    lines.flatMap((line) => (line === "" ? [] : line.split(separator))).map((item) => item.trim());
  const read = (text: string, ...keys: string[]) => readingsOf(text, typesAt(schema, keys, references))[0] as Json;

  if (types.has("array") && !types.has("string")) {
    const itemTypes = typesAt(schema, ["items"], references);
    return (lines) => [[itemsOf(lines).map((item) => readingsOf(item, itemTypes)[0] as Json)]];
  }
  if (types.has("object") && !types.has("string")) {
    return (lines) => {
      const explode = field(header, "explode") === true;
      const parts = itemsOf(lines).flatMap((item) => (explode ? item.split(/=(.*)/, 2) : [item]));
      if (parts.length % 2 === 1) return [[lines.join(",")]];
      const pairs = parts.flatMap((key, at) => (at % 2 ? [] : [[key, read(parts[at + 1] ?? "", "properties", key)]]));
      return [[Object.fromEntries(pairs)]];
    };
  }
  return (lines) => lines.map((line) => readingsOf(line, types));
}

function valueCheck(name: string, header: Node, schemas: Schemas): (lines: string[]) => Violation[] {
  const { references } = schemas;
  const [media] = members(child(header, "content"));
  // In Swagger a header is its own schema.
  const schema = references.version === "2.0" ? header : child(media ? references.follow(media) : header, "schema");
  if (schema.value === undefined) return () => [];
  const holdsJson = media !== undefined && isJsonType(essenceOf(String(media.key)));
  const read = holdsJson ? (lines: string[]) => [[jsonOrText(lines.join(","))]] : readerOf(header, schema, schemas);
  const check = schemas.checkFor(schema);
  return (lines) =>
    read(lines)
      .flatMap((readings) => faultsUnlessAnyFits(readings, check))
      .map(({ path, keyword, message }) => ({
        rule: "invalid-header",
        path: ["header", name],
        ...(keyword && { keyword }),
        // A key inside a header is part of its value, and so is not quoted.
        message: typeof path[0] === "number" ? `${formatBodyPath(path.slice(0, 1))} ${message}` : message,
      }));
}

export function headerChecks(response: Node, schemas: Schemas): HeaderCheck[] {
  return members(child(response, "headers")).flatMap((declared): HeaderCheck[] => {
    const name = String(declared.key).toLowerCase();
    // OpenAPI says to ignore it: `content` declares the media types.
    if (name === "content-type") return [];
    const header = schemas.references.follow(declared);
    const isRequired = field(header, "required") === true;
    const checkValue = valueCheck(name, header, schemas);
    return [
      (headers) => {
        const value = own(headers, name);
        if (value !== undefined) return checkValue(typeof value === "string" ? [value] : value);
        return isRequired ? [{ rule: "missing-header", path: ["header", name], message: "is required" }] : [];
      },
    ];
  });
}
