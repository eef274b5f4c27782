import { fromPairs } from "../compare/body/repeated.ts";
import { type MappedOperation, queryOf } from "../compare/mapping/mapping.ts";
import { applyMoves } from "../compare/mapping/move.ts";
import { type CaseRequest, isSafeMethod } from "../model/case.ts";
import { asText, isObject, type Json, type JsonObject, parseJsonAsWritten } from "../model/json.ts";
import { percentDecoded } from "../model/percent.ts";
import { encodePart } from "./serialize.ts";

/** A body that the case wrote as text still has fields to move, unless it is malformed on purpose. */
export function structured(request: CaseRequest): CaseRequest {
  const { text, ...rest } = request;
  const type = request.headers?.["content-type"] ?? "";
  if (text === undefined) return request;
  if (type.includes("x-www-form-urlencoded")) return { ...rest, form: fromPairs(new URLSearchParams(text)) };
  try {
    return type.includes("json") ? { ...rest, body: parseJsonAsWritten(text) } : request;
  } catch {
    return request;
  }
}

/** A request in the candidate's terms. What no move touches stays exactly as it was. */
export function mapRequest(original: CaseRequest, { legacy, candidate, request: moves }: MappedOperation): CaseRequest {
  const parameters = legacy.match(original.path);
  if (!parameters) return original;
  const keepsMethod = candidate.method === "*" || (original.method === "HEAD" && candidate.method === "GET");
  const method = keepsMethod ? original.method : candidate.method;
  if (moves.length === 0) return { ...original, method, path: candidate.fill(parameters, queryOf(original.path)) };

  const touches = (part: string): boolean => moves.some((places) => places.some((place) => place[0] === part));
  const request = touches("body") ? structured(original) : original;
  const bodyKey = request.form ? "form" : request.multipart ? "multipart" : "body";
  const inPath = touches("query") ? fromPairs(new URLSearchParams(queryOf(request.path))) : {};
  const before: JsonObject = {
    path: Object.fromEntries(Object.entries(parameters).map(([name, value]) => [name, percentDecoded(value)])),
    query: { ...inPath, ...request.query },
    header: { ...request.headers },
    ...(request[bodyKey] !== undefined && { body: request[bodyKey] as Json }),
  };
  const after = applyMoves(before, moves);
  const part = (name: string): JsonObject => (isObject(after[name]) ? after[name] : {});
  const moved = Object.entries(part("path")).filter(([name, value]) => value !== (before.path as JsonObject)[name]);
  const filled = { ...parameters, ...Object.fromEntries(moved.map(([name, value]) => [name, encodePart(value)])) };
  // A request that still takes a body keeps an empty one when all its fields have moved out.
  const body =
    after.body === undefined && before.body !== undefined && !isSafeMethod(method) && method !== "DELETE"
      ? {}
      : after.body;
  return {
    ...request,
    method,
    path: candidate.fill(filled, touches("query") ? "" : queryOf(request.path)),
    query: part("query"),
    headers: Object.fromEntries(Object.entries(part("header")).map(([name, value]) => [name, asText(value)])),
    [bodyKey]: body,
  };
}
