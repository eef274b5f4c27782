import type { Comparison } from "../../compare/comparison.ts";
import { missingFrom } from "../../compare/diff.ts";
import { leaves } from "../../compare/tree.ts";
import type { View } from "../../compare/view.ts";
import {
  ANONYMOUS,
  type Answer,
  type Exchange,
  headerText,
  isDamagedCaller,
  pathOnly,
  redirected,
  succeeded,
  type Trial,
} from "../../model/evidence.ts";
import { fingerprint } from "../../model/hash.ts";
import { ensure } from "../../model/maps.ts";
import type { RefusalRule } from "../../model/rules.ts";
import type { Callers } from "./callers.ts";

export type Standing = "served" | "refused" | "other";

/** What the legacy did with each caller of one step, as sets of callers. */
interface StepAccess {
  served: bigint;
  unauthenticated: bigint;
  forbidden: bigint;
  notFound: bigint;
  /** By where they were sent. */
  redirected?: Map<string, bigint>;
  /** Where the caller of a case that is not about authorization was sent. */
  intended?: string;
}

const SIGN_IN =
  /(?:^|[^a-z])(?:log.?[io]n|sign.?[io]n|o?auth\d?|authenticate|authorize|sso|sessions?(?=\/new|$)|denied|forbidden|unauthorized)(?![a-z])/i;

const stepKey = (caseId: string, { step }: Exchange): number => fingerprint(`${caseId}\0${step}`);
const requestKey = ({ request }: Exchange): number =>
  fingerprint(`${request.method} ${request.path} ${request.body ?? ""}`);

/** Where a redirect leads, without its origin and its ids. Of its query, only whether it reports an error. */
function destination({ headers }: Pick<Answer, "headers">): string {
  const location = headerText(headers, "location") ?? "";
  const path = pathOnly(location)
    .replace(/^https?:\/\/[^/]+/, "")
    .replace(/\/(?!v\d+(?:\/|$))[^/]*\d[^/]*/g, "/*");
  return /[?&](?:error|denied|forbidden|failed)\b/i.test(location) ? `${path}?error` : path;
}

export const isSignInPath = (path: string): boolean => SIGN_IN.test(pathOnly(path));

export const leadsToSignIn = (answer: Answer): boolean => redirected(answer) && SIGN_IN.test(destination(answer));

export function isDeclaredRefusal(view: View, rules: readonly RefusalRule[]): boolean {
  return rules.some(
    ({ status, body, text }) =>
      // A rule that fits every success would turn each opened door into a refusal.
      (!succeeded(view) || Boolean(text) || leaves(body, []).length > 0) &&
      (status === undefined || status === view.status) &&
      (body === undefined || missingFrom(body, view.body, []).length === 0) &&
      (text === undefined || view.answer.body?.includes(text)),
  );
}

/** The legacy is the access matrix: this learns whom it serves and how it refuses. */
export class Access {
  readonly #callers: Callers;
  readonly #refusals: readonly RefusalRule[];
  readonly #steps = new Map<number, StepAccess>();
  readonly #servedRequests = new Map<number, bigint>();
  #refusalDestinations: Set<string> | undefined;

  constructor(callers: Callers, refusals: readonly RefusalRule[]) {
    this.#callers = callers;
    this.#refusals = refusals;
  }

  learn({ case: caseId, kind, class: caseClass }: Trial, { exchange, legacy }: Comparison): void {
    if (!legacy || legacy.failure || exchange.respelled) return;
    const caller = this.#callers.bit(exchange.caller);
    const key = exchange.observes ? requestKey(exchange) : stepKey(caseId, exchange);
    const step = ensure(
      this.#steps,
      key,
      (): StepAccess => ({ served: 0n, unauthenticated: 0n, forbidden: 0n, notFound: 0n }),
    );
    if (legacy.status === 403) step.forbidden |= caller;
    else if (legacy.status === 401 || isDeclaredRefusal(legacy, this.#refusals)) step.unauthenticated |= caller;
    else if (legacy.status === 404) step.notFound |= caller;
    else if (redirected(legacy)) {
      if (kind === "frozen" && caseClass !== "authorization") step.intended = destination(legacy);
      step.redirected ??= new Map();
      step.redirected.set(destination(legacy), (step.redirected.get(destination(legacy)) ?? 0n) | caller);
    } else if (succeeded(legacy) || legacy.status === 304) {
      step.served |= caller;
      this.#servedRequests.set(requestKey(exchange), (this.#servedRequests.get(requestKey(exchange)) ?? 0n) | caller);
    }
  }

  standing(view: View, caseId: string, exchange: Exchange): Standing {
    if (view.status === 401 || view.status === 403 || isDeclaredRefusal(view, this.#refusals)) return "refused";
    if (succeeded(view) || view.status === 304) return "served";
    const caller = this.#callers.bit(exchange.caller);
    const step = this.#steps.get(stepKey(caseId, exchange));
    const reached = this.#servedRequests.get(requestKey(exchange)) ?? 0n;
    const othersAreServed =
      ((step ? this.#served(step) : 0n) & ~caller) !== 0n || (reached !== 0n && !(reached & caller));
    if (view.status === 404) return othersAreServed ? "refused" : "other";
    if (!redirected(view)) return "other";
    // After a form post, a redirect is how a caller is served.
    if (step && this.#onward(step).has(destination(view))) return "served";
    return othersAreServed || this.#destinationsOfRefusal().has(destination(view)) ? "refused" : "other";
  }

  /** The identities that the legacy refused somewhere and never treated better than a caller with no valid credentials. */
  neverAccepted(identities: readonly string[]): string[] {
    const invalid = this.#callers.where((name) => name === ANONYMOUS || isDamagedCaller(name));
    let [accepted, refused] = [0n, 0n];
    for (const step of this.#steps.values()) {
      const served = this.#served(step);
      const sentAway = [...(step.redirected ?? [])].filter(
        ([to]) => this.#destinationsOfRefusal().has(to) || SIGN_IN.test(to),
      );
      const unknown = sentAway.reduce((callers, [, some]) => callers | some, step.unauthenticated) & ~served;
      const barred = unknown | step.forbidden | (served ? step.notFound : 0n);
      if (!(served & invalid) || barred & invalid) accepted |= served;
      if (unknown & invalid && !((step.forbidden | step.notFound) & invalid))
        accepted |= step.forbidden | step.notFound;
      refused |= unknown | step.forbidden;
    }
    return identities.filter((name) => refused & ~accepted & this.#callers.bit(name));
  }

  #served(step: StepAccess): bigint {
    return [...this.#onward(step).values()].reduce((callers, some) => callers | some, step.served);
  }

  /** The redirects of a step that lead on, where other callers of that step are turned away. */
  #onward(step: StepAccess): Map<string, bigint> {
    const all = [...(step.redirected ?? [])];
    const anonymous = this.#callers.bit(ANONYMOUS);
    const open = all.filter(([to, callers]) => !SIGN_IN.test(to) && !(callers & anonymous));
    const onward = open.some(([to]) => to === step.intended) ? open.filter(([to]) => to === step.intended) : open;
    const someAreTurnedAway = onward.length < all.length || step.unauthenticated || step.forbidden;
    return new Map(someAreTurnedAway && !step.served ? onward : []);
  }

  #destinationsOfRefusal(): Set<string> {
    this.#refusalDestinations ??= new Set(
      [...this.#steps.values()].flatMap((step) =>
        [...(step.redirected ?? [])]
          .filter(([, callers]) => this.#served(step) && !(this.#served(step) & callers))
          .map(([to]) => to),
      ),
    );
    return this.#refusalDestinations;
  }
}
