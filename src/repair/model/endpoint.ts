import { isLocal, milliseconds } from "../../fixture/targets.ts";
import { CutoverError } from "../../model/errors.ts";
import type { ModelOptions } from "./types.ts";

export interface Endpoint {
  /** `PROVIDER:ID`. */
  name: string;
  protocol: keyof typeof PROVIDERS;
  id: string;
  url: string;
  key: string;
  keyName: string;
  timeoutMs: number;
}

const PROVIDERS = {
  anthropic: { keys: ["ANTHROPIC_API_KEY"], urlName: "ANTHROPIC_BASE_URL", host: "api.anthropic.com", path: "/v1" },
  openai: { keys: ["OPENAI_API_KEY"], urlName: "OPENAI_BASE_URL", host: "api.openai.com", path: "/v1" },
  gemini: {
    keys: ["GEMINI_API_KEY", "GOOGLE_GENERATIVE_AI_API_KEY"],
    urlName: "GOOGLE_GEMINI_BASE_URL",
    host: "generativelanguage.googleapis.com",
    path: "/v1beta",
  },
  local: { keys: ["CUTOVER_MODEL_KEY"], urlName: "CUTOVER_MODEL_URL", host: undefined, path: "/v1" },
} as const;

function refuse(message: string, mend?: string): never {
  throw new CutoverError("usage", message, { mend });
}

/** No message quotes the URL, which may hold a secret. */
function baseUrl(text: string, usualPath: string, hasKey: boolean): string {
  const url = URL.parse(text);
  if (!url || !/^https?:$/.test(url.protocol)) refuse("the model's URL must start with http:// or https://");
  if (url.username || url.password || url.search)
    refuse(
      "the model's URL may hold no password or query",
      "Put the key in a variable, and name it with --model-key-env.",
    );
  if (hasKey && url.protocol === "http:" && !isLocal(url))
    refuse(`the model's key would go to ${url.host} unencrypted`, "Use https://.");
  return url.origin + (url.pathname.replace(/(?:\/chat\/completions|\/messages)?\/*$/, "") || usualPath);
}

function timeoutMs(duration: string): number {
  const limit = Math.ceil(milliseconds(duration));
  return limit > 0 && limit <= 3_600_000
    ? limit
    : refuse("--model-timeout takes a duration such as 90s or 5m, up to 1h");
}

export function endpointFor(options: ModelOptions, env: NodeJS.ProcessEnv): Endpoint | undefined {
  const { model, modelUrl, modelKeyEnv, modelTimeout } = options;
  if (!model) return (modelUrl ?? modelKeyEnv) ? refuse("no model is named", "Add --model PROVIDER:NAME.") : undefined;
  const [, prefix = "", id = ""] = /^(\w+):(\S+)$/.exec(model.trim()) ?? [];
  const protocol = prefix.toLowerCase().replace("google", "gemini") as Endpoint["protocol"];
  if (!Object.hasOwn(PROVIDERS, protocol))
    refuse("--model takes PROVIDER:NAME", `The providers are ${Object.keys(PROVIDERS).join(", ")}.`);
  const { keys, urlName, host, path } = PROVIDERS[protocol];
  // An empty --model-url is an unset variable in a script, and never means the provider's own host.
  const url = modelUrl ?? (env[urlName] || (host && `https://${host}`));
  if (url === undefined) refuse("a local model needs --model-url", "For Ollama it is http://localhost:11434/v1.");
  if (modelKeyEnv !== undefined && !/^[A-Z_][A-Z\d_]*$/.test(modelKeyEnv) && !env[modelKeyEnv])
    refuse("--model-key-env takes the name of an environment variable, not the key");
  const keyName = modelKeyEnv ?? keys.find((name) => env[name]) ?? keys[0];
  const key = env[keyName]?.trim() ?? "";
  const mayBeKeyless = protocol === "local" || (protocol === "openai" && URL.parse(url)?.host !== host);
  if (!key && (modelKeyEnv || !mayBeKeyless)) refuse(`${protocol}:${id} needs a key, and ${keyName} is not set`);
  if (/[^!-~]/.test(key)) refuse(`${keyName} holds a space or a character that no key has`);
  return {
    name: `${protocol}:${id}`,
    protocol,
    id,
    url: baseUrl(url, path, key !== ""),
    key,
    keyName,
    timeoutMs: timeoutMs(modelTimeout ?? "2m"),
  };
}
