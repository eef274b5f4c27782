import { payloadOf } from "../../compare/body/parse.ts";
import type { Answer } from "../../model/evidence.ts";
import type { Json, JsonObject } from "../../model/json.ts";
import { percentDecoded } from "../../model/percent.ts";
import {
  answerHeaders,
  type Captured,
  formText,
  joinHeaders,
  type Pair,
  type Part,
  type Remarks,
  requestPayload,
} from "../exchange.ts";
import { objectOf, objectsOf, textOf } from "./loose.ts";
import { formParts } from "./multipart.ts";
import { basicAuthorization, splitUrl } from "./url.ts";

const pairsOf = (list: Json | undefined): Pair[] =>
  objectsOf(list).map(({ name, value }) => [textOf(name), textOf(value)]);

/** `logs` hold the entries between them. */
export async function* readHar(
  creator: JsonObject,
  logs: Iterable<JsonObject> | AsyncIterable<JsonObject>,
  remarks: Remarks,
): AsyncGenerator<Captured> {
  let count = 0;
  for await (const { entries } of logs) {
    for (const entry of objectsOf(entries)) {
      const exchange = readEntry(entry, `entry ${++count}`, textOf(creator.name), remarks);
      if (exchange) yield exchange;
    }
  }
}

function readEntry(entry: JsonObject, where: string, creator: string, remarks: Remarks): Captured | undefined {
  const request = objectOf(entry.request);
  const address = request.url ? splitUrl(textOf(request.url)) : undefined;
  if (!address) {
    remarks.drop(request.url ? "not plain HTTP" : "unreadable");
    return undefined;
  }
  const { host: _, ...headers } = joinHeaders(pairsOf(request.headers));
  const cookies = pairsOf(request.cookies).map((pair) => pair.join("="));
  if (cookies.length > 0) headers.cookie ??= cookies.join("; ");
  if (address.user) headers.authorization ??= basicAuthorization(address.user);
  const posted = objectOf(request.postData);
  if (posted.mimeType) headers["content-type"] ??= textOf(posted.mimeType);
  const body = postedBody(posted, headers["content-type"], /charles/i.test(creator));
  if (!body.body && !body.parts && Number(headers["content-length"] ?? request.bodySize) > 0)
    remarks.note(where, "the export left out the request's body");
  for (const { filename, body: content } of body.parts ?? [])
    if (filename && !content) remarks.note(where, `the export left out the content of ${filename}`);
  const method = textOf(request.method).toUpperCase() || "GET";
  const purpose = /insomnia/i.test(creator) ? "written" : textOf(entry._resourceType) || undefined;
  const { host, path } = address;
  return { where, host, method, path, headers, ...body, purpose, answer: answerOf(entry, method) };
}

function postedBody(posted: JsonObject, type: string | undefined, filesInBase64: boolean): Partial<Captured> {
  const text = textOf(posted.text);
  const params = objectsOf(posted.params);
  if (text) {
    const bytes = Buffer.from(text, posted.encoding === "base64" ? "base64" : "utf8");
    const parts = formParts(bytes, type);
    return parts ? { parts } : requestPayload(bytes);
  }
  if (params.length === 0) return {};
  if (!/^multipart\//i.test(type ?? "")) {
    // Chrome writes them encoded and the others do not; a value that decodes was encoded.
    return { body: formText(pairsOf(params).map(([name, value]) => [percentDecoded(name), percentDecoded(value)])) };
  }
  const part = ({ name, value, fileName, contentType }: JsonObject): Part => {
    const isEncoded = filesInBase64 && fileName && !textOf(contentType).startsWith("text/");
    const content = requestPayload(Buffer.from(textOf(value), isEncoded ? "base64" : "utf8"));
    const [filename, partType] = [fileName, contentType].map((each) => textOf(each) || undefined);
    return { name: textOf(name), filename, type: partType, ...content };
  };
  return { parts: params.map(part) };
}

function answerOf(entry: JsonObject, method: string): Answer | undefined {
  const response = objectOf(entry.response);
  const status = Number(response.status);
  if (!(status >= 100)) return undefined;
  const content = objectOf(response.content);
  const headers = answerHeaders(pairsOf(response.headers));
  const text = textOf(content.text);
  if (text && content.mimeType) headers["content-type"] ??= textOf(content.mimeType);
  const at = Date.parse(textOf(entry.startedDateTime)) || 0;
  const head = { status, headers, at, ms: Math.max(Number(entry.time) || 0, 0) };
  // For a 304 a browser writes down what its cache held.
  if (method === "HEAD" || status === 204 || status === 304) return head;
  if (text)
    return {
      ...head,
      ...(content.encoding === "base64" ? payloadOf(Buffer.from(text, "base64"), headers) : { body: text }),
    };
  const hadBody = [content.size, headers["content-length"]].some((size) => Number(size) > 0);
  return hadBody ? { ...head, failure: "unreadable" } : head;
}
