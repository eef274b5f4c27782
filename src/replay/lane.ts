import type { MappedOperation } from "../compare/mapping/mapping.ts";
import { View } from "../compare/view.ts";
import type { CaseRequest, Step } from "../model/case.ts";
import { messageOf } from "../model/errors.ts";
import { type Answer, failedAnswer, type SentRequest } from "../model/evidence.ts";
import type { Fixture, Side } from "../model/fixture.ts";
import { type Json, own } from "../model/json.ts";
import { ensure } from "../model/maps.ts";
import type { Redactor } from "../redact/redactor.ts";
import type { Slot, Target } from "../targets/target.ts";
import { captureFrom } from "./capture.ts";
import { type Caller, withoutOwnCredentials } from "./credentials.ts";
import { Keyring } from "./keyring.ts";
import type { Scene } from "./scene.ts";
import { fillRequest, serialize, type Variables } from "./serialize.ts";
import type { Translator } from "./translator.ts";

export interface Ask {
  step: Step;
  caller: Caller;
  /** The mapping's entry for the step. */
  operation: MappedOperation | undefined;
  /** Changes the request once it is in the target's terms. */
  respell?: (request: SentRequest) => SentRequest;
  slot?: Slot;
}

/** Nothing in it is redacted yet. */
export interface Reply {
  request: SentRequest;
  answer: Answer;
  /** What the mapping module made of the answer. */
  mapped?: Answer;
}

/** One target as the cases see it: with its own captures, logins and, for the candidate, the mapping. */
export class Lane {
  readonly target: Target;
  readonly keyring: Keyring;
  readonly #fixture: Fixture;
  readonly #redactor: Redactor;
  readonly #translator: Translator | undefined;

  /** What earlier cases captured, by their file. */
  readonly #carried = new Map<string, Map<string, Json>>();

  constructor(target: Target, side: Side, fixture: Fixture, redactor: Redactor, translator: Translator) {
    this.target = target;

    this.#fixture = fixture;
    this.#redactor = redactor;
    this.#translator = side === "candidate" ? translator : undefined;
    this.keyring = new Keyring({ target, side, fixture, redactor, translator: this.#translator });
  }

  async reset(): Promise<void> {
    this.keyring.forget();
    this.#carried.clear();
    await this.target.reset();
  }

  variables(scene: Scene): Variables {
    return (name) =>
      scene.captured(this).get(name) ?? this.#carried.get(scene.file)?.get(name) ?? own(this.#fixture.variables, name);
  }

  /** Takes a step's captures from its answer, and returns the places that held nothing. */
  capture(scene: Scene, { step, operation }: Ask, reply: Reply): string[] {
    const view = this.view(reply, operation);
    const stores = [
      scene.captured(this),
      ...(scene.provides ? [ensure(this.#carried, scene.file, () => new Map<string, Json>())] : []),
    ];
    return Object.entries(step.capture ?? {}).flatMap(([name, place]) => {
      const value = captureFrom(view, place);
      // A value from an earlier case must not stand in for one that this step failed to get.
      if (value === undefined) this.#carried.get(scene.file)?.delete(name);
      for (const store of stores) value === undefined ? store.delete(name) : store.set(name, value);
      return value === undefined ? [place] : [];
    });
  }

  /** In the legacy's terms. */
  view({ answer, mapped }: Reply, operation: MappedOperation | undefined): View {
    return this.#translator?.inLegacyTerms(mapped ?? answer, operation) ?? new View(answer);
  }

  async send(scene: Scene, ask: Ask): Promise<Reply> {
    const { step, caller, operation } = ask;
    let written = caller.replacesOwn ? withoutOwnCredentials(step.request, this.#redactor) : step.request;
    const unsent = (why: string): Reply => ({ request: serialize(written), answer: failedAnswer("unsent", why) });
    if (step.uses.length > 0) {
      const variables = this.variables(scene);
      const missing = step.uses.find((name) => variables(name) === undefined);
      if (missing) return unsent(`{{${missing}}} was not captured`);
      written = fillRequest(written, variables);
    }
    const translator = this.#translator;
    let translated: CaseRequest = written;
    try {
      if (translator && (operation || translator.module.request))
        translated = await translator.request(written, operation);
    } catch (error) {
      return unsent(`the mapping module threw: ${messageOf(error)}`);
    }
    const plain = translated === step.request ? scene.serialized(step) : serialize(translated);
    const request = ask.respell?.(plain) ?? plain;
    const reply: Reply =
      caller.identity === undefined
        ? { request, answer: await this.target.send(request, ask.slot) }
        : await this.keyring.send(scene, request, caller, ask.slot);
    if (translator?.module.response) reply.mapped = await translator.response(reply.answer, written);
    if (step.capture) this.#hideCapturedCredentials(ask, reply);
    return reply;
  }

  /** What a later step sends as its credentials is a secret from the answer that hands it out, under any name. */
  #hideCapturedCredentials({ step, operation }: Ask, reply: Reply): void {
    for (const [name, place] of Object.entries(step.capture ?? {})) {
      const value = this.#redactor.credentialVariables.has(name) && captureFrom(this.view(reply, operation), place);
      if (typeof value === "string")
        this.#redactor.vault.addHeader(value, place.startsWith("cookie.") ? "session" : "secret");
    }
  }
}
