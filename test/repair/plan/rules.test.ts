import { expect, test } from "vitest";
import { answerQuestion } from "../../../src/repair/plan/answers.ts";
import { after, changed, edited, expectMigration, planFor } from "../impact/support.ts";

const post = (path, body) => `fetch("/v1${path}", { method: "POST", body: JSON.stringify(${body}) })`;
const reasons = (plan) => plan.uncertain.map(({ reason }) => reason).join("\n");

function move(schema, names, into) {
  schema.properties[into] = {
    type: "object",
    properties: Object.fromEntries(names.map((name) => [name, schema.properties[name]])),
  };
  for (const name of names) delete schema.properties[name];
  schema.required = [...schema.required.filter((name) => !names.includes(name)), into];
}

test("edits keep a byte-order mark, CRLF and what follows non-ASCII text", async () => {
  await expectMigration({
    "é a.js": `\uFEFF// é😀\r\nexport const f = (amount) =>\r\n\t${post("/«charges|payments»", '{ note: "😀", «amount|amount_cents: amount» }')};\r\n`,
    "b.py":
      '\uFEFFimport requests\r\nrequests.post("/v1/«charges|payments»", json={"é": "😀", "«amount|amount_cents»": 1})\r\n',
  });
});

test("what another operation shares is left alone, and listed", async () => {
  const plan = await expectMigration({
    "a.js": `const money = (amount) => ({ amount });
export const pay = (n) => ${post("/«charges|payments»", "money(n)")};`.replace("const money", "export const money"),
    "b.js": `import { money } from "./a.js";\nexport const back = (n) => ${post("/refunds", "money(n)")};`,
  });
  expect(reasons(plan)).toContain("also sent in the body of POST /refunds, where it keeps its name");
  const moved = changed(({ paths }) => {
    paths["/payments/{id}"] = paths["/charges/{id}"];
    delete paths["/charges/{id}"];
  });
  const shared =
    'const PATH = "/v1/charges";\nexport const all = () => fetch(PATH);\nexport const one = (id) => fetch(`${PATH}/${id}`);';
  expect(reasons(await expectMigration({ "a.js": shared }, moved))).toContain("written once for this and GET /charges");
});

test("code that reads both names is left as it is", async () => {
  await expectMigration({
    "a.js": `const c = await (await ${post("/«charges|payments»", "{}")}).json();\nconsole.log(c.amount_cents ?? c.amount);`,
  });
});

test("a new base path is written where the code spells it out, and named where it does not", async () => {
  const pair = changed((now) => Object.assign(now.servers[0], { url: "https://api.payments.example/v2" }));
  const plan = await expectMigration(
    {
      "config.py": 'BASE = "https://api.payments.example/«v1|v2»"\n',
      "a.py": 'import requests\nfrom config import BASE\nrequests.get(BASE + "/charges")\n',
      "b.js": "export const all = (base) => fetch(`${base}/charges`);",
    },
    pair,
  );
  expect(reasons(plan)).toContain("the base URL has to end in /v2");
});

test("fields move into a nested object", async () => {
  const pair = changed((_, { NewCharge, Charge }) => {
    move(NewCharge, ["amount", "currency"], "price");
    move(Charge, ["amount"], "price");
  });
  await expectMigration(
    {
      "a.js": `export const f = async (amount) => (await (await ${post("/charges", '{ «amount, currency: "EUR"|price: { amount, currency: "EUR" }», customer: 1 }')}).json()).«amount|price.amount»;`,
      "a.py":
        'import requests\nprint(requests.post("/v1/charges", json={«"amount": 1|"price": {"amount": 1}»}).json()[«"amount"|"price"]["amount"»])\n',
    },
    pair,
  );
});

test("the value of a new required field is a question, and its answer becomes edits", async () => {
  const pair = changed((_, { NewCharge }) => {
    NewCharge.properties.capture = { type: "boolean" };
    NewCharge.required.push("capture");
  });
  const files = {
    "a.ts": `interface Body { «|capture?: boolean; »amount: number }\nconst body: Body = {\n«|  capture: true,\n»  amount: 1,\n};\n${post("/charges", "body")};`,
    "a.py":
      'import requests\nrequests.post("/v1/charges", json={«|"capture": True, »"amount": 1})\nrequests.post("/v1/charges", json={"capture": False})\n',
  };
  const { actions, questions } = await planFor(files, pair);
  expect([actions.length, questions.length]).toEqual([0, 1]);
  expect(edited(files, answerQuestion(questions[0], "true").edits)).toEqual(after(files));
  expect(() => answerQuestion(questions[0], "maybe")).toThrow("has to be true or false");
});

test("the replacement for a removed operation or value is a choice", async () => {
  const pair = changed(({ paths }, _, old) => {
    delete paths["/refunds"];
    paths["/credits"] = { post: { responses: { 204: { description: "Done" } } } };
    old.paths["/charges"].get.parameters[0].schema.enum = ["me", "all"];
    paths["/charges"].get.parameters[0].schema.enum = ["me", "everyone"];
  });
  const files = {
    "a.js": `${post("/«refunds|credits»", "{}")};\nfetch("/v1/charges?customer=«all|everyone»");`,
  };
  const { questions } = await planFor(files, pair);
  const answers = questions.map((each) =>
    answerQuestion(each, /refunds/.test(each.text) ? "POST /credits" : "everyone"),
  );
  expect(
    edited(
      files,
      answers.flatMap(({ edits }) => edits),
    ),
  ).toEqual(after(files));
  expect(() => answerQuestion(questions[0], "POST /nothing")).toThrow("cannot be");
});

const js = (code) => ({
  "a.js": `export async function f(id) {
  const res = await fetch(\`/v1/«charges|payments»/\${id}\`);
  const body = await res.json();
  ${code}\n}`,
});
const py = (code) => ({
  "a.py": `import requests\ndef f(id):
    r = requests.get(f"/v1/«charges|payments»/{id}")
    body = r.json()
    ${code.replaceAll("\n", "\n    ")}\n`,
});
const AMOUNT = "«amount|amount_cents»";

test.each([
  js(`if (!res.ok) return body.amount;\nreturn body.${AMOUNT};`),
  js(`if (res.status >= 400) { const { amount } = body; log(amount); } else log(body.${AMOUNT});`),
  js(`if (res.ok) log(body.${AMOUNT}); else log(body.amount);\nreturn body.${AMOUNT};`),
  js(`if (res.status >= 200 && res.status < 300) return body.${AMOUNT};\nreturn body.amount;`),
  js(`if (!(res.status >= 200 && res.status < 300)) return body.amount;\nreturn body.${AMOUNT};`),
  js(`return res.status === 200 ? body.${AMOUNT} : body.amount;`),
  js(`try { check(res); } catch { return body.amount; }\nreturn body.${AMOUNT};`),
  js(
    `switch (res.status) { case 200: return body.${AMOUNT}; case 404: return body.amount; default: log(body.amount); }`,
  ),
  py(`if r.status_code >= 400:\n    return body["amount"]\nreturn body["${AMOUNT}"]`),
  py(`if r.status_code == HTTPStatus.NOT_FOUND:\n    return body["amount"]\nreturn body["${AMOUNT}"]`),
  py(`if r.status_code in (200, 201):\n    return body["${AMOUNT}"]\nreturn body.get("amount")`),
  py(`if r.ok:\n    log(body["${AMOUNT}"])\nelse:\n    log(body["amount"])`),
  py(`try:\n    r.raise_for_status()\nexcept HTTPError:\n    return r.json()["amount"]\nreturn body["${AMOUNT}"]`),
  {
    "a.ts": `interface Problem { amount: number }\n${js(`if (!res.ok) return (body as Problem).amount;\nreturn body.${AMOUNT};`)["a.js"]}`,
  },
  {
    "a.ts": `interface Charge { amount: number }\n${js("const c = body as Charge;\nif (!res.ok) log(c.amount);\nreturn c.amount;")["a.js"]}`,
  },
])("a success's rename leaves what is read of an error: %j", async (files) => {
  expect(reasons(await expectMigration(files))).toContain("may have failed");
});

test.each([
  js(`if (body.«status|state» !== "paid") return body.${AMOUNT};`),
  js(`if (!res.ok) return (await (await fetch("/v1/«charges|payments»/1")).json()).${AMOUNT};`),
  js(`const check = () => { if (res.ok) return; fail(); };\ncheck();\nreturn body.${AMOUNT};`),
  py(`if r.status_code != 404:\n    return body["${AMOUNT}"]`),
])("what only looks like an error's is renamed: %j", async (files) => {
  await expectMigration(files);
});

test("an error's own rename reaches the code that handles it", async () => {
  const pair = changed((now, _, old) => {
    for (const [contract, name] of [
      [old, "error_message"],
      [now, "errorMessage"],
    ]) {
      const schema = { type: "object", properties: { [name]: { type: "string" } } };
      const content = { "application/json": { schema } };
      contract.paths["/charges/{id}"].get.responses[404] = { description: "None", content };
    }
  });
  const code =
    'const res = await fetch("/v1/charges/1");\nif (!res.ok) log((await res.json()).«error_message|errorMessage»);';
  await expectMigration({ "a.js": code }, pair);
});
