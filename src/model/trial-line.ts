import type { Answer, Trial } from "./evidence.ts";

type StoredAnswer = Answer & { sameBody?: true };

/** A trial as a line of `exchanges.jsonl`. A candidate's body that equals the legacy's is stored once. */
export function encodeTrial(trial: Trial): string {
  const sharing = trial.exchanges.filter(
    ({ legacy, candidate }) => candidate.body !== undefined && candidate.body === legacy?.body,
  );
  // Swapped in and back, since copying the trial around them takes as long as encoding it.
  const whole = sharing.map(({ candidate }) => candidate);
  for (const exchange of sharing) exchange.candidate = withSameBody(exchange.candidate);
  const line = JSON.stringify(trial);
  for (const [index, exchange] of sharing.entries()) exchange.candidate = whole[index] as Answer;
  return line;
}

const withSameBody = ({ status, headers, at, ms, base64, origin, violations }: Answer): StoredAnswer => ({
  status,
  headers,
  at,
  ms,
  base64,
  origin,
  violations,
  sameBody: true,
});

export function decodeTrial(line: string): Trial {
  const trial: Trial = JSON.parse(line);
  for (const exchange of trial.exchanges) {
    const candidate: StoredAnswer = exchange.candidate;
    if (!candidate.sameBody) continue;
    delete candidate.sameBody;
    candidate.body = exchange.legacy?.body;
  }
  return trial;
}
