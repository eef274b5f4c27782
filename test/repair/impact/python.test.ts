import { test } from "vitest";
import { expectMigration } from "./support.ts";

test("requests: a session, keyword arguments, dictionaries, and callers in other files", async () => {
  await expectMigration({
    "src/pay/__init__.py": "from .client import Client\n",
    "src/pay/client.py": `"""Calls POST /charges with an amount: decoy"""
import os
import requests

BASE = os.environ.get("PAY", "https://api.payments.example/v1")


def _body(order, **extra):
    body = dict(«amount|amount_cents»=order["amount"], **extra)
    body["«customer|customer_id»"] = order["customer"]
    return {k: v for k, v in body.items() if v is not None}


class Client:
    def __init__(self, session=None):
        self.session = session or requests.Session()

    def _call(self, method, path, **kwargs):
        resp = self.session.request(method, f"{BASE}{path}", **kwargs)
        resp.raise_for_status()
        return resp.json()

    def pay(self, order, key):
        return self._call("POST", "/«charges|payments»", json=_body(order), headers={"«X-Idempotency-Key|Idempotency-Key»": key})

    def fetch(self, id):
        return self._call("GET", "/«charges|payments»/%s" % id)

    def history(self, **filters):
        yield from self._call("GET", "/«charges|payments»", params=filters)["data"]

    def refund(self, id, amount):
        return self._call("POST", "/refunds", json={"charge": id, "amount": amount})["status"]  # decoy
`,
    "src/report.py": `from pay import Client


def show(client: Client, who):
    rows = [{"amount": c["«amount|amount_cents»"]} for c in client.history(«customer|customer_id»=who)]
    return rows, client.fetch(1).get("«status|state»")


def untyped(client, order):
    if "«status|state»" in client.pay(order, "k"):
        return order["status"]  # decoy
`,
  });
});

test("httpx: pydantic models with and without an alias, a TypedDict and a dataclass", async () => {
  await expectMigration({
    "models.py": `from dataclasses import dataclass
from typing import TypedDict
from pydantic import BaseModel, Field

class Charge(BaseModel):
    total: int = Field(alias="«amount|amount_cents»")
    «status|state»: str

class Row(TypedDict):
    «amount|amount_cents»: int

@dataclass
class NewCharge:
    «amount|amount_cents»: int

@dataclass
class Mapped:
    amount: int  # decoy

    @classmethod
    def from_dict(cls, data):
        return cls(amount=data["«amount|amount_cents»"])
`,
    "api.py": `import httpx
from dataclasses import asdict
import models
from models import Charge, NewCharge, Row

async def create(new: NewCharge) -> Charge:
    async with httpx.AsyncClient(base_url="https://api.payments.example/v1") as http:
        response = await http.post("/«charges|payments»", json=asdict(new))
    return Charge.model_validate(response.json())

def rows(base) -> list[Row]:
    return httpx.get("{}/«charges|payments»?«customer|customer_id»=1".format(base)).json()["data"]

def one(base, id):
    return models.Mapped.from_dict(httpx.get(f"{base}/«charges|payments»/{id}").json()).amount
`,
    "main.py": `from api import create
from models import NewCharge, Row

async def main(cart):
    charge = await create(NewCharge(«amount|amount_cents»=cart.amount))
    return charge.total, charge.«status|state»

def cents(row: Row):
    return row["«amount|amount_cents»"]
`,
  });
});
