import type { ChangeSite } from "../../../model/change.ts";
import { EACH, type Step } from "../flow/values.ts";
import { folded } from "../names.ts";
import { type Api, isFailure, type Place, placeFrom, type Route } from "./api.ts";
import type { Holder, Touch } from "./touches.ts";

const nameOf = (step: Step): string => (step === EACH ? step : step.text);

function spells(step: Step | undefined, key: string, part: string): boolean {
  if (!step || step === EACH) return step === key;
  if (step.loose || part === "any") return folded(step.text) === folded(key);
  return part === "header" ? step.text.toLowerCase() === key.toLowerCase() : step.text === key;
}

/** Whether a path in the code leads to a place of the contract. An SDK may take its arguments in one more object. */
export function leadsTo({ part, path }: Pick<Holder, "part" | "path">, [wanted, ...keys]: Place): boolean {
  const extra = path.length - keys.length;
  if (part === "any" ? extra < 0 || extra > 1 : part !== wanted || extra !== 0) return false;
  const wrapper = extra > 0 ? nameOf(path[0] as Step) : "body";
  return (
    /body|request|query|params|data/i.test(wrapper) &&
    keys.every((key, index) => spells(path[index + extra], key, part))
  );
}

/** A touch's place. `.data` of an unknown client is the body, unless only the body's own `data` has such a field. */
export function placeOf(api: Api, { call: { request, route }, direction, part, path, failing }: Touch): Place {
  const plain = [part, ...path.map(nameOf)];
  if (
    !route ||
    direction === "request" ||
    !request.unwrapped ||
    api.schemasAt(route, direction, plain, failing).length > 0
  )
    return plain;
  const deeper = [part, request.unwrapped, ...plain.slice(1)];
  return api.schemasAt(route, direction, deeper, failing).length > 0 ? deeper : plain;
}

export function isAt(api: Api, touch: Touch, site: ChangeSite): boolean {
  const { route } = touch.call;
  if (route?.name !== site.operation || touch.direction !== site.direction) return false;
  const wanted = placeFrom(site.place);
  const place = placeOf(api, touch);
  const isDeeper = place.length > touch.path.length + 1;
  if (!(isDeeper ? wanted[1] === place[1] && leadsTo(touch, wanted.toSpliced(1, 1)) : leadsTo(touch, wanted)))
    return false;
  // Code that handles errors reads an error's body, if that has the field; other code reads a success's.
  return (
    touch.direction === "request" || isFailure(site.status) === touch.failing || !exists(api, route, touch, wanted)
  );
}

export const exists = (api: Api, route: Route, { direction, failing }: Touch, place: Place): boolean =>
  api.schemasAt(route, direction, place, failing).length > 0;
