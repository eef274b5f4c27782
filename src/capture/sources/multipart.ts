import { parseMediaType } from "../../compare/body/media-type.ts";
import { headerLines, joinHeaders, type Part, requestPayload } from "../exchange.ts";

/** The parts of a form upload. Undefined if it is anything else, which then stays as it is. */
export function formParts(bytes: Buffer, contentType: string | undefined): Part[] | undefined {
  const type = parseMediaType(contentType);
  if (type?.essence !== "multipart/form-data" || !type.boundary) return undefined;
  const [, ...pieces] = `\r\n${bytes.toString("latin1")}`.split(`\r\n--${type.boundary}`);
  if (!pieces.pop()?.startsWith("--")) return undefined;
  const parts: Part[] = [];
  for (const piece of pieces) {
    const headEnd = piece.indexOf("\r\n\r\n");
    const headers = joinHeaders(headerLines(Buffer.from(piece.slice(0, headEnd), "latin1").toString()));
    const parameter = (name: string): string | undefined =>
      new RegExp(`;\\s*${name}=(?:"([^"]*)"|([^;]+))`)
        .exec(headers["content-disposition"] ?? "")
        ?.slice(1)
        .join("");
    const name = parameter("name");
    if (headEnd < 0 || name === undefined) return undefined;
    const content = requestPayload(Buffer.from(piece.slice(headEnd + 4), "latin1"));
    parts.push({ name, filename: parameter("filename"), type: headers["content-type"], ...content });
  }
  return parts;
}
