import { parseBody } from "../compare/body/parse.ts";
import { type MappedOperation, Mapping, responseMoves, reversed } from "../compare/mapping/mapping.ts";
import { View } from "../compare/view.ts";
import { importUserModule } from "../fixture/user-code.ts";
import type { CaseRequest } from "../model/case.ts";
import { CutoverError, messageOf } from "../model/errors.ts";
import { type Answer, failedAnswer, type HeaderValues } from "../model/evidence.ts";
import type { Fixture } from "../model/fixture.ts";
import { ExactNumber, type Json, mapScalars, parseJson, stringifyJson } from "../model/json.ts";
import { mapRequest } from "./map-request.ts";

/** An answer as a mapping module sees it: `body` if it is JSON, else `text`. */
export interface MappedAnswer {
  status: number;
  headers: HeaderValues;
  body?: Json;
  text?: string;
}

/** For what the declarative mapping cannot say. It stands between that mapping and the candidate. */
export interface MappingModule {
  /** Returns the request to send to the candidate. */
  request?(request: CaseRequest): CaseRequest | Promise<CaseRequest>;
  /** Returns the answer in the legacy's terms. `request` is the case's. */
  response?(answer: MappedAnswer, request: CaseRequest): MappedAnswer | Promise<MappedAnswer>;
}

/** A copy that user code may change, with plain numbers wherever a double holds the value. */
const forUserCode = (value: Json): Json => parseJson(stringifyJson(value));

/** What user code returned may hold `undefined`, dates and bigints. */
function fromUserCode(value: unknown): Json {
  const tag = "\0number:";
  const exact = (_: string, each: unknown): unknown =>
    typeof each === "bigint" || each instanceof ExactNumber ? tag + each : each;
  return mapScalars(JSON.parse(JSON.stringify(value, exact)), (scalar) =>
    typeof scalar === "string" && scalar.startsWith(tag) ? new ExactNumber(scalar.slice(tag.length)) : scalar,
  );
}

const copyOf = (request: CaseRequest): CaseRequest =>
  forUserCode(fromUserCode({ ...request, headers: request.headers ?? {} })) as unknown as CaseRequest;
const lowerCased = <Value>(headers: Record<string, Value> = {}): Record<string, Value> =>
  Object.fromEntries(Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value]));

/** Carries requests from the legacy's terms to the candidate's, and answers back. */
export class Translator {
  readonly mapping: Mapping;
  readonly module: MappingModule;

  static async load({ rules, mappingModule: file }: Fixture): Promise<Translator> {
    const module: MappingModule = file ? await importUserModule(file) : {};
    if (file && typeof module.request !== "function" && typeof module.response !== "function") {
      throw new CutoverError("input", "a mapping module has to export a function `request` or `response`", {
        position: { file },
      });
    }
    return new Translator(new Mapping(rules.mapping), module);
  }

  constructor(mapping: Mapping, module: MappingModule) {
    this.mapping = mapping;
    this.module = module;
  }

  /** The same object if nothing maps it. It throws if the module does. */
  async request(request: CaseRequest, operation: MappedOperation | undefined): Promise<CaseRequest> {
    const mapped = operation ? mapRequest(request, operation) : request;
    if (!this.module.request) return mapped;
    const returned = fromUserCode((await this.module.request(copyOf(mapped))) ?? null) as unknown as CaseRequest | null;
    if (typeof returned?.path !== "string" || typeof returned.method !== "string")
      throw new Error("it did not return a request");
    return { ...returned, method: returned.method.toUpperCase(), headers: lowerCased(returned.headers) };
  }

  /** What the module makes of an answer; undefined if it changes nothing. */
  async response(answer: Answer, request: CaseRequest): Promise<Answer | undefined> {
    if (!this.module.response || answer.failure) return undefined;
    const parsed = parseBody(answer);
    const content = parsed?.kind === "json" ? { body: parsed.value } : answer.base64 ? {} : { text: answer.body };
    const given: MappedAnswer = { status: answer.status, headers: structuredClone(answer.headers), ...content };
    const before = stringifyJson(fromUserCode(given));
    try {
      const returned = fromUserCode((await this.module.response(given, copyOf(request))) ?? null);
      if (stringifyJson(returned) === before) return undefined;
      const { status, headers, body, text } = (returned ?? {}) as unknown as MappedAnswer;
      if (typeof status !== "number") throw new Error("it did not return an answer with a status");
      const payload =
        body === undefined && text === undefined && answer.base64
          ? {}
          : { body: body === undefined ? text : stringifyJson(body), base64: undefined };
      return { ...answer, status, headers: lowerCased(headers), ...payload };
    } catch (error) {
      return failedAnswer("unreadable", `the mapping module threw: ${messageOf(error)}`, answer.at, answer.ms);
    }
  }

  /** For captures, which use the legacy's names. */
  inLegacyTerms(answer: Answer, operation: MappedOperation | undefined): View {
    return new View(answer).moved(reversed(responseMoves(operation, answer.status)));
  }
}
