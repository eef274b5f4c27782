import { serve } from "./servers.ts";

export const MODEL_KEY = "stand-in-key-5f2b9c71d0e4";
export const TOKENS = { input: 120, output: 30 };

const openai = {
  base: "/v1",
  path: () => "/v1/chat/completions",
  key: (headers) => headers.authorization?.replace("Bearer ", ""),
  prompt: ({ messages }) => messages.map(({ content }) => content),
  error: (status, message) => ({
    error: { message, type: status === 429 ? "rate_limit_error" : "invalid_request_error", param: null, code: null },
  }),
  answer: (text, { model }, cutOff) => ({
    id: "chatcmpl-1",
    object: "chat.completion",
    created: 1700000000,
    model,
    choices: [{ index: 0, message: { role: "assistant", content: text }, finish_reason: cutOff ? "length" : "stop" }],
    usage: { prompt_tokens: TOKENS.input, completion_tokens: TOKENS.output, total_tokens: 150 },
  }),
};

const anthropic = {
  base: "/v1",
  path: () => "/v1/messages",
  key: (headers) => headers["x-api-key"],
  prompt: ({ system, messages }) => [system[0].text, messages[0].content[0].text],
  error: (status, message) => {
    const types = {
      401: "authentication_error",
      404: "not_found_error",
      429: "rate_limit_error",
      529: "overloaded_error",
    };
    return { type: "error", error: { type: types[status] ?? "api_error", message } };
  },
  answer: (text, { model, tools }, cutOff) => {
    const asTool = tools && /^\{.*\}$/s.test(text);
    return {
      id: "msg_1",
      type: "message",
      role: "assistant",
      model,
      content: [
        asTool
          ? { type: "tool_use", id: "toolu_1", name: tools[0].name, input: JSON.parse(text) }
          : { type: "text", text },
      ],
      stop_reason: cutOff ? "max_tokens" : asTool ? "tool_use" : "end_turn",
      stop_sequence: null,
      usage: { input_tokens: TOKENS.input, output_tokens: TOKENS.output },
    };
  },
};

const gemini = {
  base: "/v1beta",
  path: (name) => `/v1beta/models/${name}:generateContent`,
  key: (headers) => headers["x-goog-api-key"],
  prompt: ({ systemInstruction, contents }) => [systemInstruction.parts[0].text, contents[0].parts[0].text],
  error: (code, message) => {
    const statuses = { 401: "UNAUTHENTICATED", 404: "NOT_FOUND", 429: "RESOURCE_EXHAUSTED" };
    return { error: { code, message, status: statuses[code] ?? "INTERNAL" } };
  },
  answer: (text, _, cutOff) => ({
    candidates: [{ content: { role: "model", parts: [{ text }] }, finishReason: cutOff ? "MAX_TOKENS" : "STOP" }],
    usageMetadata: { promptTokenCount: TOKENS.input, candidatesTokenCount: TOKENS.output, totalTokenCount: 150 },
  }),
};

const APIS = { openai, local: openai, anthropic, gemini };
const FAILURE = Symbol("failure");

/** An answer that is the provider's own error. */
export const modelError = (status, message = "refused", headers = { "retry-after": "0" }) => ({
  [FAILURE]: { status, message, headers },
});
/** An answer that ran into the token limit. */
export const cutOff = (text) => ({ [FAILURE]: { text } });

/**
 * A stand-in for a provider, for one test. `answer` is what the model says (an object, or its raw text), `modelError`
 * or `cutOff`; or a function of `{ instructions, evidence }` and the request's index that gives one, or nothing to stay
 * silent. `args` and `env` are for the CLI, and `options` for the library. All of them name this server.
 */
export async function serveModel(answer, { provider = "local", name = "test-model" } = {}) {
  const api = APIS[provider];
  const prompts = [];
  const failure = ({ status, message, headers }) => ({ status, headers, body: api.error(status, message) });
  const server = await serve(async ({ path, headers, json }) => {
    if (path !== api.path(name)) return failure({ status: 404, message: `nothing at ${path}` });
    if (api.key(headers) !== MODEL_KEY && provider !== "local")
      return failure({ status: 401, message: `Incorrect API key provided: ${api.key(headers)}` });
    const [instructions, evidence] = api.prompt(json());
    prompts.push({ instructions, evidence });
    const said = typeof answer === "function" ? await answer(prompts.at(-1), prompts.length - 1) : answer;
    if (said === undefined) return undefined;
    if (said[FAILURE]?.status) return failure(said[FAILURE]);
    const text = said[FAILURE]?.text ?? (typeof said === "string" ? said : JSON.stringify(said));
    return { body: api.answer(text, json(), FAILURE in Object(said)) };
  });
  const env = { STAND_IN_KEY: MODEL_KEY };
  const options = { model: `${provider}:${name}`, modelUrl: server.url + api.base, modelKeyEnv: "STAND_IN_KEY", env };
  const args = ["--model", options.model, "--model-url", options.modelUrl, "--model-key-env", options.modelKeyEnv];
  return { ...server, prompts, options, args, env };
}
