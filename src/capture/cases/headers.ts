import type { Captured, Remarks } from "../exchange.ts";

const OF_THE_CONNECTION =
  /^(content-length|connection|proxy-.*|keep-alive|transfer-encoding|expect|upgrade|te|trailer|http2-settings)$/;
/** What a browser says of itself. It would make each case long, and tells an API nothing. */
const OF_THE_BROWSER = /^(sec-ch-.*|sec-gpc|priority|dnt|upgrade-insecure-requests|postman-token)$/;
const NOT_ALWAYS_DECODED = /^(zstd|dcb|dcz|sdch)\b/;

/** The headers that a case can hold. */
export function sendableHeaders({ headers, purpose, where, parts }: Captured, remarks: Remarks): Map<string, string> {
  const kept = new Map<string, string>();
  for (const [name, written] of Object.entries(headers)) {
    if (OF_THE_CONNECTION.test(name) || (purpose !== "written" && OF_THE_BROWSER.test(name))) continue;
    let value = written.trim();
    if (name === "accept-encoding")
      value = value
        .split(",")
        .filter((coding) => !NOT_ALWAYS_DECODED.test(coding.trim()))
        .join(",")
        .trim();
    // The boundary is chosen anew when the parts are sent.
    if (name === "content-type" && parts) value = value.split(";", 1)[0] as string;
    // A header goes out a byte a character, so text that a person typed becomes its UTF-8 bytes.
    if (purpose === "written" || /[\u0100-\ufdcf\ufdd2-\uffff]/.test(value))
      value = value.replace(/[\u0080-\ufdcf\ufdd2-\uffff]+/g, (text) => Buffer.from(text).toString("latin1"));
    if (/^[\w!#$%&'*+.^`|~-]+$/.test(name) && !/[^\t -~\u0080-\uffff]/.test(value)) kept.set(name, value);
    else remarks.note(where, "a header that HTTP cannot carry was left out");
  }
  return kept;
}
