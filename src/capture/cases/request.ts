import type { CaseRequest } from "../../model/case.ts";
import type { Credentials } from "../../model/fixture.ts";
import { percentDecoded, percentEncoded } from "../../model/percent.ts";
import { fieldName } from "../../model/place.ts";
import { type Captured, hasReference, type Remarks } from "../exchange.ts";
import { caseBody, type Field } from "./body.ts";
import { isCredentialParameter, type Link, noCredentials, takeCredentials } from "./credentials.ts";
import { sendableHeaders } from "./headers.ts";
import { pathKey, resourceOf, thingAt, valueKey } from "./links.ts";
import { isSecretField, type Secrets } from "./secrets.ts";

export interface Drafting {
  link: Link;
  isCaptured(text: string): boolean;
  secrets: Secrets;
  remarks: Remarks;
}

/** An exchange's request as a case holds it, and the credentials that it was sent with. */
export function draftRequest(exchange: Captured, drafting: Drafting): { request: CaseRequest; caller: Credentials } {
  const { link, isCaptured, secrets, remarks } = drafting;
  const resource = resourceOf(exchange.path);
  // Only in JSON does a value have a type that a capture could get wrong.
  const fieldOf =
    (inJson: boolean): Field =>
    (path, value) => {
      if (value === null || typeof value === "boolean" || value === "") return value;
      const [name, text, isText] = [fieldName(path), String(value), typeof value === "string"];
      const isSecret = isSecretField(name, text);
      const keys = [valueKey(thingAt(path, resource), text), `secret ${text}`];
      const linked = link(keys, text, { isSecret, isText: inJson ? isText : undefined });
      if (linked || !isSecret) return linked ?? (isText ? secrets.inText(text) : value);
      if (!isText) remarks.note(exchange.where, `the secret ${name} was a number, and its variable is text`);
      return secrets.hide(name, text);
    };

  const caller = noCredentials();
  const headers = sendableHeaders(exchange, remarks);
  takeCredentials(headers, caller, { link, isCaptured, credentialName: exchange.credentialName });
  for (const [name, value] of headers) {
    const isCondition = /^if-(none-)?match$/.test(name);
    const keys = isCondition ? [`etag ${value}`] : name.startsWith("x-") ? [valueKey(name.slice(2), value)] : [];
    if (name !== "cookie") headers.set(name, link(keys, value) ?? secrets.inText(value));
  }
  const path = casePath(exchange, caller, fieldOf(false), drafting);
  const isJson = !exchange.parts && /^\s*[[{]/.test(exchange.body ?? "");
  const body = caseBody(exchange, headers, fieldOf(isJson), drafting);
  const type = headers.get("content-type");
  const implied = body.form
    ? "application/x-www-form-urlencoded"
    : body.multipart
      ? "multipart/form-data"
      : "application/json";
  if (type === implied && (body.form || body.multipart || body.body)) headers.delete("content-type");
  const request = {
    method: exchange.method,
    path,
    ...(headers.size > 0 && { headers: Object.fromEntries(headers) }),
    ...body,
  };
  return { request, caller };
}

/** Whatever is not replaced keeps its spelling. */
function casePath(
  exchange: Captured,
  caller: Credentials,
  field: Field,
  { link, isCaptured, secrets }: Drafting,
): string {
  const [route = "", query] = exchange.path.split(/\?(.*)/s);
  const segments = route.split("/").map((segment, index, all) => {
    const value = percentDecoded(segment);
    return (value && link([valueKey(all[index - 1] ?? "", value)], value)) || secrets.inText(segment);
  });
  const linkedRoute = segments.join("/");
  const whole = hasReference(linkedRoute) ? undefined : link([pathKey(exchange.path)], exchange.path);
  if (whole) return whole;
  const pairs = query?.split("&").flatMap((pair) => {
    const [written = "", spelled] = pair.split(/=(.*)/s);
    if (!spelled) return [pair];
    const [name, value] = [percentDecoded(written), percentDecoded(spelled.replaceAll("+", " "))];
    const isCredential = name.toLowerCase() === exchange.credentialName || isCredentialParameter(name, value);
    if (!isCredential || isCaptured(value)) {
      const replaced = field([name], value);
      // A variable is percent-encoded when it is filled, and the text around it has to be already.
      const encoded = String(replaced).replace(/[^\ufdd0\ufdd1]+/g, (piece) => percentEncoded(piece));
      return [replaced === value ? pair : `${written}=${encoded}`];
    }
    const linked = link([`secret ${value}`, valueKey("", value)], value, { isSecret: true });
    if (!linked) caller.query[name] = value;
    return linked ? [`${written}=${linked}`] : [];
  });
  return pairs?.length ? `${linkedRoute}?${pairs.join("&")}` : linkedRoute;
}
