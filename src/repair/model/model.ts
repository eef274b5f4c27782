import { endpointFor } from "./endpoint.ts";
import type { Model, ModelOptions } from "./types.ts";

/** The model that the options name, if any. A mistake in them shows here; the SDK loads at the first question. */
export function openModel(options: ModelOptions): Model | undefined {
  const env = options.env ?? process.env;
  const endpoint = endpointFor(options, env);
  return (
    endpoint && {
      name: endpoint.name,
      ask: async (question) => (await import("./ask.ts")).ask(endpoint, question, env),
    }
  );
}
