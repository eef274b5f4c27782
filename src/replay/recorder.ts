import { View } from "../compare/view.ts";
import type { Expectation } from "../model/case.ts";
import type { Contract } from "../model/contract.ts";
import type { Answer, Exchange, Expected, SentRequest } from "../model/evidence.ts";
import { type Json, stringifyJson } from "../model/json.ts";
import type { Redactor } from "../redact/redactor.ts";
import type { Reply } from "./lane.ts";
import { fillText, fillValue, type Variables } from "./serialize.ts";
import type { Setup } from "./stage.ts";

type Heading = Pick<Exchange, "step" | "observes" | "caller" | "operation">;

/** Turns what was sent and received into evidence. Nothing that passes through here holds a secret afterwards. */
export class Recorder {
  readonly #redactor: Redactor;
  readonly #contracts: Setup["contracts"];

  constructor({ redactor, contracts, suite }: Setup) {
    for (const [header, names] of suite.headerVariables) {
      if (redactor.isCredentialHeader(header)) for (const name of names) redactor.credentialVariables.add(name);
    }
    this.#redactor = redactor;
    this.#contracts = contracts;
  }

  exchange(
    { step, observes, caller, operation }: Heading,
    legacy: Reply | undefined,
    candidate: Reply,
    control: Reply | undefined,
  ): Exchange {
    const sent = (legacy ?? candidate).request;
    const request = this.#redactor.request(sent);
    const replies = [legacy?.answer, candidate.answer, candidate.mapped, control?.answer].filter(
      (answer) => answer !== undefined,
    );
    const toCandidate = candidate.request === sent ? undefined : this.#redactor.request(candidate.request);
    const redacted = this.#redactor.answers(replies);
    const clean = (answer: Answer): Answer => redacted[replies.indexOf(answer)] as Answer;
    const { legacy: legacyContract, candidate: candidateContract } = this.#contracts;
    return {
      step,
      observes,
      caller,
      operation: this.#redactor.vault.replaceKnown(operation),
      request,
      candidateRequest:
        toCandidate && JSON.stringify(toCandidate) !== JSON.stringify(request) ? toCandidate : undefined,
      legacy:
        legacy &&
        this.#withVerdict(
          clean(legacy.answer),
          legacy.answer,
          legacyContract ?? candidateContract,
          legacyContract ? sent : candidate.request,
        ),
      candidate: this.#withVerdict(clean(candidate.answer), candidate.answer, candidateContract, candidate.request),
      mapped: candidate.mapped && clean(candidate.mapped),
      samples: control && control.answer.failure !== "unsent" ? [clean(control.answer)] : undefined,
    };
  }

  answer(answer: Answer): Answer {
    return this.#redactor.answers([answer])[0] as Answer;
  }

  expected({ status, headers, body }: Expectation, variables: Variables): Expected {
    const filled =
      headers && Object.fromEntries(Object.entries(headers).map(([name, value]) => [name, fillText(value, variables)]));
    const asAnswer = {
      status: 0,
      at: 0,
      ms: 0,
      headers: filled ?? {},
      body: body === undefined ? undefined : stringifyJson(fillValue(body as Json, variables)),
    };
    const clean = this.answer(asAnswer);
    return {
      status: status === undefined ? undefined : Number(String(status)),
      headers: filled && (clean.headers as Record<string, string>),
      body: clean.body,
    };
  }

  /** A placeholder fits no pattern, so an answer that lost a secret keeps the contract's verdict on its true self. */
  #withVerdict(
    redacted: Answer,
    original: Answer,
    contract: Contract | undefined,
    { method, path }: SentRequest,
  ): Answer {
    if (redacted === original || !contract || original.failure) return redacted;
    const violations = contract.check(method, path, new View(original).forContract);
    return {
      ...redacted,
      violations:
        violations.length === 0 ? [] : JSON.parse(this.#redactor.vault.replaceKnown(JSON.stringify(violations))),
    };
  }
}
