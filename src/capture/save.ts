import { basename } from "node:path";
import { setImmediate as nextTurn } from "node:timers/promises";
import { isLineFile } from "../fixture/cases.ts";
import type { Credentials } from "../model/fixture.ts";
import { type JsonObject, stringifyJson } from "../model/json.ts";
import { shellWord } from "../model/words.ts";
import { registerCredentials } from "../redact/fixture-secrets.ts";
import { Redactor } from "../redact/redactor.ts";
import { Vault } from "../redact/vault.ts";
import { type AnswersHeading, questionDigest, type RecordedAnswer } from "./answers.ts";
import { caseYaml } from "./case-yaml.ts";
import type { Collector } from "./cases/collector.ts";
import { ESCAPES, environmentName, type FinishedCase, finishedCases } from "./cases/finish.ts";
import { REFERENCE } from "./exchange.ts";
import { type Content, type Output, writeTogether } from "./output.ts";
import { toYaml } from "./yaml.ts";

export interface Saved {
  cases: number;
  /** How many of them have a recorded answer. */
  answers: number;
  identities: string[];
  /** What a replay needs in its environment: the values that the source held, and undefined for the rest. */
  environment: Map<string, string | undefined>;
  /** The variable that each of those fills. */
  variables: Map<string, string>;
  written: string[];
}

/** While `record` saves, traffic has to pass. */
const LONGEST_TURN_MS = 2;

async function* inTurns<Item>(items: Iterable<Item>, render: (item: Item) => string): AsyncGenerator<string> {
  let [batch, since] = ["", performance.now()];
  for (const item of items) {
    batch += render(item);
    if (performance.now() - since < LONGEST_TURN_MS) continue;
    yield batch;
    await nextTurn();
    [batch, since] = ["", performance.now()];
  }
  yield batch;
}

/** Writes what was collected so far. `replaces` says that an earlier file of identities must not outlive its cases. */
export async function save(
  collector: Collector,
  output: Output,
  env: NodeJS.ProcessEnv,
  replaces = false,
): Promise<Saved> {
  const { secrets } = collector;
  const needed = new Set<string>();
  const answered: FinishedCase[] = [];
  const saved: Saved = {
    cases: 0,
    answers: 0,
    identities: [],
    environment: new Map(),
    variables: new Map(),
    written: [],
  };
  const caseText = (each: FinishedCase): string => {
    saved.cases++;
    if (each.answer) saved.answers = answered.push(each);
    return isLineFile(output.cases) ? `${stringifyJson(each.written)}\n` : caseYaml(each.written);
  };
  const fromEnvironment = (variable: string): string => {
    saved.environment.set(environmentName(variable), secrets.values.get(variable));
    saved.variables.set(environmentName(variable), variable);
    return `\${${environmentName(variable)}}`;
  };
  const identitiesText = (): string[] | undefined => {
    const identities = [...collector.identities.byName].map(([name, each]) => [name, filled(each, fromEnvironment)]);
    const variables = [...needed].map((name) => [
      name,
      Object.hasOwn(ESCAPES, name) ? ESCAPES[name] : fromEnvironment(name),
    ]);
    saved.identities = [...collector.identities.byName.keys()];
    if (identities.length + variables.length === 0 && !replaces) return undefined;
    const hint = `# Use this from a fixture with:  include: ${basename(output.identities)}\n`;
    return [hint, toYaml({ identities: Object.fromEntries(identities), variables: Object.fromEntries(variables) })];
  };
  const secretLines = (): string[] =>
    [...saved.environment].map(([name, value]) =>
      value === undefined ? `# ${name}=\n` : `export ${name}=${shellWord(value)}\n`,
    );

  const contents: Content[] = [
    { file: output.cases, pieces: () => inTurns(finishedCases(collector, needed), caseText) },
    { file: output.identities, pieces: identitiesText },
  ];
  if (output.answers) contents.push({ file: output.answers, pieces: () => answerLines(collector, answered, env) });
  if (output.secrets) contents.push({ file: output.secrets, pieces: secretLines, mode: 0o600 });
  saved.written = await writeTogether(contents);
  return saved;
}

function filled(credentials: Credentials, fill: (variable: string) => string): JsonObject {
  const parts = Object.entries(credentials).filter(([, fields]) => Object.keys(fields).length > 0);
  const each = (fields: Record<string, string>) =>
    Object.entries(fields).map(([name, value]) => [name, value.replace(REFERENCE, (_, variable) => fill(variable))]);
  return Object.fromEntries(parts.map(([part, fields]) => [part, Object.fromEntries(each(fields))]));
}

/** Redacted as a replay would, so that a credential in an answer gets the same placeholder then. */
async function* answerLines({ identities, secrets }: Collector, cases: FinishedCase[], env: NodeJS.ProcessEnv) {
  const vault = new Vault(identities.byName.keys(), env.CUTOVER_REDACTION_KEY);
  const redactor = new Redactor(vault, []);
  for (const [name, each] of identities.byName) {
    const real = filled(each, (variable) => secrets.values.get(variable) ?? "");
    registerCredentials(redactor, name, { headers: {}, query: {}, cookies: {}, ...real });
  }
  for (const [name, value] of secrets.values) vault.add(value, name.endsWith("_cookie") ? "session" : "secret");
  yield `${JSON.stringify({ cutoverAnswers: 1, redactionKeyId: vault.keyId } satisfies AnswersHeading)}\n`;
  yield* inTurns(cases, ({ written: { id, as, request }, answer }) => {
    const [redacted] = redactor.answers(answer ? [answer] : []);
    return `${JSON.stringify({ case: id, asked: questionDigest(as, request), answer: redacted } as RecordedAnswer)}\n`;
  });
}
