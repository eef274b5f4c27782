import { test } from "vitest";
import { expectMigration } from "./support.ts";

test("a wrapper that picks the client's method, a default export, and options that are passed through", async () => {
  await expectMigration({
    "http.js": `import axios from "axios";
export default async function send(method, url, data) {
  if (method === "get") return (await axios.get(url, { params: data })).data;
  return (await axios({ method, url, data })).data;
}`,
    "api.js": `import send from "./http.js";
const root = () => \`\${import.meta.env.URL}/v1\`;
const chargeUrl = (id) => [root(), "«charges|payments»", id].join("/");
export default {
  make: (body) => send("post", \`\${root()}/«charges|payments»\`, body),
  async one(id) { return send("get", chargeUrl(id)); },
};`,
    "use.js": `import pay from "./api.js";
export async function run(order) {
  let made;
  try { made = await pay.make({ «amount|amount_cents»: order.amount }); } catch (error) { return error.status; }
  const [first] = await Promise.all([pay.one(made.id)]);
  switch (first.«status|state») { case "paid": return made.«amount|amount_cents»; }
}`,
    "fetch.ts": `async function api<T>(path: string, init: RequestInit = {}): Promise<T> {
  const res = await fetch(new URL(path, "https://api.payments.example"), { ...init, headers: { accept: "json", ...init.headers } });
  return res.json();
}
type Paid = { «status|state»: string };
export const pay = (n: number) => api<Paid>("/v1/«charges|payments»", { method: "POST", body: JSON.stringify({ "«amount|amount_cents»": n }) });
export async function all(who?: string) {
  const query = new URLSearchParams();
  if (who) query.set("«customer|customer_id»", who);
  const qs = query.toString();
  const { data } = await api<{ data: Paid[] }>(\`/v1/«charges|payments»\${qs ? \`?\${qs}\` : ""}\`);
  return data.filter((each) => each.«status|state» === "paid");
}`,
  });
});

test("Python: an injected transport, urljoin, urllib, and a script", async () => {
  await expectMigration({
    "client.py": `import json
import urllib.request
from urllib.parse import urljoin

class Api:
    PATH = "/v1/«charges|payments»"

    def __init__(self, transport, base):
        self._transport, self._base = transport, base

    def _url(self, path):
        return urljoin(self._base, path)

    def _post(self, path, payload):
        status, body = self._transport("POST", self._url(path), payload)
        return body

    def charge(self, amount, customer=None):
        payload = {"«amount|amount_cents»": amount}
        if customer:
            payload.update(«customer|customer_id»=customer)
        return self._post(self.PATH, payload)["«status|state»"]

    def read(self, id):
        req = urllib.request.Request(f"{self._base.rstrip('/')}{self.PATH}/{id}")
        with urllib.request.urlopen(req) as resp:
            data = json.loads(resp.read().decode("utf-8"))
        return {"amount": data["«amount|amount_cents»"], "status": resp.status}
`,
    "script.py": `import requests
r = requests.get("https://api.payments.example/v1/«charges|payments»", params={"«customer|customer_id»": 1})
for item in r.json()["data"]:
    print(f"{item['«amount|amount_cents»']}")
r = requests.post("https://api.payments.example/v1/refunds", json={"amount": 1})
print(r.json()["amount"])  # decoy
`,
  });
});

test("an injected transport in JavaScript, whose answer has a status and a body", async () => {
  await expectMigration({
    "client.mjs": `export function createClient({ transport }) {
  const call = async (method, path, body) => {
    const { status, body: answer } = await transport({ method, path, body });
    if (status >= 400) throw new Error(String(status));
    return answer;
  };
  return { takePayment: (amount) => call("POST", "/v1/«charges|payments»", { «amount|amount_cents: amount» }) };
}`,
    "use.mjs": "export const isPaid = async (client) => (await client.takePayment(1)).«status|state» === 'paid';",
  });
});
