import { isObject, isScalar, type Json, type JsonObject } from "../../model/json.ts";

// Exporters leave out, null and retype the fields of their own formats. These read what is there.

export const objectOf = (value: Json | undefined): JsonObject => (isObject(value) ? value : {});
export const objectsOf = (value: Json | undefined): JsonObject[] =>
  Array.isArray(value) ? value.filter(isObject) : [];
export const textOf = (value: Json | undefined): string =>
  value !== undefined && isScalar(value) ? String(value ?? "") : "";
