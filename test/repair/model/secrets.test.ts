import { expect, it } from "vitest";
import { removeSecrets } from "../../../src/repair/model/secrets.ts";

const RANDOM = "Zx81Kq0mB7vT3nLp9WcY2hRd5FgJ6sAe";

it.each([
  'const apiKey = "@@";',
  "client = Client(api_key='@@', retries=2)",
  'password: str = "@@"',
  'clientSecret := "@@"',
  'var token string = "@@"',
  'private static final String DB_PASS = "@@";',
  'req.Header.Set("X-Api-Key", "@@")',
  "const key = process.env.STRIPE_KEY ?? '@@';",
  'os.getenv("TOKEN", "@@")',
  'user.setPassword("@@")',
  "headers: { Authorization: `Token @@` }",
  "export SERVICE_KEY=@@\r\n",
  "db:\n  password: @@ # rotate\n",
  "12: ENV NPM_TOKEN @@",
  "- name: DB_PASSWORD\n  value: @@",
  "postgres://app:@@@db/app",
  "curl -u app:@@ localhost",
  "//registry.example/:_authToken=@@",
  'get(url, auth=("app", "@@"))',
  "fetch('/v1/quotes?access_token=@@&page=2')",
])("takes the secret out of %j and leaves the rest", (code) => {
  expect(removeSecrets(code.replace("@@", "hunter2-x9"), {})).toBe(code.replace("@@", "REDACTED_secret"));
});

it.each([
  `connect("${RANDOM}")`,
  `run sk-ant-api03-${RANDOM}`,
  `https://${RANDOM}@git.example/repo`,
  `-----BEGIN RSA PRIVATE KEY-----\n${RANDOM}\n${RANDOM}`,
  `${RANDOM}${RANDOM}\n-----END PRIVATE KEY-----`,
])("knows a secret by its form in %j", (text) => {
  expect(removeSecrets(text, {})).not.toContain(RANDOM.slice(0, 12));
});

it("takes out what the environment holds, also encoded", () => {
  const text = `got open sesame and ${btoa("open sesame")}`;
  expect(removeSecrets(text, { DB_PASSWORD: "open sesame" })).toBe("got REDACTED_secret and REDACTED_secret");
});

it.each([
  'Client(timeout=3, api_key=os.environ["OPENAI_API_KEY"], token=token)',
  "const options = {\n  apiKey: process.env.API_KEY,\n  token: accessToken,\n  password: string;\n};",
  "token = await login(user)",
  "headers: { authorization: `Bearer ${token}` }",
  'sortKey = "createdAt"; max_tokens = "4096"; nextPageToken = "abc123"',
  'model: "claude-3-5-sonnet-20241022", key: "amountCents"',
  "API_TOKEN=${API_TOKEN}",
  'if (typeof token === "string") return',
])("leaves code alone: %j", (code) => {
  expect(removeSecrets(code, {})).toBe(code);
});
