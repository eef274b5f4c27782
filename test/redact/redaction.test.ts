import fc from "fast-check";
import { expect, test } from "vitest";
import { Redactor } from "../../src/redact/redactor.ts";
import { Vault } from "../../src/redact/vault.ts";
import { everythingIn, replayed } from "../support/cli.ts";
import { get, post, processFixture, replayServed } from "../support/servers.ts";

const base64 = (text) => Buffer.from(text).toString("base64");

test("a credential is found in any encoding, at any offset", () => {
  const secret = fc.stringMatching(/^[A-Za-z0-9+/=&<_-]{12,30}$/).map((text) => `k9${text}`);
  const encoders = [
    String,
    encodeURIComponent,
    JSON.stringify,
    base64,
    (text) => Buffer.from(text).toString("base64url"),
    (text) => Buffer.from(text).toString("hex"),
    (text) => encodeURIComponent(base64(text)),
  ];
  const property = fc.property(
    secret,
    fc.stringMatching(/^[a-z: ]{0,7}$/),
    fc.constantFrom(...encoders),
    (value, lead, encode) => {
      const vault = new Vault([], undefined);
      vault.addCredential("ann", `Bearer ${value}`, "1");
      expect(new Redactor(vault, []).text(encode(`${lead}${value}!`))).toContain("REDACTED_credential_ann");
    },
  );
  fc.assert(property, { seed: 7, numRuns: 300 });
});

test("redaction keeps JSON valid, equal answers equal and different ones different", () => {
  const value = fc.oneof(
    fc.constantFrom("hunter-22", "hunter-23", 'qu"ote\\d-1', 73519046, "73519046", "is too short"),
    fc.string(),
  );
  const body = fc
    .dictionary(fc.constantFrom("password", "token", "note"), value)
    .map((object) => JSON.stringify(object));
  const property = fc.property(body, body, (left, right) => {
    const vault = new Vault([], undefined);
    vault.add("73519046", "secret");
    const [mine, theirs] = new Redactor(vault, [])
      .answers([left, right].map((text) => ({ status: 200, headers: {}, body: text })))
      .map((answer) => answer.body);
    expect(Object.keys(JSON.parse(mine))).toEqual(Object.keys(JSON.parse(left)));
    expect(mine === theirs).toBe(left === right);
    expect(mine).not.toContain("73519046");
  });
  fc.assert(property, { seed: 8, numRuns: 500 });
});

test("no secret reaches the packet or the terminal, from wherever it came", async () => {
  const secrets = {
    header: "hdr-Zq81+x/y=",
    query: "qry-77Ab31",
    cookie: "cki-5f0e9a21",
    basic: "bas-pass-0x1",
    short: "q7z",
    own: "own-key-8841",
    body: "bdy-pass-1290",
    variable: "var-tok-3377",
    inherited: "env-tok-6612",
    session: "ses-0a1b2c3d4e5f",
    issued: "iss-tok-9034",
    named: "4111111111111111",
    number: 90417735,
  };
  const identities = {
    ann: { headers: { "x-auth": "${ANN}" }, query: { k: secrets.query }, cookies: { sid: secrets.cookie } },
    ben: { headers: { authorization: `Basic ${base64(`ben:${secrets.basic}`)}` } },
    cyd: { headers: { "x-api-key": secrets.short } },
  };
  const cases = [
    get("echo", "/echo", { as: "ann" }),
    { id: "own", request: { path: "/echo", headers: { "X-Api-Key": secrets.own } } },
    post(
      "body",
      "/echo",
      {
        user: "u",
        password: secrets.body,
        secret: secrets.number,
        other: "{{apiToken}}",
        card: { number: secrets.named },
      },
      { as: "ben" },
    ),
  ];
  const service =
    (isCandidate) =>
    ({ url, headers: { host: _, "x-api-key": key = "", ...headers }, text }) => ({
      headers: { "set-cookie": `session=${secrets.session}; HttpOnly`, link: `<${url}>` },
      body: {
        url,
        headers,
        key: key.length > 3 && key,
        packed: base64(text),
        access_token: secrets.issued,
        env: secrets.inherited,
        card: { number: secrets.named },
        isCandidate,
      },
    });
  const disposable = { disposable: true };
  const settings = {
    identities,
    variables: { apiToken: secrets.variable },
    redact: ["$.card.number"],
    legacy: disposable,
    candidate: disposable,
  };
  const { packet, stdout, stderr, causes, legacy } = await replayServed(service, cases, settings, {
    env: { ANN: secrets.header, SOME_TOKEN: secrets.inherited },
  });

  expect(causes).toEqual(["value-changed $.isCandidate"]);
  const damaged = legacy.requests
    .flatMap(({ headers }) => [headers["x-auth"], headers.authorization?.slice(6)])
    .filter(Boolean);
  expect(new Set(damaged).size).toBe(4);
  const written = everythingIn(packet) + stdout + stderr;
  for (const secret of [...Object.values(secrets).map(String), ...damaged]) {
    for (const form of [
      secret,
      encodeURIComponent(secret),
      ...(secret.length > 3 ? [base64(secret).slice(0, -4)] : []),
    ])
      expect(written.includes(form), form).toBe(false);
  }
});

test("a captured value that a later step sends as its credentials is hidden in the answer that gave it", async () => {
  const steps = [
    { request: { path: "/enter" }, capture: { pass: "$.ticket" } },
    { request: { path: "/me", headers: { authorization: "Bearer {{pass}}" } } },
  ];
  const { packet, code } = await replayServed(
    () => () => ({ body: { ticket: "let-me-in-4471" } }),
    [{ id: "flow", steps }],
  );
  expect([code, everythingIn(packet).includes("let-me-in")]).toEqual([0, false]);
});

test("a secret on a command line, in a list, or with a space in it stays out of the packet", async () => {
  const env = {
    API_KEYS: "first-key-81,second-key-92",
    DB_PASSWORD: "Zebra9912 staple",
    SECRET_KEY_BASE: "base-77120934",
  };
  const candidate = { command: "node server.mjs --password hunter2Secr3t", env };
  const service =
    'const handle = () => ({ body: { key: process.env.API_KEYS?.split(",")[1] ?? "", base: process.env.SECRET_KEY_BASE } });';
  const cases = [{ id: "a", request: { path: "/", headers: { "x-auth": "own-auth-5521" } } }];
  const { packet, stdout, code } = await replayed(processFixture(service, cases, { candidate }));
  expect(code).toBe(3);
  expect(everythingIn(packet) + stdout).not.toMatch(/-key-\d|Zebra|staple|base-77|hunter2|own-auth/);
});

test("secrets in a list or object under a secret's name are hidden, and what describes them is not", async () => {
  const body = {
    tokens: ["f3A9kQ27xLm0Zp84", "plain words"],
    credentials: { aws: { value: "9dK2/x81PqL4vB7n", id: "0b9d3c1e-55aa-4c3e-9f10-7c2d4e6f8a90" } },
    pageTokens: ["c8Xk29Lq01Mz77Ab"],
    after: "z7Y1w4V2u9T5s3R8",
  };
  const { code, packet } = await replayServed(() => () => ({ body }), [get("a", "/")]);
  const texts = ["f3A9kQ27xLm0Zp84", "x81PqL4vB7n", "plain words", "0b9d3c1e", "c8Xk29Lq01Mz77Ab", "z7Y1w4V2u9T5s3R8"];
  expect([code, texts.filter((text) => everythingIn(packet).includes(text))]).toEqual([0, texts.slice(2)]);
});
