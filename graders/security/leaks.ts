import type { Absorbed } from "../../src/compare/comparer.ts";
import { generalPlace } from "../../src/compare/noise/ids.ts";
import { hasStackTrace, mayHoldStackTrace } from "../../src/compare/stack-trace.ts";
import { type Located, leaves } from "../../src/compare/tree.ts";
import type { View } from "../../src/compare/view.ts";
import type { GradedCase, GradedExchange, GradingRun } from "../../src/grading/grader.ts";
import type { ForeignData } from "../../src/grading/knowledge/shown-data.ts";
import { showPair } from "../../src/grading/wording.ts";
import { isNumber } from "../../src/model/json.ts";
import { formatPlace, type Path } from "../../src/model/place.ts";
import { PLACEHOLDER_MARK, type Placeholder, placeholdersIn } from "../../src/model/placeholder.ts";
import { listSome } from "../../src/model/words.ts";
import type { Seen } from "./rules.ts";

const SECRET_NAMES = {
  session: "a session",
  secret: "a secret",
  hash: "a password hash",
  jwt: "a signed token",
  key: "a key",
  private: "",
};

export function leaks(exchange: GradedExchange, { trial }: GradedCase, run: GradingRun): Seen[] {
  const { legacy, raw, candidate, samples, exchange: evidence } = exchange.comparison;
  if (raw.failure || legacy?.failure === "unsent") return [];
  const before = legacy ? [legacy, ...samples] : [];
  // A mapping only moves fields, but a module may drop them, so then the answer is read as it came too.
  const views = evidence.mapped ? [candidate, raw] : [candidate];
  const first = (find: (view: View) => Seen[]): Seen[] => views.map(find).find((found) => found.length > 0) ?? [];
  const secrets = first((view) => newSecrets(exchange, view, before));
  const foreign =
    legacy && !trial.diverged && mayShowMore(exchange) ? first((view) => foreignData(exchange, view, run)) : [];
  return [
    ...secrets,
    ...first((view) => newStackTrace(exchange, view, before)),
    ...foreign.filter(({ at }) => !secrets.some((secret) => secret.at === at)),
  ];
}

/** Fresh ids, times, order and varying numbers cannot carry another's data. All else can, also what a rule ignores. */
function mayShowMore({ sameStatus, differences, absorbed, comparison }: GradedExchange): boolean {
  const mayHide = (each: Absorbed): boolean =>
    "rule" in each || each.noise === "members" || (each.noise === "value" && !isNumber(each.difference.right));
  const { mapped, candidate } = comparison.exchange;
  const hasUncompared = mapped !== undefined || candidate.body?.includes("<!--") === true;
  return !sameStatus || differences.length > 0 || absorbed.some(mayHide) || hasUncompared;
}

function foreignData(exchange: GradedExchange, view: View, run: GradingRun): Seen[] {
  const noisy = new Set(
    exchange.absorbed.flatMap((each) =>
      "noise" in each && each.noise !== "members" && each.noise !== "order" ? each.difference.right : [],
    ),
  );
  // A varying value can equal one that another caller got, by chance. An address cannot.
  const isChance = ({ what, value }: ForeignData): boolean =>
    what === "value" && noisy.has(value) && !String(value).includes("@");
  const foreign = run.knowledge.foreignData(view, exchange.comparison.exchange);
  return foreign
    .filter((each) => !isChance(each))
    .map(({ what, path, value, shownTo }) => {
      const at = formatPlace(path);
      const message = `the candidate shows a ${what} at ${at} that the legacy showed only to ${listSome(shownTo)}: ${showPair(undefined, value)[1]}`;
      return { rule: "foreign-data", exchange, at, candidate: value, message };
    });
}

/** The answer's values, each with its place. Most answers fail `mayHold` as a whole, and need no walk. */
function texts(view: View, mayHold: (text: string) => boolean): Located<string>[] {
  const headers = Object.entries(view.headers).map(([name, value]) => ({
    path: ["header", name],
    value: String(value),
  }));
  const { body = "", base64 } = view.answer;
  return [
    ...leaves(base64 || mayHold(body) ? view.body : undefined, ["body"]).map(({ path, value }) => ({
      path,
      value: String(value),
    })),
    ...headers,
  ];
}

type ShownSecret = Placeholder & { path: Path; group: string };

function secretsIn(view: View): ShownSecret[] {
  const { body = "", base64 } = view.answer;
  const located = texts(view, (text) => text.includes(PLACEHOLDER_MARK)).flatMap(({ path, value }) =>
    placeholdersIn(value).map((secret) => ({ ...secret, path })),
  );
  // A key, a comment or a binary body is no leaf of the tree.
  const seen = new Set(located.map(({ text }) => text));
  const elsewhere = placeholdersIn(base64 ? Buffer.from(body, "base64").toString("latin1") : body).filter(
    ({ text }) => !seen.has(text),
  );
  return [...located, ...elsewhere.map((secret) => ({ ...secret, path: ["body"] }))]
    .filter(({ kind }) => kind !== "private")
    .filter(({ path, kind }) => path[1] !== "set-cookie" || path[0] === "body" || kind === "credential")
    .map((secret) => ({
      ...secret,
      group: secret.kind === "credential" ? secret.label : secret.kind === "hash" ? " hash" : " secret",
    }));
}

function newSecrets(exchange: GradedExchange, view: View, before: View[]): Seen[] {
  const shown = secretsIn(view);
  if (shown.length === 0) return [];
  const { legacy, exchange: evidence } = exchange.comparison;
  const earlier = before.map(secretsIn);
  const count = (secrets: ShownSecret[], group: string): number =>
    new Set(secrets.filter((each) => each.group === group).map(({ text }) => text)).size;
  const groups = new Set(shown.map(({ group }) => group));
  const grown = [...groups].filter((group) => earlier.every((secrets) => count(secrets, group) < count(shown, group)));
  const knownTexts = new Set(earlier.flat().map(({ text }) => text));
  const knownPlaces = new Set(earlier.flat().map(({ group, path }) => group + generalPlace(path)));
  // With no legacy, a token may be what the endpoint is for; another's credential and a password hash never are.
  const isLeak = ({ kind, label }: ShownSecret): boolean =>
    legacy !== undefined || kind === "hash" || (kind === "credential" && label !== evidence.caller);
  const fresh = shown.filter(
    (secret) => grown.includes(secret.group) && !knownTexts.has(secret.text) && isLeak(secret),
  );
  const inNewPlaces = fresh.filter(({ group, path }) => !knownPlaces.has(group + generalPlace(path)));
  return (inNewPlaces.length > 0 ? inNewPlaces : fresh).map(({ kind, label, path, text }) => {
    const what = kind === "credential" ? `a credential of ${label}` : SECRET_NAMES[kind];
    const message = `the candidate shows ${what} at ${formatPlace(path)}${legacy ? ", and the legacy did not" : ""}`;
    return {
      rule: kind === "credential" ? "credential-shown" : "secret-shown",
      exchange,
      at: formatPlace(path),
      candidate: text,
      message,
    };
  });
}

function newStackTrace(exchange: GradedExchange, view: View, before: View[]): Seen[] {
  const traceIn = (each: View): Located<string> | undefined =>
    texts(each, mayHoldStackTrace).find(({ value }) => hasStackTrace(value));
  const trace = traceIn(view);
  if (!trace || before.some(traceIn)) return [];
  const at = formatPlace(trace.path);
  return [
    {
      rule: "stack-trace-shown",
      exchange,
      at,
      candidate: trace.value,
      message: `the candidate shows a stack trace at ${at}, and the legacy did not`,
    },
  ];
}
