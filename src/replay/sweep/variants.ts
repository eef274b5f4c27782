import { View } from "../../compare/view.ts";
import { isDeclaredRefusal, leadsToSignIn } from "../../grading/knowledge/access.ts";
import type { Step } from "../../model/case.ts";
import { ANONYMOUS, type Answer, type Exchange } from "../../model/evidence.ts";

import { type Caller, callerOf, derivedCaller, holdsJwt, NO_ONE } from "../credentials.ts";
import type { Scene } from "../scene.ts";
import type { Setup, Stage } from "../stage.ts";

/** The other callers that each step is sent as. */
export class Variants {
  readonly #setup: Setup;
  readonly #stage: Stage;
  /** How much the legacy has shown each caller, as a guess at their privilege. */
  readonly #reach = new Map<string, number>();

  constructor(setup: Setup, stage: Stage) {
    this.#setup = setup;
    this.#stage = stage;
  }

  /** Whether there is any other caller for the step. */
  exist(step: Step): boolean {
    const { identities, sweep } = this.#setup.fixture;
    return (
      (sweep.identities || sweep.damaged) &&
      (identities.size > 0 || callerOf(step, this.#setup.redactor).label !== ANONYMOUS)
    );
  }

  /** The likeliest to be refused first, so that most find their target untouched. */
  async of(step: Step): Promise<Caller[]> {
    const { identities, sweep } = this.#setup.fixture;
    const own = callerOf(step, this.#setup.redactor).label;
    const names = [...identities.keys()];
    const byReach = names.toSorted((left, right) => (this.#reach.get(left) ?? 0) - (this.#reach.get(right) ?? 0));
    const others = sweep.identities ? byReach.filter((name) => name !== own).map((name) => derivedCaller(name)) : [];
    const forged = sweep.damaged ? (step.as ?? names[0]) : undefined;
    const damaged =
      forged === undefined
        ? []
        : [
            derivedCaller(forged, "changed token"),
            ...((await this.#usesJwt(forged)) ? [derivedCaller(forged, "unsigned token")] : []),
          ];
    return [...(sweep.identities && own !== ANONYMOUS ? [NO_ONE] : []), ...damaged, ...others];
  }

  noteServed({ caller, legacy }: Exchange): void {
    this.#reach.set(caller, (this.#reach.get(caller) ?? 0) + (legacy?.body?.length ?? 0) + 1);
  }

  /** A refusal that shows without knowing how other callers fare. */
  isPlainRefusal(answer: Answer): boolean {
    return (
      answer.status === 401 ||
      answer.status === 403 ||
      leadsToSignIn(answer) ||
      isDeclaredRefusal(new View(answer), this.#setup.fixture.rules.refusals)
    );
  }

  /** Whether the legacy treats a caller with valid credentials as one with none. */
  lostLogin({ identity, damage }: Caller, { legacy }: Exchange): boolean {
    const isValid =
      !damage && this.#setup.fixture.rules.identities.some(({ name, refused }) => name === identity && !refused);
    return isValid && legacy !== undefined && (legacy.status === 401 || leadsToSignIn(legacy));
  }

  async #usesJwt(identity: string): Promise<boolean> {
    const tickets = await Promise.all(
      [this.#stage.legacy, this.#stage.candidate].map((lane) => lane?.keyring.session(identity).ticket()),
    );
    return tickets.some((ticket) => ticket && holdsJwt(ticket.credentials));
  }
}

export const derivedId = ({ case: { id, steps } }: Scene, index: number, { label }: Caller): string =>
  `${id}${steps.length > 1 ? ` step ${index + 1}` : ""} as ${label}`;
