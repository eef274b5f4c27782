import { join } from "node:path";
import { expect, test } from "vitest";
import { readCheckout } from "../../src/pins/checkout.ts";
import { folder } from "../support/cli.ts";

function checkout(settings, body, env = {}) {
  const cases = [{ id: "a", request: { method: "POST", path: "/", body } }];
  const path = folder({
    "fixture.yaml": { candidate: { command: "true" }, cases: "c.yaml", ...settings },
    "c.yaml": cases,
  });
  return readCheckout(join(path, "fixture.yaml"), path, env);
}

test("redact unpins the place that it names, and no other field of that name", async () => {
  const digest = async (account, order) =>
    (await checkout({ redact: ["$.account.id"] }, { account: { id: account }, order: { id: order } })).cases.get("a");
  expect(await digest(100, 500)).toBe(await digest(200, 500));
  expect(await digest(100, 500)).not.toBe(await digest(100, 999));
});

test("what the environment puts into a variable is pinned, unless it is a secret", async () => {
  const pins = async (env) => (await checkout({ variables: { id: "${ID}", password: "${PW}" } }, {}, env)).pins.rules;
  expect(await pins({ ID: "1", PW: "first-1" })).toEqual(await pins({ ID: "1", PW: "second-2" }));
  expect(await pins({ ID: "1", PW: "first-1" })).not.toEqual(await pins({ ID: "2", PW: "first-1" }));
});
