import type { ChangeSite, ContractChange } from "../../model/change.ts";
import type { Confidence } from "../plan/format.ts";
import { type Api, placeFrom } from "./match/api.ts";
import type { Call } from "./match/calls.ts";
import type { Group } from "./match/groups.ts";
import { isAt, leadsTo } from "./match/places.ts";
import type { Touch } from "./match/touches.ts";
import type { Site } from "./syntax/tree.ts";
import type { Trace } from "./trace.ts";
import { isNamed } from "./wanted.ts";

/** A usage, with what a plan needs to know of it. */
export interface Use {
  site: Pick<Site, "file" | "start" | "end">;
  kind: string;
  confidence: Confidence;
  reason: string;
  /** For a call: each way that the code comes to it. */
  calls?: Call[];
  /** For a name: the places that have to change with it. */
  group?: Group;
  /** It is known to need no edit. */
  isSettled?: boolean;
}

const RANK: Record<Confidence, number> = { high: 0, medium: 1, low: 2 };

const confidenceOf = ({ doubt, isLookalike }: Call): Confidence => (isLookalike ? "low" : doubt ? "medium" : "high");
const unless = ({ doubt }: Call): string => (doubt ? `, but ${doubt}` : "");

/** Keeps the surest use of each place. */
class Uses extends Map<Site, Use> {
  offer(site: Site, use: Omit<Use, "site">): void {
    const known = this.get(site);
    if (known?.confidence === use.confidence) known.calls?.push(...(use.calls ?? []));
    else if (!known || RANK[use.confidence] < RANK[known.confidence]) this.set(site, { site, ...use });
  }

  offerCall(call: Call, remark = "", confidence = confidenceOf(call)): void {
    const [kind, how] = call.url ? ["url", "requests"] : ["operation-id", "has the id of"];
    this.offer(call.site, {
      kind,
      confidence,
      reason: `it ${how} ${call.route?.name}${remark}${unless(call)}`,
      calls: [call],
      isSettled: call.isLookalike,
    });
  }
}

export function describe({ direction, part, call, isValue }: Touch): string {
  const operation = call.route?.name ?? "another request";
  if (direction === "response") return `${isValue ? "compared with" : "read from"} the response of ${operation}`;
  return part === "any" ? `passed to ${operation}` : `sent in the ${part} of ${operation}`;
}

function offerName(uses: Uses, touch: Touch, { groups }: Trace, seen: Set<Group>): void {
  const { site, call } = touch;
  const [confidence, group] = [confidenceOf(call), touch.isValue ? undefined : groups.get(site)];
  const verb = /type|tag|annotation/.test(site.role) ? "declares what is" : "is";
  const kind = touch.isValue ? "value" : site.role;
  uses.offer(site, { kind, confidence, reason: `it ${verb} ${describe(touch)}${unless(call)}`, group });
  if (!group || seen.has(group)) return;
  if (confidence === "high") seen.add(group);
  const reason = `it names the same field as one that is ${describe(touch)}${unless(call)}`;
  const direct = new Set(group.touches.map((each) => each.site));
  for (const other of group.sites)
    if (!direct.has(other)) uses.offer(other, { kind: other.role, confidence, reason, group });
  for (const other of group.followers)
    uses.offer(other, {
      kind: other.role === "name" ? "property" : other.role,
      confidence,
      reason: `it uses a field that is ${describe(touch)}${unless(call)}`,
      isSettled: true,
    });
}

/** Whether a request is known to have, to lack, or may have the place's field. */
export function presence(found: Trace, call: Call, site: ChangeSite, api: Api): "there" | "missing" | "unknown" {
  if (found.touchesOf.get(call)?.some((touch) => !touch.isValue && isAt(api, touch, site))) return "there";
  const place = placeFrom(site.place);
  const isOpaque = found.holdersOf
    .get(call)
    ?.some((holder) => !holder.bag && place.some((_, depth) => depth > 0 && leadsTo(holder, place.slice(0, depth))));
  return isOpaque ? "unknown" : "missing";
}

function offerLacking(uses: Uses, calls: Call[], site: ChangeSite, found: Trace, api: Api): void {
  const parent = placeFrom(site.place).slice(0, -1);
  const states = new Map(calls.map((call) => [call, presence(found, call, site, api)]));
  const judged = new Set(calls.filter((call) => states.get(call) !== "unknown").map((call) => call.site));
  for (const [call, state] of states) {
    const hasParent = parent.length < 2 || found.holdersOf.get(call)?.some((holder) => leadsTo(holder, parent));
    if (state === "missing" && hasParent) uses.offerCall(call, ` without ${site.place}`);
    else if (
      state === "unknown" &&
      (!judged.has(call.site) || found.holdersOf.get(call)?.some(({ bag }) => bag?.brace))
    )
      uses.offerCall(call, `, perhaps without ${site.place}`);
  }
}

/** Where the followed code touches a change. */
export function tracedUses(change: ContractChange, found: Trace, api: Api): Map<Site, Use> {
  const uses = new Uses();
  const seen = new Set<Group>();
  const { kind, effect, name } = change.element;
  for (const site of change.sites.filter(({ reversed }) => !reversed)) {
    const calls = found.callsOf.get(site.operation) ?? [];
    if (!isNamed(change)) for (const call of calls) uses.offerCall(call);
    else if (site.direction === "request" && kind !== "value" && (effect === "added" || effect === "became-required"))
      offerLacking(uses, calls, site, found, api);
    else {
      const wantsValue = kind === "value" && effect !== "added";
      const touches = calls
        .flatMap((call) => found.touchesOf.get(call) ?? [])
        .filter(
          (touch) =>
            (wantsValue ? touch.isValue && touch.site.text === name : !touch.isValue) && isAt(api, touch, site),
        );
      for (const touch of touches) offerName(uses, touch, found, seen);
      if (site.direction !== "request" || change.level === "info") continue;
      const clear = new Set(
        calls.filter((call) => presence(found, call, site, api) !== "unknown").map((call) => call.site),
      );
      for (const call of calls)
        if (!clear.has(call.site) && !call.doubt)
          uses.offerCall(
            call,
            `, with ${site.place.startsWith("$") ? "a body" : "values"} that could not be followed`,
            "medium",
          );
    }
  }
  return uses;
}
