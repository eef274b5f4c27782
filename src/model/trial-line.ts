import type { Answer, Exchange, Trial } from "./evidence.ts";

type StoredAnswer = Answer & { sameBody?: true };

/** A trial as a line of `exchanges.jsonl`. A candidate's body that equals the legacy's is stored once. */
export function encodeTrial(trial: Trial): string {
  const exchanges = trial.exchanges.map((exchange): Exchange => {
    const { legacy, candidate } = exchange;
    if (candidate.body === undefined || candidate.body !== legacy?.body) return exchange;
    return { ...exchange, candidate: { ...candidate, body: undefined, sameBody: true } as StoredAnswer };
  });
  return JSON.stringify({ ...trial, exchanges });
}

export function decodeTrial(line: string): Trial {
  const trial: Trial = JSON.parse(line);
  for (const exchange of trial.exchanges) {
    const { sameBody, ...candidate }: StoredAnswer = exchange.candidate;
    if (sameBody) exchange.candidate = { ...candidate, body: exchange.legacy?.body };
  }
  return trial;
}
