import type { Case, Step } from "../model/case.ts";
import type { SentRequest } from "../model/evidence.ts";
import type { Json } from "../model/json.ts";
import { ensure } from "../model/maps.ts";
import { serialize } from "./serialize.ts";
import type { Session, Ticket } from "./session.ts";

interface Held {
  cookies: Record<string, string>;
  /** The login that this case has logged out of. */
  ended?: Ticket;
}

/** What one run of a case remembers from step to step. */
export class Scene {
  readonly case: Case;
  readonly file: string;
  /** Later cases use its captures. */
  readonly provides: boolean;
  #captured: Map<object, Map<string, Json>> | undefined;
  #held: Map<Session, Held> | undefined;
  #last: [Step, SentRequest] | undefined;

  constructor(each: Case, provides: boolean) {
    this.case = each;
    this.file = each.file;
    this.provides = provides;
  }

  captured(lane: object): Map<string, Json> {
    this.#captured ??= new Map();
    return ensure(this.#captured, lane, () => new Map());
  }

  held(session: Session): Held {
    this.#held ??= new Map();
    return ensure(this.#held, session, () => ({ cookies: {} }));
  }

  /** A request that is the same for every side is built once. */
  serialized(step: Step): SentRequest {
    if (this.#last?.[0] !== step) this.#last = [step, serialize(step.request)];
    return this.#last[1];
  }

  /** A copy for a derived request, which must leave this one as it is. */
  fork(): Scene {
    const copy = new Scene(this.case, false);
    copy.#captured = new Map([...(this.#captured ?? [])].map(([lane, values]) => [lane, new Map(values)]));
    copy.#held = new Map(
      [...(this.#held ?? [])].map(([session, held]) => [session, { ...held, cookies: { ...held.cookies } }]),
    );
    return copy;
  }
}
