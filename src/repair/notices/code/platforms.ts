import type { Notice } from "../types.ts";

/** Platforms that serve other makers' models under the same names, and retire them on days of their own. */
const PLATFORMS = [/azure|foundry/i, /bedrock/i, /vertex|aiplatform/i];
/** A maker's models, and the signs of its own API. */
const MAKERS = [
  { name: "OpenAI", models: /^(?:gpt-|o\d|codex|text-embedding-(?:3|ada)|tts|whisper|dall-e|sora)/, sign: /openai/i },
  { name: "Anthropic", models: /^claude-/, sign: /anthropic/i },
  { name: "xAI", models: /^grok-/, sign: /api\.x\.ai|\bxai\b/i },
];

/** What to look for in a repository, to tell whose API it calls. */
export const signsFor = (notices: Notice[]): RegExp[] =>
  notices.some(({ provider = "" }) => PLATFORMS.some((sign) => sign.test(provider)))
    ? [...PLATFORMS, ...MAKERS.map(({ sign }) => sign)]
    : [];

/** The maker, if the notice is a platform's, and the repository shows signs of that maker and none of the platform. */
export function calledDirectly({ provider = "", identifiers }: Notice, seen: Set<RegExp>): string | undefined {
  const platform = PLATFORMS.find((sign) => sign.test(provider));
  if (!platform || seen.has(platform)) return undefined;
  return MAKERS.find(({ models, sign }) => seen.has(sign) && identifiers.every(({ value }) => models.test(value)))
    ?.name;
}
