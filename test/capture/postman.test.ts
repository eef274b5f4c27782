import { expect, test } from "vitest";
import { collection, imported } from "./support.ts";

const get = (name, url, more) => ({ name, request: { url, ...more } });

test.each([
  ["2.1", [{ key: "token", value: "hush-token" }]],
  ["2.0", { token: "hush-token" }],
])("in %s, all inherit the collection's auth but the one with noauth", async (_, bearer) => {
  const items = [
    get("Mine", "h/a"),
    { name: "Open Things", item: [get("Deep", "h/b"), get("None", "h/c", { auth: { type: "noauth" } })] },
  ];
  const { steps, text } = await imported(collection(items, { auth: { type: "bearer", bearer } }));
  expect(steps.map(({ id, as }) => [id, as])).toEqual([
    ["mine", "user1"],
    ["deep", "user1"],
    ["none", undefined],
  ]);
  expect(text).not.toContain("hush");
});

test("drops a null key and what is disabled, and sends the number 0 as text", async () => {
  const query = [
    { key: null, value: "x" },
    { key: "a", value: "1&2" },
    { key: "off", value: "1", disabled: true },
    { key: "bare", value: null },
  ];
  const url = { host: ["{{base}}"], path: ["o", ":id"], query, variable: [{ key: "id", value: 5 }] };
  const { sent } = await imported(collection([get("A", url, { header: [{ key: "X-N", value: 0 }] })]));
  expect(sent).toEqual([{ method: "GET", path: "/o/5?a=1%262&bare", headers: { "x-n": "0" } }]);
});

test("a GraphQL body has its variables as an object", async () => {
  const body = { mode: "graphql", graphql: { query: "{ a }", variables: '{\n "n": 9007199254740993 }' } };
  const { sent } = await imported(collection([get("Q", "h/graphql", { method: "POST", body })]));
  expect(sent[0]).toMatchObject({
    body: '{"query":"{ a }","variables":{"n":9007199254740993}}',
    headers: { "content-type": "application/json" },
  });
});

test("an environment overrides the collection, its secrets stay out, and what has no value is named", async () => {
  const values = [
    { key: "base", value: "https://h/{{v}}" },
    { key: "v", value: "no", enabled: false },
    { key: "x", value: "hush-typed", type: "secret" },
  ];
  const variable = [
    { key: "base", value: "https://other" },
    { key: "v", value: "v2" },
    { key: "loop", value: "{{loop}}" },
  ];
  const { steps, notes, text, result } = await imported(
    collection([get("A", "{{base}}/{{user}}/{{x}}/{{loop}}")], { variable }),
    {
      files: { env: JSON.stringify({ values }) },
      environments: ["env"],
    },
  );
  expect(steps[0].request.path).toBe("/v2/{{user}}/{{x_secret}}/{{loop}}");
  expect(result.environment).toEqual(["API_USER", "X_SECRET", "LOOP"]);
  expect(notes).toContain("the variable user has no value");
  expect(text).not.toContain("hush");
});

test("a script is named and never run, and a value that it plainly copies is a capture", async () => {
  const exec = [
    "process.exit(9);",
    "const json = pm.response.json();",
    'pm.environment.set("token", json.user.token);',
    'pm.environment.set("n", json.a + 1);',
  ];
  const login = { ...get("Login", "h/login"), event: [{ listen: "test", script: { exec } }] };
  const me = get("Me", "h/me", { auth: { type: "bearer", bearer: { token: "{{token}}" } } });
  const { steps, result } = await imported(
    collection([login, me], { variable: [{ key: "token", value: "stale-token" }] }),
  );
  expect(steps[0].capture).toEqual({ token: "$.user.token" });
  expect(steps[1]).toMatchObject({ as: undefined, request: { headers: { authorization: "Bearer {{token}}" } } });
  expect(result.notes).toEqual([{ message: "a test script was not run or carried over", where: ['"Login"'] }]);
});

test("a captured value in quotes is sent as text, as Postman sends it", async () => {
  const event = [{ listen: "test", script: { exec: 'pm.globals.set("id", pm.response.json().id)' } }];
  const raw = '{"text":"{{id}}"}';
  const body = { mode: "raw", raw, options: { raw: { language: "json" } } };
  const { steps } = await imported(
    collection([{ ...get("A", "h/a"), event }, get("B", "h/b", { method: "PUT", body })]),
  );
  expect(steps[1].request.text).toBe(raw);
});
