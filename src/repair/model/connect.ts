import { extractJsonMiddleware, type LanguageModel, wrapLanguageModel } from "ai";
import type { Endpoint } from "./endpoint.ts";

async function providerModel({ protocol, id, url, key }: Endpoint, fetch: typeof globalThis.fetch) {
  // The URL and the key are always given, so that the SDK looks for neither.
  const settings = { baseURL: url, apiKey: key, fetch };
  if (protocol === "anthropic") return (await import("@ai-sdk/anthropic")).createAnthropic(settings)(id);
  if (protocol === "gemini") return (await import("@ai-sdk/google")).createGoogleGenerativeAI(settings)(id);
  return (await import("@ai-sdk/openai-compatible")).createOpenAICompatible({
    ...settings,
    name: "chat",
    supportsStructuredOutputs: true,
    // OpenAI's reasoning models refuse max_tokens, and most local servers know no other name.
    transformRequestBody: ({ max_tokens, ...body }) => ({
      ...body,
      [protocol === "openai" ? "max_completion_tokens" : "max_tokens"]: max_tokens,
    }),
  })(id);
}

/** Always an object: the SDK sends a model that is named by a string to a third party's gateway. */
export const connect = async (endpoint: Endpoint, fetch: typeof globalThis.fetch): Promise<LanguageModel> =>
  wrapLanguageModel({
    model: await providerModel(endpoint, fetch),
    middleware: [
      // The SDK would print its warnings to stdout, where the result goes.
      {
        specificationVersion: "v3",
        wrapGenerate: async ({ doGenerate }) => ({ ...(await doGenerate()), warnings: [] }),
      },
      extractJsonMiddleware(),
    ],
  });
