import { isObject, type Json, type JsonObject, mapScalars, parseJsonAsWritten, stringifyJson } from "../model/json.ts";
import { caseDigester } from "../pins/cases.ts";
import { ruleCode } from "../pins/code.ts";
import { isCredentialName, isSecretVariable } from "../redact/patterns.ts";
import type { Redactor } from "../redact/redactor.ts";
import type { Prepared } from "../replay/prepare.ts";
import { FILES } from "./format.ts";
import type { PacketWriter } from "./writer.ts";

/** Also with a letter written as an escape. */
const MAY_HAVE_HEADERS = /"headers"|\\u00[67]/;
const NUMERIC_SECRET = /(?:pass(?:word|wd|phrase)?|pwd|pin|otp|secret|token)"\s*:\s*\d/i;

/** Copies the frozen inputs, and digests each case. It runs last, when every secret of the run is known. */
export function writeInputs(
  packet: PacketWriter,
  { fixture, suite, contractSources: contracts, redactor, facts }: Prepared,
): void {
  packet.write(FILES.fixture, `${stringifyJson(redactedValue(fixture.written, redactor))}\n`);
  const cases = packet.lines(FILES.cases);
  const digests = packet.lines(FILES.caseDigests);
  const digestLine = caseDigester(fixture);
  const allDigests = facts.selection?.shard && packet.lines(FILES.allCaseDigests);
  for (const each of suite.texts()) {
    const { id, json } = each;
    const digest = digestLine(redactor.vault.replaceKnown(id), json);
    allDigests?.write(digest);
    if (!suite.grades(each)) continue;
    digests.write(digest);
    // Credentials under a name of the user's own, and places that the fixture names, do not show in the text alone.
    const needsWalk =
      fixture.redact.length > 0 ||
      NUMERIC_SECRET.test(json) ||
      (fixture.identities.size > 0 && json.includes('"query"')) ||
      MAY_HAVE_HEADERS.test(json);
    cases.write(
      redactor.written(needsWalk ? stringifyJson(redactedValue(parseJsonAsWritten(json), redactor)) : json, true),
    );
  }
  for (const [name, source] of [
    [FILES.legacyContract, contracts.legacy],
    [FILES.candidateContract, contracts.candidate],
  ] as const) {
    if (source) packet.write(name, `${redactor.vault.replaceKnown(JSON.stringify(source), true)}\n`);
  }
  const code = [...ruleCode(fixture)].map(([path, text]) => [path, redactor.text(text)]);
  if (code.length > 0) packet.writeJson(FILES.code, Object.fromEntries(code));
}

/** A fixture or a case as written, less its secrets. `${NAME}` stays, as it says where a secret comes from. */
export function redactedValue(value: Json, redactor: Redactor, key = ""): Json {
  if (Array.isArray(value)) return value.map((member) => redactedValue(member, redactor, key));
  if (isObject(value)) {
    const isCapture =
      key === "capture" || key === "response" || (key === "request" && !("path" in value) && !("url" in value));
    const object =
      key === "body"
        ? (parseJsonAsWritten(redactor.withoutNamedPlaces({ headers: {}, body: stringifyJson(value) })) as JsonObject)
        : value;
    return Object.fromEntries(
      Object.entries(object).map(([name, member]) => [
        name,
        redactedValue(member, redactor, isCapture ? "" : key === "cookies" ? "cookie" : name),
      ]),
    );
  }
  return mapScalars(value, (scalar) => {
    if (scalar === null || typeof scalar === "boolean") return scalar;
    const text = String(scalar);
    const named =
      (key !== "key" && isCredentialName(key)) ||
      redactor.isCredentialHeader(key.toLowerCase()) ||
      redactor.isCredentialParameter(key) ||
      (/^[A-Z\d_]+$/.test(key) && isSecretVariable(key, text)) ||
      /^(pass|pwd|pin|otp)$/i.test(key);
    if (named && /\$\{|\{\{/.test(text))
      return redactor.vault.replaceKnown(
        text.replace(/(?<=\$\{\w+:-)[^}]+/g, (fallback) => redactor.vault.addHeader(fallback)),
      );
    const clean = named ? redactor.vault.addHeader(text) : redactor.written(text);
    return clean === text ? scalar : clean;
  });
}
