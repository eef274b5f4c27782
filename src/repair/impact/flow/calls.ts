import { folded, isDistinctive, wordsOf } from "../names.ts";
import type { Site } from "../syntax/tree.ts";
import { continueRequest, derive, isResponse, parseUrl } from "./builders.ts";
import { cast, instanceOf } from "./casts.ts";
import { clientKind, isLibrary } from "./clients.ts";
import { libraryFunction } from "./functions.ts";
import { isVerbCall, markMade, namesVerb, openRequest, SENDS } from "./http.ts";
import { construct } from "./invoke.ts";
import type { Arguments, Machine } from "./machine.ts";
import { memberOfOutside, read } from "./members.ts";
import { accessor, builtInMethod, continuation } from "./methods.ts";
import { looksLikeUrl, spellingsOf } from "./text.ts";
import { methodOf } from "./types.ts";
import {
  type Closure,
  each,
  type Names,
  NOTHING,
  newRequest,
  type Outside,
  siteOf,
  type Type,
  unknown,
  type Value,
} from "./values.ts";

const PARSES = /^(model_validate(_json)?|parse(_obj|_raw|Async)?|from_(dict|json)|load|validate)$/;

/** A method of the repository that a receiver of unknown type most likely has. */
function guessMethod(machine: Machine, receiver: Outside, call: Site): Closure | undefined {
  if (receiver.origin || receiver.request?.made) return undefined;
  const words = wordsOf(receiver.name).map((word) => word.replace(/s$/, ""));
  const candidates = machine.methodsNamed(call.text, call.file);
  const alike = candidates.filter(({ owner, routine }) =>
    words.some((word) => word.length > 2 && folded(owner?.name ?? routine.file).includes(word)),
  );
  const kind = clientKind(receiver);
  const likely =
    alike.length > 0 ? alike : kind === "named" || (isDistinctive(call.text) && kind !== "other") ? candidates : [];
  return likely.length === 1 ? likely[0] : undefined;
}

function callSdk(machine: Machine, callee: Outside, call: Site, { values, keywords }: Arguments): Value | undefined {
  const operationId = machine.operationNamed(call.text);
  const isOwn = !callee.origin && machine.methodsNamed(call.text, call.file).length > 0;
  if (!operationId || isOwn || clientKind(callee) === "other") return undefined;
  const sent = [...values, keywords ?? NOTHING].map((value) => ({ part: "any" as const, value }));
  return markMade(machine, { ...newRequest(), operationId, sent }, callee, call);
}

function callOutside(machine: Machine, callee: Outside, given: Site, args: Arguments, scope: Names): Value {
  // `const send = axios.post` and `session[method]` are still calls of `post`.
  const call = callee.holder && callee.site ? callee.site : given;
  const receiver = callee.holder;
  const guessed = receiver && guessMethod(machine, receiver, call);
  const continued = () => receiver && continueRequest(machine, receiver, call, args);
  const isBuilding = receiver?.part || receiver?.request?.made;
  return (
    (receiver?.part ? undefined : libraryFunction(machine, callee, call, args, scope)) ??
    parseUrl(callee, call, args.values) ??
    (isBuilding && !args.values.some(looksLikeUrl) ? continued() : undefined) ??
    (guessed && !args.values.some(looksLikeUrl) ? machine.invoke(guessed, args, given) : undefined) ??
    openRequest(machine, callee, call, args) ??
    (receiver ? continued() : isLibrary(callee) ? continueRequest(machine, callee, call, args) : undefined) ??
    callSdk(machine, callee, call, args) ??
    derive(callee, receiver, args)
  );
}

/** A wrapper that is too tangled to follow is taken at its word: what it is given looks like a request. */
function callClosure(machine: Machine, closure: Closure, call: Site, args: Arguments): Value {
  const { requests } = machine.facts;
  const before = requests.length;
  const result = machine.invoke(closure, args, call);
  const given = [...args.values, args.keywords ?? NOTHING].flatMap((value) =>
    value.is === "bag" && !value.type?.declaration?.body().methods.length
      ? [...value.slots.values()].map((slot) => slot.value)
      : [value],
  );
  const url = given.find((value) => value.is === "text" && looksLikeUrl(value));
  // An interface's or an abstract class's `get(path)` says nothing more than its name.
  const isAbstract =
    isVerbCall(call.text) && closure.owner && (result.is === "nothing" || !closure.routine.signature().body);
  if (url?.is !== "text" || !(SENDS.test(call.text) || isAbstract || given.some(namesVerb))) return result;
  const piece = url.parts.findLast(({ is }) => is === "piece");
  const arrived = requests
    .slice(before)
    .some(
      ({ url: sent }) =>
        sent &&
        spellingsOf(sent).some(({ parts }) =>
          parts.some((part) => part.is === "piece" && piece?.is === "piece" && part.site === piece.site),
        ),
    );
  if (arrived || (requests.length === before && result.is === "text")) return result;
  const opened = openRequest(machine, unknown(`${closure.owner?.name ?? ""}.${call.text}`), call, args);
  return opened ?? result;
}

export function call(machine: Machine, callee: Value, site: Site, args: Arguments, scope: Names): Value {
  return each(callee, (option) => {
    switch (option.is) {
      case "closure":
        return callClosure(machine, option, site, args);
      case "native":
        return option.call(args.values);
      case "outside":
        return callOutside(machine, option, site, args, scope);
      case "type":
        if (option.declaration?.body().alias) return args.values[0] ?? NOTHING;
        if (option.declaration) return construct(machine, option, args, site);
        return callOutside(machine, unknown(option.name, option.origin), { ...site, text: option.name }, args, scope);
      case "bag":
        // A value whose type is that of a function, or has `__call__`.
        if (!option.type) return NOTHING;
        return call(
          machine,
          methodOf(machine, option.type, "__call__", option) ?? unknown(`${option.type.name} ${site.text}`),
          site,
          args,
          scope,
        );
      case "super":
        // Python's `super()` gives the base, and the others' `super(...)` runs its constructor.
        if (option.base?.declaration && option.self.is === "bag" && !site.file.endsWith(".py"))
          construct(machine, option.base, args, site, option.self);
        return option;
      default:
        return NOTHING;
    }
  });
}

function callStatic(machine: Machine, type: Type, site: Site, args: Arguments): Value | undefined {
  const [first] = args.values;
  if (!type.declaration && type.name !== "[]") return undefined;
  if (PARSES.test(site.text) && first) return cast(machine, first, type);
  return /^(new)?[bB]uilder$/.test(site.text) ? instanceOf(machine, type) : undefined;
}

export function callMethod(machine: Machine, receiver: Value, site: Site, args: Arguments, scope: Names): Value {
  return each(receiver, (holder) => {
    const self = holder.is === "super" ? holder.self : holder;
    const type =
      holder.is === "super"
        ? holder.base
        : holder.is === "bag"
          ? holder.type
          : holder.is === "type"
            ? holder
            : undefined;
    const access = holder.is === "bag" ? accessor(machine, holder, site, args.values) : undefined;
    const method = type && methodOf(machine, type, site.text, self);
    if (method && !method.routine.isGetter) return call(machine, method, site, args, scope);
    if (access) return access();
    if (holder.is === "super")
      return type?.origin
        ? call(machine, memberOfOutside(unknown(type.name, type.origin), site), site, args, scope)
        : NOTHING;
    if (holder.is === "closure")
      return site.text === "bind"
        ? holder
        : site.text === "call"
          ? call(machine, holder, site, { values: args.values.slice(1) }, scope)
          : NOTHING;
    if (holder.is === "namespace" || (holder.is === "bag" && holder.slots.has(site.text)))
      return call(machine, read(machine, holder, site), site, args, scope);
    const continued = continuation(machine, holder, site, args);
    if (continued) return continued;
    if (holder.is === "outside") {
      if (/^(bind|name|toString|upper|lower|to(Upper|Lower)Case|[rl]?strip|replace|trim)$/.test(site.text))
        return holder;
      // `transport(...).get("name")`
      const isLookUp = isResponse(holder) && !isLibrary(holder) && /^(get(String|Int|Long)?|pop)$/.test(site.text);
      if (!isLookUp || !siteOf(args.values[0]) || args.values.some(looksLikeUrl))
        return callOutside(machine, memberOfOutside(holder, site), site, args, scope);
    }
    const isClient = holder.is === "bag" && args.values.some(looksLikeUrl) && (holder.type || holder.rest.length > 0);
    const builtIn =
      (holder.is === "type" ? callStatic(machine, holder, site, args) : undefined) ??
      (isClient ? undefined : builtInMethod(machine, holder, site, args));
    return (
      builtIn ??
      (holder.is === "bag" || holder.is === "type"
        ? call(machine, read(machine, holder, site), site, args, scope)
        : NOTHING)
    );
  });
}
