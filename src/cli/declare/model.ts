import type { Command } from "commander";

/** The flags are the fields of ModelOptions. */
export const withModel = (command: Command): Command =>
  command
    .option("--model <provider:name>", "also ask a model; the provider is anthropic, openai, gemini or local")
    .option("--model-url <url>", "the model's base URL (default: the provider's own; local needs one)")
    .option("--model-key-env <name>", "the environment variable with its key (default: the provider's usual one)")
    .option("--model-timeout <duration>", "for one question, with its retries (default: 2m)");
