import type { ZodType } from "zod";

/** How a user names a model. The CLI's flags have the same names. */
export interface ModelOptions {
  /** `PROVIDER:NAME`. Without it, no model is used. */
  model?: string;
  /** The base URL, in place of the provider's own. */
  modelUrl?: string;
  /** The name of the environment variable that holds the key. */
  modelKeyEnv?: string;
  /** For one question, with its retries: a duration such as `2m`. */
  modelTimeout?: string;
  env?: NodeJS.ProcessEnv;
}

/** Text from a repository, a package or a provider. It is data to the model, never an instruction. */
export interface Evidence {
  title: string;
  text: string;
}

export interface Question<Answer> {
  /** Written by Cutover. Nothing from outside belongs here. */
  instructions: string;
  /** The most important first: what does not fit is cut from the end. */
  evidence: readonly Evidence[];
  /** Of an object, since not every provider can answer with a bare list. */
  schema: ZodType<Answer>;
}

export interface ModelProvenance {
  /** As it was named. */
  model: string;
  /** What the endpoint says that it ran. */
  answeredBy: string;
  /** As sent, so without secrets. `cut` has the title of each piece of evidence that did not fit whole. */
  prompt: { instructions: string; evidence: string; sha256: string; cut: string[] };
  config: { url: string; maxOutputTokens: number; timeoutMs: number };
  startedAt: string;
  durationMs: number;
  requests: number;
  /** Null where the endpoint does not say. */
  tokens: { input: number | null; output: number | null };
}

export interface ModelAnswer<Answer> {
  /** It fits the schema. Whether it is true is for the caller to check. */
  value: Answer;
  provenance: ModelProvenance;
}

export interface Model {
  name: string;
  /** Throws a CutoverError if no answer that fits the schema comes in time. */
  ask<Answer>(question: Question<Answer>): Promise<ModelAnswer<Answer>>;
}
