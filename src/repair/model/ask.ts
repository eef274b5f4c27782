import { generateText, Output } from "ai";
import { connect } from "./connect.ts";
import type { Endpoint } from "./endpoint.ts";
import { explainFailure } from "./failure.ts";
import { writePrompt } from "./prompt.ts";
import type { ModelAnswer, Question } from "./types.ts";

const MAX_OUTPUT_TOKENS = 8192;
const RETRIES = 3;

export async function ask<Answer>(
  endpoint: Endpoint,
  question: Question<Answer>,
  env: NodeJS.ProcessEnv,
): Promise<ModelAnswer<Answer>> {
  const { name, url, timeoutMs, key } = endpoint;
  const secrets = { ...env, MODEL_SECRET: key };
  const prompt = writePrompt(question, secrets);
  const statuses: number[] = [];
  const model = await connect(endpoint, async (address, request) => {
    // A redirect would carry the key and the evidence to a host that nobody named.
    const response = await fetch(address, { ...request, redirect: "manual" });
    statuses.push(response.status);
    return response;
  });
  const started = new Date();
  const deadline = AbortSignal.timeout(timeoutMs);
  try {
    const result = await generateText({
      model,
      system: prompt.instructions,
      prompt: prompt.evidence,
      output: Output.object({ schema: question.schema }),
      maxOutputTokens: MAX_OUTPUT_TOKENS,
      maxRetries: RETRIES,
      abortSignal: deadline,
      // Strict mode refuses a schema with an optional field. The answer is validated here in any case.
      providerOptions: { chat: { strictJsonSchema: false } },
    });
    if (result.finishReason !== "stop") throw new Error(`its answer ended early (${result.finishReason})`);
    return {
      value: result.output,
      provenance: {
        model: name,
        answeredBy: result.response.modelId,
        prompt,
        config: { url, maxOutputTokens: MAX_OUTPUT_TOKENS, timeoutMs },
        startedAt: started.toISOString(),
        durationMs: Date.now() - started.getTime(),
        requests: statuses.length,
        tokens: { input: result.usage.inputTokens ?? null, output: result.usage.outputTokens ?? null },
      },
    };
  } catch (error) {
    throw explainFailure(error, endpoint, { statuses, timedOut: deadline.aborted }, secrets);
  }
}
