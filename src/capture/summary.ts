import { listSome, plural } from "../model/words.ts";
import type { Collector } from "./cases/collector.ts";
import { REFERENCE } from "./exchange.ts";
import type { Output } from "./output.ts";
import type { Saved } from "./save.ts";

export interface Note {
  message: string;
  /** The entries, lines or requests that it applies to. */
  where: string[];
}

export interface CaptureResult {
  /** How many cases were written. With none, no file is. */
  cases: number;
  /** How many of them have a recorded answer. */
  answers: number;
  files: { cases?: string; identities?: string; answers?: string; secrets?: string };
  /** How many requests were left out, by reason. */
  dropped: Record<string, number>;
  /** How many API requests went to each host. */
  hosts: Record<string, number>;
  identities: string[];
  /** The environment variables that a replay of these cases reads. */
  environment: string[];
  /** What could not be carried over. */
  notes: Note[];
}

export function summarize(
  collector: Collector,
  output: Output,
  saved: Saved | undefined,
  choseHosts = false,
): CaptureResult {
  const { secrets, hosts, dropped } = collector;
  const safe = (text: string): string => secrets.withoutKnown(secrets.inText(text)).replace(REFERENCE, "{{$1}}");
  const notes = [...collector.notes].map(([message, where]) => ({
    message: safe(message),
    where: [...where].filter(Boolean).map(safe),
  }));
  const say = (message: string): number => notes.push({ message, where: [] });
  const named = [...hosts].sort(([, left], [, right]) => right - left).map(([host, count]) => `${host} (${count})`);
  if (hosts.size > 1 && !choseHosts) say(`the cases are from ${listSome(named, 10)}: choose with --host`);
  else if (hosts.size > 0 && choseHosts && !saved) say(`the hosts are ${listSome(named, 10)}`);
  for (const [name, value] of saved?.environment ?? []) {
    const variable = saved?.variables.get(name);
    if (value === undefined) say(`the variable ${variable} has no value in the source: set ${name} for the replay`);
  }
  if (saved && output.answers && saved.answers < saved.cases)
    say(
      `the source holds no whole answer for ${plural(saved.cases - saved.answers, "case")}, which a recorded legacy cannot grade`,
    );
  const { prefix: _, ...planned } = output;
  return {
    cases: saved?.cases ?? 0,
    answers: saved?.answers ?? 0,
    files: Object.fromEntries(Object.entries(planned).filter(([, file]) => file && saved?.written.includes(file))),
    dropped: Object.fromEntries([...dropped].filter(([, count]) => count > 0)),
    hosts: Object.fromEntries(hosts),
    identities: saved?.identities ?? [],
    environment: [...(saved?.environment.keys() ?? [])],
    notes,
  };
}
