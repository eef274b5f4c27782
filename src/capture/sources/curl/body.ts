import { basename, extname } from "node:path";
import { aroundReferences, type Pair, type Part, requestPayload } from "../../exchange.ts";

export type ReadFile = (name: string) => Buffer;

const TYPES: Record<string, string> = {
  ...{ ".gif": "image/gif", ".jpg": "image/jpeg", ".jpeg": "image/jpeg", ".png": "image/png", ".svg": "image/svg+xml" },
  ...{ ".txt": "text/plain", ".htm": "text/html", ".html": "text/html", ".pdf": "application/pdf" },
  ".xml": "application/xml",
};

export const fileType = (name: string): string => TYPES[extname(name).toLowerCase()] ?? "application/octet-stream";

const percentEncoded = (bytes: Buffer): string =>
  bytes
    .toString("latin1")
    .replace(/[^\w.~-]/g, (each) =>
      each === " " ? "+" : `%${Buffer.from(each, "latin1").toString("hex").toUpperCase()}`,
    );

/** The four forms of `--data-urlencode`: `content`, `=content`, `name=content` and `name@file`. */
export function urlEncoded(value: string, read: ReadFile): string {
  const [, name = "", sign, content = value] = /^([^=]*)(=)(.*)$/s.exec(value) ?? /^([^@]*)(@)(.*)$/s.exec(value) ?? [];
  const encoded =
    sign === "@"
      ? percentEncoded(read(content))
      : aroundReferences(content, (text) => percentEncoded(Buffer.from(text)));
  return name ? `${name}=${encoded}` : encoded;
}

/** All the `--data` and `--json` options, joined as curl joins them. */
export function dataOf(options: Pair[], read: ReadFile): Buffer | undefined {
  const pieces = options
    .filter(([name]) => name === "json" || name.startsWith("data"))
    .flatMap(([name, value], index) => {
      const joint = Buffer.from(index === 0 || name === "json" ? "" : "&");
      if (name === "data-urlencode") return [joint, Buffer.from(urlEncoded(value, read))];
      if (name === "data-raw" || !value.startsWith("@")) return [joint, Buffer.from(value)];
      const bytes = read(value.slice(1));
      const keepsLines = name === "data-binary" || name === "json";
      return [joint, keepsLines ? bytes : Buffer.from(bytes.filter((byte) => byte !== 10 && byte !== 13))];
    });
  return pieces.length > 0 ? Buffer.concat(pieces) : undefined;
}

export function formPart([option, written]: Pair, read: ReadFile): Part {
  const [, name = "", value = ""] = /^([^=]*)=?(.*)$/s.exec(written) ?? [];
  if (option === "form-string") return { name, body: value };
  const [, sign, quoted, bare = "", settings = ""] =
    /^([@<]?)(?:"((?:[^"\\]|\\.)*)"(?=;|$)|([^;]*))(.*)$/s.exec(value) ?? [];
  const content = quoted?.replace(/\\(["\\])/g, "$1") ?? bare.trim();
  const setting = (key: string): string | undefined =>
    new RegExp(`;\\s*${key}="?([^;"]*(?:;\\s*charset=[^;]*)?)`).exec(settings)?.[1];
  const isUpload = sign === "@";
  return {
    name,
    filename: setting("filename") ?? (isUpload ? basename(content) : undefined),
    type: setting("type") ?? (isUpload ? fileType(setting("filename") ?? content) : undefined),
    ...(sign ? requestPayload(read(content)) : { body: content }),
  };
}
