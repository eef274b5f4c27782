import { describe, expect, test } from "vitest";
import { everythingIn, replayed } from "../support/cli.ts";
import { get, processFixture, serve, withChange } from "../support/servers.ts";

/** A session ends, without notice, after USES requests, or after LIFE milliseconds. */
const service = `const sessions = new Map();
  const open = () => {
    const token = "tk" + randomBytes(12).toString("hex");
    fs.appendFileSync("tokens", token + "\\n");
    return sessions.set(token, { uses: Number(process.env.USES ?? 1000), until: Date.now() + Number(process.env.LIFE ?? 60000) }) && token;
  };
  const handle = async ({ path, headers, text, json }) => {
    if (changed === "login-broken" && path === "/json") return { status: 500 };
    if (path === "/form") return text === "user=ann&password=open+sesame" ? { status: 303, headers: { location: "/me", "set-cookie": "sid=" + open() + "; HttpOnly" } } : { status: 401 };
    if (path === "/json") return json().password === "open sesame" ? { body: { data: { token: open() } } } : { status: 401 };
    if (path === "/oauth") {
      const valid = headers.authorization === "Basic " + btoa("app:open%20sesame") && text === "grant_type=client_credentials&scope=read";
      return valid ? { body: { access_token: open(), expires_in: (process.env.LIFE ?? 60000) / 1000 } } : { status: 401 };
    }
    const token = /tk\\w+/.exec(headers.cookie ?? headers.authorization)?.[0];
    const session = sessions.get(token);
    if (!session || session.uses-- <= 0 || Date.now() > session.until) return (session && fs.appendFileSync("expired", "x"), { status: 401 });
    if (path === "/logout" && changed !== "logout-broken") sessions.delete(token);
    if (path === "/slow") await new Promise((done) => setTimeout(done, 900));
    return { body: { user: "ann", ...(changed === "echo" && { debug: btoa("auth " + token) }) } };
  };`;

const LOGINS = {
  form: {
    login: { request: { method: "POST", path: "/form", form: { user: "ann", password: "${PASSWORD:-open sesame}" } } },
  },
  json: {
    login: {
      request: { method: "POST", path: "/json", body: { password: "open sesame" } },
      capture: { token: "$.data.token" },
    },
    headers: { authorization: "Bearer {{token}}" },
  },
  oauth: { login: { oauth: { path: "/oauth", clientId: "app", clientSecret: "open sesame", scope: "read" } } },
};
const me = (id, path = "/me") => get(id, path, { as: "ann", expect: { status: 200 } });
const fixture = (kind, cases, settings) =>
  processFixture(service, cases, { identities: { ann: LOGINS[kind] }, ...settings });

describe.each(Object.keys(LOGINS))("a %s login", (kind) => {
  test("is made on each side, again when it ends, and leaves no trace in the packet", async () => {
    const cases = Array.from({ length: 7 }, (_, index) => me(`me-${index}`));
    const path = fixture(kind, cases, {
      concurrency: 1,
      legacy: { env: { USES: 2 } },
      candidate: { env: { USES: 3 } },
    });
    const { causes, packet, stdout } = await replayed(path);
    expect(causes).toEqual([]);
    expect(everythingIn(path).match(/^tk\w+$/gm).length).toBeGreaterThan(6);
    expect(everythingIn(packet) + stdout).not.toMatch(/tk[0-9a-f]{20}|sesame/);
  });
});

test("a token with a stated lifetime is renewed before it ends", async () => {
  const life = { env: { LIFE: 1000 } };
  const path = fixture("oauth", [me("a", "/slow"), me("b", "/slow"), me("c")], {
    concurrency: 1,
    sweep: false,
    legacy: life,
    candidate: life,
  });
  expect((await replayed(path)).causes).toEqual([]);
  expect(everythingIn(path)).not.toMatch(/^x+$/m);
});

test("a token service may be another host, and each side may log in its own way", async () => {
  const { url, requests } = await serve(() => ({ body: { access_token: "from-elsewhere-1" } }));
  const accepting =
    'const handle = ({ headers }) => ({ status: headers.authorization === "Bearer from-elsewhere-1" || headers["x-api-key"] === "key-of-ann" ? 200 : 401 });';
  const ann = {
    legacy: { headers: { "x-api-key": "key-of-ann" } },
    candidate: { login: { oauth: { url: `${url}/token`, clientId: "a", clientSecret: "b", send: "form" } } },
  };
  const { causes } = await replayed(processFixture(accepting, [me("a")], { identities: { ann } }));
  expect([causes, requests.map(({ text }) => text)]).toEqual([
    [],
    ["grant_type=client_credentials&client_id=a&client_secret=b"],
  ]);
});

test("a new login does not cover up a logout that does not work", async () => {
  const logout = {
    id: "logout",
    as: "ann",
    steps: [{ request: { method: "POST", path: "/logout" } }, { request: { path: "/me" } }],
  };
  const path = fixture("form", [logout, me("next")]);
  expect((await replayed(path)).causes).toEqual([]);
  expect((await replayed(path, withChange("logout-broken"))).causes[0]).toBe("access-opened status");
});

test("a login that fails holds, and says whose", async () => {
  const wrongPassword = await replayed(fixture("form", [me("a")]), { env: { PASSWORD: "wrong-one" } });
  expect(wrongPassword.code).toBe(1);
  expect(wrongPassword.stdout).toContain("the login of ann gave 401");
  expect((await replayed(fixture("json", [me("a")]), withChange("login-broken"))).code).toBe(1);
});

test("a token from a login that shows in an answer, encoded, is a leak", async () => {
  expect((await replayed(fixture("json", [me("a")]), withChange("echo"))).causes[0]).toBe("credential-shown $.debug");
});
