import { STATUS_CODES } from "node:http";
import { basicAuthorization } from "../../../capture/sources/url.ts";
import { CutoverError } from "../../../model/errors.ts";
import { MAX_BODY_BYTES } from "../../../targets/decode.ts";
import { VERSION } from "../../../version.ts";

const TIME_LIMIT_S = 60;

export interface Download {
  bytes: Buffer;
  headers: Headers;
  /** After redirects. */
  url: string;
}

/** No error quotes the URL or the answer, either of which may hold a secret. */
export async function download(address: URL): Promise<Download> {
  const url = new URL(address);
  const headers: Record<string, string> = { "user-agent": `cutover/${VERSION}` };
  // fetch drops this header at a redirect to another origin.
  if (url.username || url.password) headers.authorization = basicAuthorization(`${url.username}:${url.password}`);
  url.username = url.password = "";
  const signal = AbortSignal.timeout(TIME_LIMIT_S * 1000);
  let answered = false;
  try {
    const response = await fetch(url, { headers, signal });
    answered = true;
    if (response.status !== 200) {
      await response.body?.cancel();
      throw new CutoverError("input", `it answers ${response.status} ${STATUS_CODES[response.status] ?? ""}`.trim());
    }
    const chunks: Uint8Array[] = [];
    let size = 0;
    for await (const chunk of response.body ?? []) {
      size += chunk.length;
      if (size > MAX_BODY_BYTES) throw new CutoverError("input", "it is larger than 64 MiB");
      chunks.push(chunk);
    }
    return { bytes: Buffer.concat(chunks), headers: response.headers, url: response.url };
  } catch (error) {
    if (error instanceof CutoverError) throw error;
    if (signal.aborted) throw new CutoverError("input", `it did not answer in full within ${TIME_LIMIT_S} s`);
    const { code = "no connection" } = ((error as Error).cause ?? {}) as NodeJS.ErrnoException;
    throw new CutoverError("input", answered ? "its answer broke off" : `it could not be reached (${code})`);
  }
}
