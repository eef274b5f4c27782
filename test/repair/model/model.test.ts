import { describe, expect, it } from "vitest";
import { z } from "zod";
import { endpointFor } from "../../../src/repair/model/endpoint.ts";
import { openModel } from "../../../src/repair/model/model.ts";
import { EVIDENCE_LIMITS } from "../../../src/repair/model/prompt.ts";
import { cutOff, MODEL_KEY, modelError, serveModel, TOKENS } from "../../support/model.ts";
import { serve } from "../../support/servers.ts";

const schema = z.object({ fix: z.string(), risk: z.string().optional() });
const ask = (options, evidence = [{ title: "a.js", text: "old()" }]) =>
  openModel(options).ask({ instructions: "Propose a fix.", evidence, schema });
const failure = (options) =>
  ask(options).then(
    () => expect.unreachable(),
    (error) => `${error.message}\n${error.mend}`,
  );

describe.each(["anthropic", "openai", "gemini", "local"])("%s", (provider) => {
  it("gives the validated answer and its provenance, after a rate limit", async () => {
    const model = await serveModel((_, index) => (index ? { fix: "fresh()" } : modelError(429)), { provider });
    const { value, provenance } = await ask(model.options);
    expect(value).toEqual({ fix: "fresh()" });
    expect(provenance).toMatchObject({ model: `${provider}:test-model`, tokens: TOKENS, requests: 2 });
    expect(provenance.prompt).toMatchObject(model.prompts[1]);
    expect(provenance.prompt.evidence).toContain("old()");
    expect(JSON.stringify(provenance)).not.toContain(MODEL_KEY);
  });

  it.each([
    [{ fix: 1 }, /wrong shape at \$\.fix/],
    ["I cannot help.", /not JSON/],
    [cutOff('{"fix": "fr'), /ended early \(length\)/],
    [modelError(429, "slow down"), /HTTP 429 after 4 requests: slow down/],
    [modelError(404, "no such model"), /HTTP 404: no such model\nCheck the model's name/],
    [modelError(401, `bad key ${MODEL_KEY}`), /HTTP 401: bad key REDACTED_secret\nCheck the key in STAND_IN_KEY/],
  ])("explains the failure %#", async (answer, message) => {
    expect(await failure((await serveModel(answer, { provider })).options)).toMatch(message);
  });
});

it("reads JSON in a Markdown fence", async () => {
  expect((await ask((await serveModel('```json\n{"fix":"x"}\n```')).options)).value).toEqual({ fix: "x" });
});

it("stops at the time limit, also while it waits to retry", async () => {
  const silent = await serveModel(undefined);
  expect(await failure({ ...silent.options, modelTimeout: "200ms" })).toContain("no answer within 0.2 s");
  const busy = await serveModel(modelError(429, "wait", { "retry-after": "50" }));
  expect(await failure({ ...busy.options, modelTimeout: "2s" })).toContain("its last error was HTTP 429");
});

it("follows no redirect", async () => {
  const model = await serveModel({ fix: "x" });
  const moved = await serve(({ path }) => ({ status: 307, headers: { location: model.url + path } }));
  expect(await failure({ ...model.options, modelUrl: moved.url })).toContain("redirect");
  expect(model.requests).toEqual([]);
});

it("sends a local model no provider's key", async () => {
  const model = await serveModel({ fix: "x" });
  await ask({ model: "local:test-model", modelUrl: model.url, env: { OPENAI_API_KEY: MODEL_KEY } });
  expect(model.requests[0].headers.authorization).toBeUndefined();
});

it("bounds the evidence, and takes a secret out of every piece before it cuts", async () => {
  const model = await serveModel({ fix: "x" });
  const long = { title: "log", text: `${"x ".repeat(EVIDENCE_LIMITS.each / 2 - 3)}hunter2-hunter2 ${"y ".repeat(99)}` };
  const source = { title: "a.py", text: "password = 'hunter2-hunter2'" };
  const { provenance } = await ask(model.options, [long, source, ...Array(9).fill(long)]);
  expect(model.prompts[0].evidence.length).toBeLessThanOrEqual(EVIDENCE_LIMITS.total);
  expect(model.prompts[0].evidence).toContain("password = 'REDACTED_secret'");
  expect(model.prompts[0].evidence).not.toContain("hunt");
  expect(provenance.prompt.cut).toHaveLength(10);
});

describe("naming a model", () => {
  it("is off unless named, whatever keys there are", () => {
    expect(openModel({ env: { ANTHROPIC_API_KEY: MODEL_KEY, OPENAI_API_KEY: MODEL_KEY } })).toBeUndefined();
  });

  it("keeps the colon in a name, and takes the provider's usual variables", () => {
    const env = { OPENAI_BASE_URL: "http://127.0.0.1:9/v1/chat/completions", OPENAI_API_KEY: `${MODEL_KEY}\r\n` };
    const expected = { id: "qwen:7b", url: "http://127.0.0.1:9/v1", key: MODEL_KEY };
    expect(endpointFor({ model: "OpenAI:qwen:7b" }, env)).toMatchObject(expected);
  });

  it.each([
    [{ model: "openai/gpt-4o" }, "PROVIDER:NAME"],
    [{ model: "constructor:x" }, "PROVIDER:NAME"],
    [{ model: "anthropic:x" }, "ANTHROPIC_API_KEY is not set"],
    [{ model: "local:x" }, "needs --model-url"],
    [{ modelUrl: "http://127.0.0.1:9" }, "no model is named"],
    [{ model: "openai:x", modelUrl: "" }, "must start with"],
    [{ model: "openai:x", modelUrl: "http://models.invalid" }, "unencrypted"],
    [{ model: "local:x", modelUrl: "http://127.0.0.1:9?key=1" }, "no password or query"],
    [{ model: "openai:x", modelKeyEnv: MODEL_KEY }, "not the key"],
    [{ model: "openai:x", modelTimeout: "soon" }, "takes a duration"],
  ])("refuses %j", (options, message) => {
    expect(() => endpointFor(options, { OPENAI_API_KEY: MODEL_KEY })).toThrow(message);
  });
});
