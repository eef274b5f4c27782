import { fieldName } from "../../model/place.ts";
import { placeholdersIn } from "../../model/placeholder.ts";
import { type Difference, KEY_ITSELF } from "../diff.ts";
import { learned, type NoiseContext, type Verdict } from "./context.ts";
import { explainTime } from "./explain-time.ts";
import { generalPlace, isDurationName, isId, isIdName, isNumeric, looksRandom, sameForm } from "./ids.ts";
import { SHORT_ID } from "./profile.ts";
import type { Token } from "./tokens.ts";

/** One token that differs: a time, an id, any other value that varies, or no noise at all. */
export function explainToken(token: Token, difference: Difference, context: NoiseContext, declared: boolean): Verdict {
  const [legacy, candidate, ...samples] = token.texts as [string, string, ...string[]];
  const { pairs, comparison, profile } = context;
  const field = difference.path.at(-1) === KEY_ITSELF ? "id" : fieldName(difference.path);
  const control = samples.find((sample) => sample !== legacy);
  const varies = declared || control !== undefined;

  const time = explainTime(token, difference, context, varies);
  if (time) return time;

  // A short token that changes from one request to the next, such as a worker's number, names nothing.
  const isRestless =
    legacy.length < SHORT_ID && (new Set(samples).size > 1 || profile.isRestless(comparison.exchange, difference));
  const named = [legacy, ...samples].some((text) => isId(text, field)) || (declared && isIdName(field));
  const id = named && !isRestless;
  if (pairs.has(legacy, candidate) && (named || varies || legacy.length >= 6)) return { noise: "id" };
  // Ids do not agree by chance, so a sample that shows the same id outweighs what other cases show.
  const variesElsewhere = (): boolean => !(id && samples.length > 0) && learned(difference, token.position, context);
  if (!varies && !(samples.length === 0 && isBornHere(legacy, candidate, field, context)) && !variesElsewhere())
    return undefined;

  // A number under any name is an id if both legacies give it as they give that id.
  const mayBeId = !isRestless && control !== undefined && !isDurationName(field) && /^\w+$/.test(legacy);
  const isPaired =
    mayBeId && (legacy.length >= 3 || (legacy.length === 2 && pairs.partnerOf(legacy, control) !== undefined));
  if (!id) {
    const verdict = sameKindOfValue(
      [legacy, ...samples],
      candidate,
      typeof difference.left === "string" && !isDurationName(field),
    );
    const broken =
      isPaired &&
      /\d/.test(legacy) &&
      verdict &&
      "noise" in verdict &&
      pairs.pair(legacy, candidate, control, undefined);
    return broken ? { broken } : verdict;
  }
  if (!sameForm([...new Set([legacy, ...samples])], candidate))
    return { broken: "the id is fresh, but its form changed" };
  // A signed token holds its second of issue, so that one side can repeat a token where the other does not.
  if (placeholdersIn(legacy)[0]?.kind === "jwt") return { noise: "id" };
  const place = `${comparison.exchange.operation} ${generalPlace(difference.path)}${token.position}`;
  const broken = pairs.pair(legacy, candidate, control, place);
  return broken ? { broken } : { noise: "id" };
}

/** With no sample of a write, a random-looking id that first shows in its answer counts as fresh. */
function isBornHere(
  legacy: string,
  candidate: string,
  field: string,
  { comparison, profile, moment }: NoiseContext,
): boolean {
  if (!comparison.isWrite || profile.shownBefore(legacy, moment) || profile.shownBefore(candidate, moment))
    return false;
  if (looksRandom(legacy) || looksRandom(candidate)) return true;
  // The id of what a POST creates may be short, as long as it is no serial number.
  const { method, path, body = "" } = comparison.exchange.request;
  const [mine, theirs] = [legacy, candidate].map((id) => id.replace(/\d+/g, "0"));
  return (
    method === "POST" &&
    /^@?_?id$/i.test(field) &&
    /^\w{4,}$/.test(legacy) &&
    mine !== theirs &&
    !(path + body).includes(legacy)
  );
}

function sameKindOfValue(legacy: string[], candidate: string, mayBeCode: boolean): Verdict {
  if (/^(|null|undefined|NaN|None|nil)$/.test(candidate) && !legacy.includes(candidate)) {
    return { broken: "the legacy's value varies, but is always there" };
  }
  const length = legacy[0]?.length ?? 0;
  const mayBeHex = /^[0-9a-f]+$/i.test(candidate) && candidate.length === length;
  if (legacy.every(isNumeric) && !isNumeric(candidate) && !mayBeHex)
    return { broken: "the legacy's value varies, but is a number" };
  const isCode =
    mayBeCode && length >= 6 && legacy.every((text) => text.length === length && /^(?=.*\d)[a-z\d]+$/i.test(text));
  return isCode && candidate.length < length / 2
    ? { broken: "the legacy's code varies, but not in length" }
    : { noise: "value" };
}
