import { isWrite } from "../../model/case.ts";
import { headerText, pathOnly } from "../../model/evidence.ts";
import { sha256 } from "../../model/hash.ts";
import type { Captured } from "../exchange.ts";
import { remembered } from "../remembered.ts";

export const [ASSET, PAGE, DUPLICATE, OTHER_HOST] = ["page assets", "pages", "duplicates", "of other hosts"] as const;

const ASSET_PURPOSE = /^(image|font|style(sheet)?|script|media|audio|video|manifest|(text)?track|\w*worker)$/;
const PROGRAM_PURPOSE = /^(xhr|fetch|empty)$/;
const ASSET_PATH =
  /\.(css|[cm]?js|map|png|jpe?g|gif|svg|ico|webp|avif|woff2?|[ot]tf|eot|mp[34]|webm|wasm|webmanifest)$/i;
const ASSET_TYPE = /^(image|font|audio|video)\/|^text\/css|(java|ecma)script/i;
/** These differ between two sendings of one request. */
const INCIDENTAL_HEADER =
  /^(referer|priority|pragma|cache-control|baggage|sec-.*|x-(forwarded|real|b3)-.*)$|trace|(request|correlation)-id/;

const isIncidental = remembered((name) => INCIDENTAL_HEADER.test(name));

export interface Selection {
  /** Keep only these hosts. A name with no port stands for every port. */
  hosts?: string[];
  /** Keep pages, page assets and duplicates. */
  keepAll?: boolean;
}

/** Decides which exchanges become cases. */
export class Selector {
  readonly #hosts: string[];
  readonly #keepAll: boolean;
  readonly #readsSinceWrite = new Set<string>();

  constructor({ hosts = [], keepAll = false }: Selection) {
    this.#hosts = hosts.map((host) => host.toLowerCase().replace(/^https?:\/\/|\/$/g, ""));
    this.#keepAll = keepAll;
  }

  reasonToDrop(exchange: Captured): string | undefined {
    const { host, method, path, headers, answer } = exchange;
    const isChosen = (wanted: string): boolean => wanted === host || wanted === host.replace(/:\d+$/, "");
    if (this.#hosts.length > 0 && !this.#hosts.some(isChosen)) return OTHER_HOST;
    if (method === "CONNECT" || answer?.status === 101 || /websocket/i.test(headers.upgrade ?? ""))
      return "not plain HTTP";
    if (!/^[A-Z-]+$/.test(method) || !/^(\/|\*$)/.test(path)) return "unreadable";
    if (this.#keepAll) return undefined;
    return pageOrAsset(exchange) ?? (this.#repeats(exchange) ? DUPLICATE : undefined);
  }

  /** A write counts each time it is sent, and after one the same read is a new question. */
  #repeats(exchange: Captured): boolean {
    if (isWrite(exchange)) this.#readsSinceWrite.clear();
    if (isWrite(exchange) || exchange.name) return false;
    const { host, method, path, headers, body, answer } = exchange;
    const telling = Object.keys(headers)
      .filter((name) => !isIncidental(name))
      .sort()
      .map((name) => [name, headers[name]]);
    const key = JSON.stringify([host, method, path.replace(/[?&]_=\d+$/, ""), telling, body, answer?.status]);
    return this.#readsSinceWrite.size === this.#readsSinceWrite.add(sha256(key)).size;
  }
}

function pageOrAsset({ method, path, headers, answer, purpose: stated }: Captured): string | undefined {
  const purpose = stated ?? headers["sec-fetch-dest"] ?? "";
  if ((method !== "GET" && method !== "HEAD") || purpose === "written") return undefined;
  if (ASSET_PURPOSE.test(purpose)) return ASSET;
  const type = (answer && headerText(answer.headers, "content-type")) ?? "";
  if (ASSET_PATH.test(pathOnly(path)) && !/json/.test(type)) return ASSET;
  if (PROGRAM_PURPOSE.test(purpose) || headers["x-requested-with"] || headers.authorization) return undefined;
  if (ASSET_TYPE.test(type)) return ASSET;
  const isHtml = /html/.test(type) || (answer?.status === 304 && type === "");
  const wantsHtml = /html/.test(headers.accept ?? "") || purpose === "document";
  return wantsHtml && isHtml && (answer?.status ?? 0) < 400 ? PAGE : undefined;
}
