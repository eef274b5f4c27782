import { escapeRegExp } from "../../../model/words.ts";
import { folded } from "../names.ts";
import type { Site } from "../syntax/tree.ts";
import { bodyOf, cast, fill, useField } from "./casts.ts";
import { isLibrary } from "./clients.ts";
import { entriesOf } from "./entries.ts";
import { type Arguments, type Machine, noteRead } from "./machine.ts";
import { elementOf, put, read, spread, write } from "./members.ts";
import { constantOf, join, printf, substitute } from "./text.ts";
import { fieldsOf } from "./types.ts";
import {
  type Answer,
  type Bag,
  bag,
  either,
  list,
  NOTHING,
  optionsOf,
  siteOf,
  sitesOf,
  type Text,
  type Value,
} from "./values.ts";

// The methods that strings, lists, maps and promises have, in any of the languages.

const CONTINUES = /^(then|thenApply(Async)?|thenCompose|thenAccept|subscribe|ifPresent)$/;
const READS_KEY =
  /^(get|Get|path|pop|opt\w*|get[A-Z]\w*|has|hasNonNull|hasOwnProperty|containsKey|required|remove|delete|Del)$/;
const WRITES_KEY =
  /^(put|set|Set|add|Add|append|addProperty|putIfAbsent|setdefault|putPOJO|with|addFormDataPart|WriteField)$/;
const MAPS = /^(map|flatMap|mapTo\w+)$/;
const VISITS = /^(forEach|filter|some|every|sort|toSorted|sorted|peek|anyMatch|allMatch|findIndex|doOnNext)$/;
const PICKS = /^(find|findLast|at|get|pop|shift|next|findFirst|getFirst)$/;
const KEEPS =
  /^(catch|finally|slice|reverse|stream|iterator|elements|to[A-Z]\w*|as[A-Z]\w*|getAs\w+|collect\w*|block\w*|join|get|orElse\w*|build|copy|model_copy|dict|json|model_dump(_json)?|_asdict|to_(dict|json)|[eE]ncode|decode|getBytes|[rl]?strip|trim\w*|upper|lower|[sS]tring|[bB]ytes|read\w*|text|getType|optional|nullable|nullish|strict|passthrough|partial|retry\w*|timeout|onError\w+)$/;

/** Calls a function that was passed as an argument. */
export function apply(machine: Machine, callback: Value | undefined, values: Value[], call: Site): Value {
  return either(
    optionsOf(callback ?? NOTHING).map((option) => {
      if (option.is === "closure") return machine.invoke(option, { values }, call);
      if (option.is === "native") return option.call(values);
      // `HttpResponse::body`
      const [first] = values;
      return option.is === "outside" && option.site && first ? read(machine, first, option.site) : NOTHING;
    }),
  );
}

export function compare(machine: Machine, left: Value, right: Value): void {
  const literals = optionsOf(right).flatMap((option) => (option.is === "list" ? option.items : [option]));
  for (const answer of optionsOf(left)) {
    if (answer.is !== "answer") continue;
    const { request, path, unless } = answer;
    if (unless && literals.some(siteOf)) request.shows ??= "body";
    for (const comparedWith of literals.flatMap((literal) => siteOf(literal) ?? []))
      noteRead(machine, request, { part: "body", path, comparedWith, unless });
  }
}

function onText(machine: Machine, text: Text, call: Site, { values, keywords }: Arguments): Value | undefined {
  const [first = NOTHING, second] = values;
  if (call.text === "formatted") return printf(text, values);
  if (call.text === "format") {
    let next = 0;
    const named = keywords?.is === "bag" ? keywords.slots : undefined;
    return substitute(
      text,
      /\{(\w*)\}/g,
      ([, name = ""]) => named?.get(name)?.value ?? values[name ? Number(name) : next++],
    );
  }
  if (call.text === "join" && first.is === "list")
    return join(first.items.flatMap((item, index) => (index ? [text, item] : [item])));
  if (/^(concat|append)$/.test(call.text)) return join([text, ...values]);
  if (/^equals/.test(call.text)) compare(machine, first, text);
  if (!/^replace(All)?$/.test(call.text)) return undefined;
  const sought = constantOf(first);
  return sought && /^[{:]/.test(sought) ? substitute(text, new RegExp(escapeRegExp(sought), "g"), () => second) : text;
}

/** `getAmount()`, `setAmount(5)`, a record's `amount()` and a builder's `amount(5)`, whether or not they are written out. */
export function accessor(machine: Machine, holder: Bag, call: Site, [value]: Value[]): (() => Value) | undefined {
  const name = folded(call.text.replace(/^(get|set|is|with)(?=[A-Z])/, ""));
  const field =
    holder.type && fieldsOf(machine, holder.type).find((each) => each.wire && folded(each.name.text) === name);
  if (field?.name.written !== "implied") return undefined;
  useField(machine, call, { ...field, name: { ...field.name, text: call.text } });
  return () => {
    if (!value) return read(machine, holder, field.name);
    put(machine, holder, field.name, value);
    return holder;
  };
}

function onBag(machine: Machine, holder: Bag, call: Site, { values, keywords }: Arguments): Value | undefined {
  const [first = NOTHING, second] = values;
  if (/^(items|entries)$/.test(call.text)) return entriesOf(holder);
  const keys = sitesOf(first);
  if (keys.length > 0 && (second ? WRITES_KEY.test(call.text) : /^put(Object|Array)$/.test(call.text))) {
    const value = second ?? (call.text === "putObject" ? bag() : list([]));
    for (const key of keys) {
      if (key.role === "literal") key.role = "assignment";
      write(machine, holder, key, value);
    }
    return second && call.text !== "setdefault" ? holder : value;
  }
  if (/^(update|putAll|setAll)$/.test(call.text)) {
    for (const source of [first, keywords ?? NOTHING]) spread(machine, holder, source);
    return holder;
  }
  // A Go buffer or encoder that is written to stands for what it holds.
  if (call.text === "Encode" && values.length > 0) holder.rest.push(first);
  return undefined;
}

function onAnswer(machine: Machine, answer: Answer, call: Site, { values, types }: Arguments): Value | undefined {
  const [first] = values;
  if (call.text === "Decode" && first) fill(machine, first, answer);
  if (first && /^equals/.test(call.text)) compare(machine, answer, first);
  const type = values.find((value) => value.is === "type") ?? types?.[0];
  return type && cast(machine, answer, type);
}

function onCollection(machine: Machine, holder: Value, call: Site, [first, second]: Value[]): Value | undefined {
  const name = call.text;
  if (holder.is === "list") {
    if (/^(push|append|add|extend|addAll|addObject)$/.test(name)) {
      const added = /extend|All/.test(name) ? elementOf(machine, first ?? NOTHING) : (first ?? bag());
      holder.items.push(added);
      return first ? holder : added;
    }
    if (name === "join" && first?.is === "text")
      return join(holder.items.flatMap((item, index) => (index ? [first, item] : [item])));
    if (name === "concat") return list([...holder.items, elementOf(machine, first ?? NOTHING)]);
    if (/^(includes|contains)$/.test(name) && first) compare(machine, first, holder);
  }
  if (!MAPS.test(name) && !VISITS.test(name) && !PICKS.test(name) && name !== "reduce") return undefined;
  const element = elementOf(machine, holder);
  if (name === "reduce") return apply(machine, first, [second ?? NOTHING, element], call);
  const result = apply(machine, first, /sort/i.test(name) ? [element, element] : [element], call);
  if (MAPS.test(name)) return holder.is === "bag" || name === "flatMap" ? result : list([result]);
  return VISITS.test(name) || (name === "get" && !first) ? holder : element;
}

/** A promise stands for its result. */
export function continuation(machine: Machine, value: Value, call: Site, { values }: Arguments): Value | undefined {
  const request = value.is === "outside" && value.request?.made ? value.request : undefined;
  const isObserved =
    request && /^(subscribe|pipe|toPromise)$/.test(call.text) && !/axios/.test(request.made?.client.origin ?? "");
  const result = isObserved ? bodyOf(machine, request) : value;
  if (CONTINUES.test(call.text)) return apply(machine, values[0], [result], call);
  if (call.text === "pipe")
    return values.reduce(
      (piped, step) => (step.is === "closure" ? apply(machine, step, [piped], call) : piped),
      result,
    );
  if (
    request &&
    value.is === "outside" &&
    !isLibrary(value) &&
    (MAPS.test(call.text) || VISITS.test(call.text) || call.text === "find")
  )
    return onCollection(machine, bodyOf(machine, request), call, values);
  // `ids.map((id) => get(id))`, over a list that is not known.
  if (value.is === "outside" && !request && MAPS.test(call.text) && values[0]?.is === "closure")
    return onCollection(machine, value, call, values);
  return isObserved ? result : undefined;
}

export function builtInMethod(machine: Machine, holder: Value, call: Site, args: Arguments): Value | undefined {
  const [first, fallback = NOTHING] = args.values;
  const keys = sitesOf(first);
  if (keys.length > 0 && READS_KEY.test(call.text) && /^(bag|answer|outside)$/.test(holder.is)) {
    for (const key of keys) if (key.role === "literal") key.role = "property";
    const found = either(keys.map((key) => read(machine, holder, key)));
    return found.is === "nothing" ? fallback : found;
  }
  const special =
    holder.is === "text"
      ? onText(machine, holder, call, args)
      : ((holder.is === "bag"
          ? onBag(machine, holder, call, args)
          : holder.is === "answer"
            ? onAnswer(machine, holder, call, args)
            : undefined) ?? onCollection(machine, holder, call, args.values));
  return special ?? (KEEPS.test(call.text) ? holder : undefined);
}
