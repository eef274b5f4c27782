import { expect, test } from "vitest";
import { changed, expectMigration, impactOn } from "./support.ts";

const CHARGES = "/v1/«charges|payments»";
const STATUS = "«status|state»";
const PAGED = changed((now, _, old) => {
  const size = (name) => [{ name, in: "query", schema: { type: "integer" } }];
  old.paths["/charges"].get.parameters = size("limit");
  now.paths["/charges"].get.parameters = size("page_size");
});

test("`status` of an injected transport's result is a field, unless the result is a response", async () => {
  await expectMigration({
    "body.py": `def state(transport, id):
    charge = transport.get(f"${CHARGES}/{id}")
    return {"status": charge["${STATUS}"], "sum": charge.get("«amount|amount_cents»")}`,
    "body.js": `export async function state(request, id) {
  const { created, «status|state: status» } = await request("GET", "${CHARGES}/" + id);
  return { created, status };
}`,
    "response.py": `def exists(transport, id):
    return transport.get(f"${CHARGES}/{id}").status in (200, 304)
def code(transport, id):
    return transport.get(f"${CHARGES}/{id}").status`,
    "compared.js": `export const isPaid = async (request) => (await request("GET", "${CHARGES}/1")).${STATUS} === "paid";`,
    "unknown.js": `export const isUp = async (send) => OK.includes((await send("GET", "${CHARGES}/1")).status);`,
    "stream.py": `def total(opener):
    response = opener.open("${CHARGES}/1")
    print(response.status)  # decoy
    return json.load(response)["«amount|amount_cents»"]`,
    "response.ts": `interface Charge { ${STATUS}: string }
export async function state(transport, id: string) {
  const res = await transport.request<Charge>({ method: "GET", path: "${CHARGES}/" + id });
  console.log(res.status); // decoy
  return res.body.${STATUS};
}`,
    "Body.java": `class Body {
  interface Transport { Map<String, Object> send(String method, String path); }
  Object state(Transport t, String id) { return t.send("GET", "${CHARGES}/" + id).get("${STATUS}"); }
}`,
  });
});

test("a field named `data` is renamed only where the result is known to be the body", async () => {
  const pair = changed((now, _, old) => {
    const page = (name) => ({
      properties: { [name]: { type: "array", description: "The charges on this page" }, total: { type: "integer" } },
      required: [name],
    });
    old.paths["/charges"].get.responses[200].content["application/json"].schema = page("data");
    now.paths["/charges"].get.responses[200].content["application/json"].schema = page("items");
  });
  await expectMigration(
    {
      "a.py": 'def all(api):\n    page = api.get("/v1/charges")\n    return page["«data|items»"], page["total"]',
      "b.js": 'export const all = async (api) => (await api.get("/v1/charges")).data; // decoy',
      "c.js": 'export const all = async (api) => (await api.get("/v1/charges")).data.«data|items»;',
    },
    pair,
  );
});

test("a query is followed through its entries, its keys and a list of pairs", async () => {
  const wrapper = (send) => `function get(path, query) { ${send} }
export const all = (limit) => get("/v1/charges", { «limit|page_size: limit» });`;
  await expectMigration(
    {
      "a.js": wrapper(`const url = new URL(path, base);
for (const [key, value] of Object.entries(query ?? {})) if (value) url.searchParams.set(key, value);
return fetch(url);`),
      "b.js": wrapper(`const given = Object.fromEntries(Object.entries(query).filter(([, value]) => value));
return fetch(path + "?" + new URLSearchParams(given));`),
      "c.js": wrapper(`const pairs = Object.keys(query).map((key) => encodeURIComponent(key) + "=" + query[key]);
return fetch(path + "?" + pairs.join("&"));`),
      "a.py": 'import requests\nrequests.get("/v1/charges", params=[("«limit|page_size»", 5)])',
      "b.py": `import requests
def get(path, **query):
    return requests.get(path + "?" + "&".join(f"{k}={v}" for k, v in query.items()))
get("/v1/charges", «limit|page_size»=5)`,
    },
    PAGED,
  );
});

test("a method that only shares an operation's id is no sure call of it", async () => {
  const pair = changed((now, _, old) => {
    old.paths["/charges"].get.operationId = "getName";
    delete now.paths["/charges"].get;
  });
  const { usages } = await impactOn(
    {
      "a.py": "import threading\nthreading.current_thread().getName()\ndef f(session):\n    session.getName()",
      "b.py": "import payments_sdk\npayments_sdk.Client().get_name()",
    },
    pair,
  );
  expect(usages.map(({ file, confidence }) => `${file} ${confidence}`)).toEqual(["a.py low", "a.py low", "b.py high"]);
});

test("a transport that is abstract, a function type or oddly named", async () => {
  await expectMigration({
    "a.py": `class Base:
    def post(self, path, payload):
        raise NotImplementedError
def pay(http: Base):
    return http.post("${CHARGES}", {"«amount|amount_cents»": 1})["${STATUS}"]`,
    "b.py": `def url(*parts):
    return "/".join([BASE, "v1", *parts])
def total(backend, id):
    return backend.get(url("«charges|payments»", id))["«amount|amount_cents»"]`,
    "a.go": `package pay
type Transport interface { Post(path string, body map[string]any) (map[string]any, error) }
func Pay(t Transport) any {
	charge, _ := t.Post("${CHARGES}", map[string]any{"«amount|amount_cents»": 1})
	return charge["${STATUS}"]
}`,
    "c.ts": `type Send = <T>(method: string, path: string) => Promise<T>;
type Wire = { ${STATUS}: string };
export class Api {
  #send: Send;
  constructor(send: Send) { this.#send = send; }
  async state(id: string) { return (await this.#send<Wire>("GET", "${CHARGES}/" + id)).${STATUS}; }
}`,
  });
});

test("a body is followed into getters, `map`, `itemgetter` and a batch of requests", async () => {
  await expectMigration({
    "a.py": `import requests
from operator import itemgetter
class Charge:
    def __init__(self, raw):
        self.raw = raw
    @property
    def status(self):
        return self.raw["${STATUS}"]
def get(id):
    return requests.get(f"${CHARGES}/{id}").json()
def one(id):
    return Charge(get(id))
def most(ids):
    paid = filter(lambda c: c["${STATUS}"] == "paid", map(get, ids))
    return max(paid, key=itemgetter("«amount|amount_cents»"))`,
    "b.js": `export async function sums(request, ids) {
  const all = await Promise.all(ids.map((id) => request("GET", "${CHARGES}/" + id)));
  return all.map((charge) => charge.«amount|amount_cents»);
}`,
  });
});

test("a name that is also a key of the function's own result is left to a person", async () => {
  const { uncertain } = await expectMigration({
    "a.py": `def brief(transport, id):
    charge = transport.get(f"${CHARGES}/{id}")
    return {key: charge[key] for key in ("id", "amount")}`,
  });
  expect(uncertain).toHaveLength(1);
});

test("a key of the code's own result is of low confidence, even beside the call", async () => {
  const { usages } = await impactOn({
    "a.py": 'def f(transport):\n    return {"status": transport.get("/v1/charges/1")["status"]}',
  });
  expect(usages.filter(({ kind }) => kind !== "url").map(({ confidence }) => confidence)).toEqual(["low", "high"]);
});

test("code that could not be parsed is named", async () => {
  const { skipped } = await impactOn({
    "a.py": '# calls\rget("/v1/charges")\r',
    "b.js": 'const ok = 1;\nif (fetch("/v1/charges" {{ ',
  });
  expect(skipped).toEqual([
    { file: "a.py", reason: "its lines end in a lone carriage return" },
    { file: "b.js", reason: "its syntax is not understood around line 2" },
  ]);
});
