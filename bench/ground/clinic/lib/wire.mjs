// Puts a reply on the wire, with the headers that every answer has.
import { deflateSync } from "node:zlib";
import { INSTANCE } from "./noise.mjs";
import { changed } from "./switches.mjs";

const APP_ORIGIN = "https://app.clinic.example";

function caching() {
  if (changed("no-store-lost")) return "private, max-age=0";
  return changed("directive-order") ? "max-age=0,no-store,private" : "private, no-store, max-age=0";
}

function cors(origin) {
  const trusted = changed("origin-prefix-match") ? origin?.startsWith(APP_ORIGIN) : origin === APP_ORIGIN;
  if (!trusted || changed("own-origin-refused")) return {};
  return { "access-control-allow-origin": origin, "access-control-allow-credentials": "true" };
}

export function send(request, response, { status = 200, type, body = "", headers }) {
  const deflated = changed("deflate") && body !== "" && /deflate|\*/.test(request.headers["accept-encoding"] ?? "*");
  const bytes = deflated ? deflateSync(body) : Buffer.from(body);
  response.writeHead(status, {
    "cache-control": caching(),
    "content-length": bytes.length,
    ...(type && { "content-type": type }),
    ...(deflated && { "content-encoding": "deflate" }),
    ...(!changed("instance-header-lost") && { "x-clinic-instance": INSTANCE }),
    ...(changed("framing-denied") && { "x-frame-options": "DENY", "referrer-policy": "no-referrer" }),
    ...cors(request.headers.origin),
    ...headers,
  });
  response.end(bytes);
}
