import { wordsOf } from "../names.ts";
import type { Outside } from "./values.ts";

const LIBRARY =
  /^(fetch|Request|XMLHttpRequest|\$fetch|useFetch|axios|redaxios|ky(-universal)?|got|superagent|needle|wretch|ofetch|undici|request(-promise.*)?|(node|cross|isomorphic|openapi)-(un)?fetch|(node:)?https?|@nestjs\/axios|@angular\/common\/http|requests|httpx|aiohttp|urllib3?|net\/http|.*(resty|retryablehttp)(\/v\d)?|annotation)$|^(urllib3?|requests|httpx|aiohttp)\.|^(http\.client|java\.net|okhttp3|kong\.unirest|org\.apache\.(http|hc))\b|RestTemplate|RestClient|WebClient|^HttpRequest$/;
const NO_CLIENT =
  /^(express|koa.*|fastify|hono|supertest|nock|msw.*|.*mock.*|flask|fastapi.*|starlette.*|django.*|responses|respx|(io)?redis|.*httptest|.*gin-gonic.*|.*labstack.*|.*\/(chi|mux|fiber)(\/v\d)?|console|Map|logging)$/i;
const CLIENT_WORDS =
  /^(https?|client|api|session|axios|ky|rest|requests?|fetch(er)?|transport|agent|conn(ection)?|gateway|sdk|ajax|requester|urlopen)$/;
const OTHER_WORDS = /^(app|router|routes?|server|mux|cache|redis|store|storage|mock(er)?|log(ger)?|map|metrics|db)$/;

export const isLibrary = ({ origin }: Outside): boolean => LIBRARY.test(origin ?? "");

/** Whether the thing that is called sends HTTP requests. */
export function clientKind(client: Outside): "library" | "named" | "unknown" | "other" {
  const words = wordsOf(client.name);
  if (NO_CLIENT.test(client.origin ?? "")) return "other";
  if (isLibrary(client)) return "library";
  const telling = words.findLast((word) => CLIENT_WORDS.test(word) || OTHER_WORDS.test(word));
  if (words.some((word) => /^(redis|cache|mock)$/.test(word))) return "other";
  return !telling ? "unknown" : CLIENT_WORDS.test(telling) ? "named" : "other";
}

/** The members of a response that hold its body. */
export const BODY =
  /^(json|text|data|body|Body|content|parsed|_data|responseText|response|read|get(Body|Entity|InputStream|Data|Content)|readEntity)$/;
/** Its members that tell it from a body. */
export const ENVELOPE =
  /^(ok|statusText|[sS]tatus_?[cC]ode|Status|URL|headers?|Header|raise_for_status|is_(success|error|redirect)|redirected)$/;
/** Its members that a body often has too. */
export const OF_EITHER =
  /^(status|code|reason|url|config|request|error|message|type|elapsed|history|cookies|encoding|links|raw)$/;
