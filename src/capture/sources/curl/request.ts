import { basename } from "node:path";
import { aroundReferences, type Captured, joinHeaders, type Pair, requestPayload } from "../../exchange.ts";
import { formParts } from "../multipart.ts";
import { basicAuthorization, splitUrl } from "../url.ts";
import { dataOf, formPart, type ReadFile, urlEncoded } from "./body.ts";

const NOT_CARRIED =
  /^(config|netrc.*|digest|ntlm|negotiate|anyauth|aws-sigv4|cert|time-cond|location.*|variable|expand-.*)$/;

export interface CommandContext {
  where: string;
  read: ReadFile;
  note(message: string): void;
}

/** What curl would send to one URL with these options. Undefined if that is not HTTP. */
export function curlRequest(url: string, options: Pair[], { where, read, note }: CommandContext): Captured | undefined {
  const all = (...names: string[]): Pair[] => options.filter(([name]) => names.includes(name));
  const last = (name: string): string | undefined => all(name).at(-1)?.[1];
  const has = (name: string): boolean => last(name) !== undefined;
  if (!has("globoff") && /(?<!\\)(\{[^{}]*,[^{}]*\}|\[\w+-\w+(:\d+)?\])/.test(url))
    note("the URL's list or range is not expanded, and stands as it is");
  const address = splitUrl(has("globoff") ? url : url.replace(/\\([[\]{}])/g, "$1"));
  if (!address) return undefined;
  for (const [name] of options) if (NOT_CARRIED.test(name)) note(`--${name} is not carried over`);

  const data = dataOf(options, read);
  const fields = all("form", "form-string").map((option) => formPart(option, read));
  const upload = last("upload-file");
  let [route = "", query] = address.path.split(/\?(.*)/s);
  if (!has("path-as-is")) route = withoutDotSegments(route);
  if (upload && upload !== "-" && route.endsWith("/")) route += aroundReferences(basename(upload), encodeURIComponent);
  const added = [
    ...(data && has("get") ? [data.toString()] : []),
    ...all("url-query").map(([, value]) => (value.startsWith("+") ? value.slice(1) : urlEncoded(value, read))),
  ];
  if (added.length > 0) query = [query, ...added].filter(Boolean).join("&");
  const bytes = upload === undefined ? (has("get") ? undefined : data) : read(upload);

  const user = last("user") ?? address.user;
  const cookies = all("cookie").map(([, value]) => value);
  for (const file of cookies.filter((each) => each && !each.includes("="))) note(`the cookie file ${file} is not read`);
  const sendsBasic = user !== undefined && !["digest", "ntlm", "negotiate", "aws-sigv4"].some(has);
  const implied = {
    authorization: sendsBasic
      ? basicAuthorization(user.includes(":") ? user : `${user}:`)
      : last("oauth2-bearer")?.replace(/^/, "Bearer "),
    "user-agent": last("user-agent"),
    accept: has("json") ? "application/json" : "*/*",
    "accept-encoding": has("compressed") ? "deflate, gzip, br" : undefined,
    referer: last("referer")?.replace(/;auto$/, ""),
    range: last("range")?.replace(/^/, "bytes="),
    cookie: cookies.filter((each) => each.includes("=")).join("; "),
    "content-type": has("json") ? "application/json" : data && !has("get") && "application/x-www-form-urlencoded",
  };
  const headers = withWrittenHeaders(implied, all("header"), read);
  const parts = fields.length > 0 ? fields : bytes && formParts(bytes, headers["content-type"]);
  const method = has("head") ? "HEAD" : upload !== undefined ? "PUT" : bytes || parts ? "POST" : "GET";
  return {
    where,
    host: address.host,
    method: last("request")?.toUpperCase() ?? method,
    path: last("request-target") ?? (query === undefined ? route : `${route}?${query}`),
    headers,
    ...(parts ? { parts } : bytes && requestPayload(bytes)),
    purpose: "written",
  };
}

/** `Name:` takes away a header that curl would add, and `Name;` sends an empty one. */
function withWrittenHeaders(implied: Record<string, unknown>, options: Pair[], read: ReadFile): Record<string, string> {
  const lines = options.flatMap(([, line]) =>
    line.startsWith("@") ? String(read(line.slice(1))).split("\n") : [line],
  );
  const written = lines.map((line) => /^([^:;]+)(?::(.*)|;\s*)$/s.exec(line) ?? []);
  const named = new Set(written.map(([, name]) => name?.toLowerCase()));
  return joinHeaders([
    ...Object.entries(implied).flatMap(([name, value]): Pair[] =>
      value && !named.has(name) ? [[name, `${value}`]] : [],
    ),
    ...written.flatMap(([, name, value]): Pair[] =>
      name && value?.trim() !== "" ? [[name, value?.trim() ?? ""]] : [],
    ),
  ]);
}

function withoutDotSegments(route: string): string {
  const kept: string[] = [];
  const segments = route.split("/").slice(1);
  for (const [index, segment] of segments.entries()) {
    if (segment === "..") kept.pop();
    if (segment !== "." && segment !== "..") kept.push(segment);
    else if (index === segments.length - 1) kept.push("");
  }
  return `/${kept.join("/")}`;
}
