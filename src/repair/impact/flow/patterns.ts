import type { Expr } from "../syntax/tree.ts";
import { bodyOf } from "./casts.ts";
import type { Machine } from "./machine.ts";
import { elementOf, read, spread, write } from "./members.ts";
import type { Scope } from "./scope.ts";
import { bag, each, either, NOTHING, siteOf, sitesOf, type Value } from "./values.ts";

/** `holder[key]`: a member if the key is a known string, or else an element. */
export function index(machine: Machine, holder: Value, key: Value, isWritten: boolean): Value {
  const sites = sitesOf(key);
  if (sites.length === 0)
    return holder.is === "bag"
      ? either([...holder.slots.values()].map(({ value }) => value))
      : elementOf(machine, holder);
  if (!isWritten && holder.is === "outside" && !holder.part && !holder.request)
    for (const site of sites) machine.facts.strays.add(site);
  return either(sites.map((site) => read(machine, holder, site)));
}

function destructure(
  machine: Machine,
  pattern: Extract<Expr, { is: "object" }>,
  value: Value,
  scope: Scope,
  declares: boolean,
): void {
  const taken = new Set<string>();
  for (const entry of pattern.entries) {
    const site = entry.key && siteOf(machine.evaluate(entry.key, scope));
    if (site) taken.add(site.text);
    const rest = bag({ without: taken });
    if (!entry.key) spread(machine, rest, value, taken);
    bind(machine, entry.value, site ? read(machine, value, site) : rest, scope, declares);
  }
}

function unpacked(machine: Machine, value: Value, position: number, { file }: Scope): Value {
  if (value.is === "list" && value.items.length > 1) return value.items[position] ?? NOTHING;
  // `status, body = transport(...)`
  const request = value.is === "outside" && !value.holder && file.endsWith(".py") ? value.request : undefined;
  return request?.made ? bodyOf(machine, request) : elementOf(machine, value);
}

/** Gives a value to a name, a member or a pattern. */
export function bind(machine: Machine, target: Expr, value: Value, scope: Scope, declares: boolean): void {
  if (target.is === "name") {
    if (declares || !scope.update(target.site.text, value)) scope.declare(target.site.text, value);
  } else if (target.is === "member") write(machine, machine.evaluate(target.of, scope), target.site, value);
  else if (target.is === "index") {
    const holder = machine.evaluate(target.of, scope);
    for (const site of sitesOf(machine.evaluate(target.key, scope))) write(machine, holder, site, value);
  } else if (target.is === "object") destructure(machine, target, value, scope, declares);
  else if (target.is === "assign")
    bind(
      machine,
      target.target,
      either([value, target.value ? machine.evaluate(target.value, scope) : NOTHING]),
      scope,
      declares,
    );
  else if (target.is === "element") bind(machine, target.of, value, scope, declares);
  else if (target.is === "list") {
    for (const [position, item] of target.items.entries()) {
      const part = each(value, (option) => unpacked(machine, option, position, scope));
      bind(machine, item, item.is === "element" ? value : part, scope, declares);
    }
  }
}
