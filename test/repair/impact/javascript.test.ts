import { expect, test } from "vitest";
import { expectMigration } from "./support.ts";

test("TypeScript: axios, a base URL in another file, a payload builder, types, and callers", async () => {
  await expectMigration({
    "src/lib/http.ts": `import axios from "axios";
import { BASE } from "../config";
export const http = axios.create({ baseURL: BASE });`,
    "src/config.ts": `export const BASE = process.env.PAY_URL ?? "https://api.payments.example/v1";`,
    "src/types.ts": `export interface Charge { id: string; «amount|amount_cents»: number; «status|state»: string }
export type Page<T> = { data: T[] };
export interface Invoice { amount: number; status: string } // decoy`,
    "src/payload.ts": `export function chargeBody(order: { amount: number }, who?: string) {
  const body: Record<string, unknown> = { «amount|amount_cents»: order.amount, currency: "EUR" };
  if (who) body.«customer|customer_id» = who;
  return body;
}`,
    "src/api/index.ts": `export * from "./charges.js";`,
    "src/api/charges.ts": `import { http } from "@/lib/http";
import { chargeBody } from "../payload";
import type { Charge, Page } from "../types";
// POST /charges takes { amount }: decoy
export async function create(order, who, key) {
  const res = await http.post<Charge>("/«charges|payments»", chargeBody(order, who), { headers: { "«X-Idempotency-Key|Idempotency-Key»": key } });
  if (res.status !== 201) throw new Error("POST /charges failed"); // decoy
  return res.data;
}
export const list = (customer: string) =>
  http.get<Page<Charge>>("/«charges|payments»", { params: { «customer|customer_id: customer» } }).then(({ data }) => data.data);
export const refund = (charge, amount) => http.post("/refunds", { charge, amount }).then((r) => r.data.amount); // decoy`,
    "src/view.tsx": `import { list } from "./api";
import type { Charge, Invoice } from "./types";
export const Row = ({ charge }: { charge: Charge }) => <td title={charge.«status|state»}>{charge?.«amount|amount_cents»}</td>;
export const Bill = (invoice: Invoice) => <b>{invoice.amount}</b>; // decoy
export async function sums(id) {
  return (await list(id)).map(({ «amount|amount_cents: amount», «status|state»: how = "" }) => ({ amount, how }));
}`,
  });
});

test("JavaScript: fetch behind a wrapper, CommonJS, and lookalikes of every kind", async () => {
  const plan = await expectMigration({
    "client.js": `const ROUTES = { charges: "/«charges|payments»", refunds: "/refunds" };
class Gateway {
  constructor({ baseUrl, fetchImpl = fetch }) { this.baseUrl = baseUrl.replace(/\\/$/, ""); this.fetch = fetchImpl; }
  async request(method, path, { body, query } = {}) {
    const url = new URL(this.baseUrl + path);
    if (query) url.search = new URLSearchParams(query).toString();
    const res = await this.fetch(url, { method, body: body && JSON.stringify(body) });
    if (res.status >= 400) throw new Error(res.status); // decoy
    return res.json();
  }
  charge({ amount, ...rest }) { return this.request("POST", ROUTES.charges, { body: { ...rest, «amount|amount_cents: amount» } }); }
  find(id) { return this.request("GET", ROUTES.charges + "/" + id); }
  history(who) { return this.request("GET", ROUTES.charges, { query: { «customer|customer_id»: who } }); }
  refund(id, amount) { return this.request("POST", ROUTES.refunds, { body: { charge: id, amount } }); } // decoy
}
module.exports = { Gateway };`,
    "shop.js": `const { Gateway } = require("./client");
const gateway = new Gateway({ baseUrl: process.env.URL });
exports.pay = async (cart) => {
  const paid = await gateway.charge({ amount: cart.amount, «customer|customer_id»: cart.customer });
  for (const old of (await gateway.history(cart.customer)).data) console.log(old["«amount|amount_cents»"]);
  return { amount: paid.«amount|amount_cents», status: paid.«status|state» };
};`,
    "other.js": `import express from "express";
const app = express();
const cache = new Map();
app.post("/charges", (req, res) => res.json({ amount: req.body.amount })); // decoy
export const cached = () => cache.get("/charges").amount; // decoy
export const track = (amount) => fetch("https://stats.example.org/v1/charges", { method: "POST", body: JSON.stringify({ amount }) }); // decoy
export const drop = (id) => fetch(\`https://api.payments.example/v1/charges/\${id}\`, { method: "DELETE" }); // decoy
export const notes = (id) => fetch(\`/v1/shops/\${id}/charges\`); // decoy`,
  });
  expect(plan.uncertain.map(({ reason }) => reason).join()).toContain("stats.example.org");
});

test("ky, node:http, and a resource class whose path is a field", async () => {
  await expectMigration({
    "ky.mjs": `import ky from "ky";
const api = ky.create({ prefixUrl: "https://api.payments.example/v1" });
export async function pay(amount) {
  const json = { «amount|amount_cents: amount» };
  if (json.«amount|amount_cents» < 0) return;
  const { «status|state: status» } = await api.post("«charges|payments»", { json }).json();
  return status;
}`,
    "plain.js": `import http from "node:http";
function call(method, url, payload) {
  return new Promise((resolve) => {
    const req = http.request(url, { method }, (res) => {
      let text = "";
      res.on("data", (chunk) => { text += chunk; });
      res.on("end", () => resolve({ status: res.statusCode, body: JSON.parse(text) }));
    });
    req.end(JSON.stringify(payload));
  });
}
export async function send(base, n) {
  const reply = await call("POST", \`\${base}/v1/«charges|payments»\`, { «amount|amount_cents»: n });
  return reply.status === 201 && reply.body.«status|state»;
}`,
    "base.ts": `export abstract class Resource {
  constructor(protected readonly http: HttpClient) {}
  protected abstract path: string;
  add(body: object) { return this.http.post(this.path, body); }
}`,
    "resources.ts": `import { Resource } from "./base";
export class Charges extends Resource { protected path = "/«charges|payments»"; }
export class Refunds extends Resource { protected path = "/refunds"; }
export const run = (charges: Charges, refunds: Refunds) => [
  charges.add({ «amount|amount_cents»: 1 }),
  refunds.add({ amount: 1 }), // decoy
];`,
  });
});

test("a generated SDK, by operation id, and a zod schema", async () => {
  const plan = await expectMigration({
    "sdk.ts": `import { PaymentsApi } from "@acme/sdk";
const api = new PaymentsApi();
export const pay = async (n) => (await api.createCharge({ «amount|amount_cents»: n })).«status|state»;
export const back = (n) => api.createRefund({ amount: n }); // decoy`,
    "zod.ts": `import { z } from "zod";
const Charge = z.object({ «amount|amount_cents»: z.number() });
export const read = async (id) => Charge.parse(await (await fetch(\`/v1/«charges|payments»/\${id}\`)).json()).«amount|amount_cents»;`,
  });
  expect(plan.usages).toContainEqual(
    expect.objectContaining({ kind: "operation-id", file: "sdk.ts", line: 3, symbol: "pay", confidence: "high" }),
  );
});

test("a test's stand-in for the server is never made to follow the client", async () => {
  await expectMigration({
    "pay.js": `export async function pay(send, amount) {
  const res = await send("/v1/«charges|payments»", { method: "POST", body: JSON.stringify({ «amount|amount_cents: amount» }) });
  return (await res.json()).«status|state»;
}`,
    "test/pay.test.js": `import { pay } from "../pay.js";
test("pays", () => pay((url, { body }) => ({ json: () => ({ status: JSON.parse(body).amount ? "old" : "new" }) }), 1)); // decoy`,
  });
});
