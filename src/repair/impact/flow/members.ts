import type { Site } from "../syntax/tree.ts";
import { bodyOf, cast, elementOfAnswer, instanceOf, useField } from "./casts.ts";
import { BODY, ENVELOPE, isLibrary, OF_EITHER } from "./clients.ts";
import { keyed, pairsIn } from "./entries.ts";
import { type Machine, noteRead, tie } from "./machine.ts";
import { Scope } from "./scope.ts";
import { join } from "./text.ts";
import { type Field, fieldNamed, leavesOf, lineageOf, methodOf, typeOfField } from "./types.ts";
import {
  type Bag,
  bag,
  each,
  either,
  NOTHING,
  type Outside,
  optionsOf,
  type Request,
  requestOf,
  type Slot,
  unknown,
  type Value,
} from "./values.ts";

const HEADERS = /^(headers|Header|getHeaders)$/;
const QUERY = /^(searchParams|params|Query)$/;
const MOST_SPREADS = 12;

export const memberOfOutside = (holder: Outside, site: Site): Outside => ({
  is: "outside",
  name: `${holder.name.slice(-80)}.${site.text}`,
  origin: holder.origin,
  site,
  holder,
  part: HEADERS.test(site.text) ? "header" : QUERY.test(site.text) ? "query" : holder.part,
});

function readResponse(machine: Machine, response: Outside, request: Request, site: Site): Value {
  const isWrapped = isLibrary(request.made?.client ?? response);
  const isDeclared =
    request.bodyType && leavesOf(machine, request.bodyType).some((type) => fieldNamed(machine, type, site.text));
  if (BODY.test(site.text) && isWrapped) return bodyOf(machine, request);
  if (BODY.test(site.text) && !isDeclared) {
    request.unwrapped = site.text;
    noteRead(machine, request, { part: "body", path: [site], unless: "unproven" });
    return bodyOf(machine, request);
  }
  // An SDK or an unknown wrapper may hand back the body itself.
  const isOfBody = request.bodyType ? !isWrapped || /angular/.test(response.origin ?? "") : !isWrapped;
  if (!isOfBody) return memberOfOutside(response, site);
  if (!isWrapped && !request.operationId && (!isDeclared || site.text === "status")) {
    const unless = isDeclared || site.written === "quoted" ? "envelope" : "unproven";
    if (OF_EITHER.test(site.text)) return read(machine, { is: "answer", request, path: [], unless }, site);
    if (ENVELOPE.test(site.text)) {
      request.shows = "envelope";
      return memberOfOutside(response, site);
    }
  }
  request.shows ??= "body";
  return read(machine, bodyOf(machine, request), site);
}

function readOutside(machine: Machine, outside: Outside, site: Site): Value {
  if (outside.stored?.slots.has(site.text)) return read(machine, outside.stored, site);
  if (outside.part === "header" && requestOf(outside).made)
    noteRead(machine, requestOf(outside), { part: "header", path: [site] });
  const request = outside.part || outside.holder ? undefined : outside.request;
  return request?.made ? readResponse(machine, outside, request, site) : memberOfOutside(outside, site);
}

function initialValue(machine: Machine, self: Value, field: Field): Value {
  const scope = new Scope(field.owner.scope, machine.journal);
  scope.declare("this", self);
  const type = typeOfField(machine, field);
  const value = field.value ? machine.evaluate(field.value, scope) : NOTHING;
  if (value.is !== "nothing") return type ? cast(machine, value, type) : value;
  return type ? instanceOf(machine, type, field.name.text) : unknown(field.name.text);
}

function readBag(machine: Machine, holder: Bag, site: Site): Value {
  const field = holder.type && fieldNamed(machine, holder.type, site.text);
  if (field) useField(machine, site, field);
  const slot = holder.slots.get(site.text);
  for (const key of field ? [] : (slot?.sites ?? [])) tie(machine, site, key);
  if (slot) return slot.value;
  const method = holder.type && !field ? methodOf(machine, holder.type, site.text, holder) : undefined;
  if (method) return method.routine.isGetter ? machine.invoke(method, { values: [] }) : method;
  if (holder.without?.has(site.text)) return NOTHING;
  const inherited = either(holder.rest.map((part) => read(machine, part, field?.wire ?? site)));
  const type = field && typeOfField(machine, field);
  if (optionsOf(inherited).some(({ is }) => is !== "nothing" && is !== "outside"))
    return type ? cast(machine, inherited, type) : inherited;
  if (field) {
    // Kept, so that what is later stored in it is found again. An initializer may also read its own field.
    const kept: Slot = { sites: [], value: NOTHING };
    holder.slots.set(site.text, kept);
    kept.value = initialValue(machine, holder, field);
    return kept.value;
  }
  if (inherited.is !== "nothing" || !holder.type || holder.brace) return inherited;
  const base = lineageOf(machine, holder.type).find(({ origin }) => isLibrary(unknown("", origin)));
  return memberOfOutside(unknown(holder.type.name, base?.origin), site);
}

/** `holder.name` or `holder["name"]`. */
export function read(machine: Machine, holder: Value, site: Site): Value {
  if (machine.steps-- < 0) return NOTHING;
  switch (holder.is) {
    case "either":
      return each(holder, (option) => read(machine, option, site));
    case "bag":
      return site.text === "__dict__" ? holder : readBag(machine, holder, site);
    case "outside":
      return readOutside(machine, holder, site);
    case "answer": {
      const path = [...holder.path, site];
      noteRead(machine, holder.request, { part: "body", path, unless: holder.unless });
      return { ...holder, path };
    }
    case "namespace":
      return holder.find(site.text) ?? memberOfOutside(unknown(), site);
    case "type": {
      const field = fieldNamed(machine, holder, site.text);
      if (field?.value) return initialValue(machine, holder, field);
      return methodOf(machine, holder, site.text, holder) ?? memberOfOutside(unknown(holder.name, holder.origin), site);
    }
    case "text":
      // An enum's member stands for its value.
      return /^(value|href)$/.test(site.text) ? holder : NOTHING;
    default:
      return NOTHING;
  }
}

export function put(machine: Machine, holder: Bag, site: Site, value: Value, keepsOld = false): void {
  const field = holder.type && fieldNamed(machine, holder.type, site.text);
  if (field) useField(machine, site, field);
  const slot = holder.slots.get(site.text);
  for (const key of field ? [] : (slot?.sites.slice(0, 1) ?? [])) tie(machine, site, key);
  const type = field && typeOfField(machine, field);
  const typed = type ? cast(machine, value, type) : value;
  const sites = slot?.sites.includes(site) ? slot.sites : [...(slot?.sites ?? []), site];
  holder.slots.set(site.text, { sites, value: keepsOld && slot ? either([slot.value, typed]) : typed });
}

function writeOutside(machine: Machine, outside: Outside, site: Site, value: Value): void {
  const request = requestOf(outside);
  const { part } = memberOfOutside(outside, site);
  if (outside.part && site.text !== "common") request.sent.push({ part: outside.part, value: keyed(site, value) });
  else if (part || /^(RawQuery|search)$/.test(site.text)) request.sent.push({ part: part ?? "query", value });
  else if (/^(Path|pathname)$/.test(site.text) && request.url) request.url = join([request.url, value]);
  else if (/^base_?url$/i.test(site.text) && isLibrary(outside)) request.base = value;
  else {
    outside.stored ??= bag();
    put(machine, outside.stored, site, value, true);
  }
}

/** `holder.name = value`. */
export function write(machine: Machine, holder: Value, site: Site, value: Value): void {
  if (site.role === "property") site.role = "assignment";
  for (const option of optionsOf(holder)) {
    if (option.is === "bag") put(machine, option, site, value, machine.journal.changes !== undefined);
    else if (option.is === "outside") writeOutside(machine, option, site, value);
  }
}

/** `{ ...source }`, into a bag that may have keys already. */
export function spread(machine: Machine, target: Bag, source: Value, without?: ReadonlySet<string>): void {
  for (const option of optionsOf(source)) {
    if (option === target || target.rest.length > MOST_SPREADS) continue;
    if (option.is === "list") for (const [key, value] of pairsIn(option)) put(machine, target, key, value);
    if (option.is === "outside" || option.is === "answer" || option.is === "text") target.rest.push(option);
    if (option.is !== "bag") continue;
    for (const [name, slot] of option.slots) {
      if (without?.has(name)) continue;
      const earlier = target.slots.get(name);
      if (earlier?.sites[0] && slot.sites[0]) tie(machine, earlier.sites[0], slot.sites[0]);
      const value = earlier && source.is === "either" ? either([earlier.value, slot.value]) : slot.value;
      target.slots.set(name, { sites: [...new Set([...(earlier?.sites ?? []), ...slot.sites])], value });
    }
    target.brace ??= option.brace;
    if (option.type || option.rest.length > 0)
      target.rest.push(bag({ type: option.type, rest: [...option.rest], without: without ?? option.without }));
  }
}

/** What iterating over a value gives. A lone object stands for itself, as it does in an `Optional` or a stream. */
export function elementOf(machine: Machine, value: Value): Value {
  return each(value, (option) => {
    if (option.is === "list") return either(option.items);
    if (option.is === "answer") return elementOfAnswer(option);
    if (option.is !== "outside") return option.is === "bag" ? option : NOTHING;
    const isBody = option.request?.made && !option.holder && !isLibrary(option);
    return isBody ? elementOf(machine, bodyOf(machine, requestOf(option))) : unknown(option.name);
  });
}
