import type { MappedOperation } from "../../compare/mapping/mapping.ts";
import type { Step } from "../../model/case.ts";
import { pathOnly } from "../../model/evidence.ts";
import type { MappingEntry } from "../../model/rules.ts";
import type { Rename } from "./infer/differences.ts";
import { wildPlace } from "./infer/history.ts";
import type { Drift } from "./infer/step.ts";
import { knownTemplate } from "./infer/templates.ts";
import type { Repair } from "./types.ts";

/** The members of a list, and the steps of a flow, often need the same. */
export const distinct = <Item>(items: readonly Item[]): Item[] => [
  ...new Map(items.map((item) => [JSON.stringify(item), item])).values(),
];

export function repairsOf({ operation, move, renames, captures }: Drift): Repair[] {
  const name = operation?.summary.name ?? "";
  const renamed = (kind: Repair["kind"], { from, to, evidence }: Rename): Repair => ({
    ...{ kind, operation: name },
    ...{ from: wildPlace(from), to: wildPlace(to), evidence },
  });
  return [
    ...(move
      ? [{ kind: "path" as const, operation: name, from: move.from, to: move.to, evidence: move.evidence }]
      : []),
    ...renames.map((rename) => renamed(rename.from[0] as Repair["kind"], rename)),
    ...[...captures.values()].flat().map((rename) => renamed("capture", rename)),
  ];
}

export function rootCauseOf({ kind, operation, from, to }: Repair): string {
  if (kind === "path") return `${operation.split(" ")[0]} ${from} has moved to ${to}`;
  return `${operation} now ${kind === "capture" ? "answers with" : "takes"} ${to} in the place of ${from}`;
}

export const fixOf = ({ kind, from, to }: Repair): string => `${kind === "capture" ? "capture " : ""}${from} → ${to}`;

/** What a fixture's mapping would have to say to carry a step over as it is. `mapped` is the entry that it has. */
export function mappingOf({ request }: Step, drift: Drift, mapped: MappedOperation | undefined): MappingEntry[] {
  const { operation, move, renames, captures, relocated } = drift;
  const places = (some: Rename[], more = {}): Record<string, string> | undefined => {
    const all = { ...Object.fromEntries(some.map(({ from, to }) => [wildPlace(from), wildPlace(to)])), ...more };
    return Object.keys(all).length > 0 ? all : undefined;
  };
  const moves = { request: places(renames, relocated), response: places([...captures.values()].flat()) };
  if (!operation || !(move || moves.request || moves.response)) return [];
  const isOwn = mapped && !mapped.legacy.template.includes("*}");
  const here = mapped ? undefined : (move?.from ?? knownTemplate(pathOnly(request.path), operation));
  const there = move?.to ?? here ?? operation.summary.name.replace(/^\S+ /, "");
  // An entry for the rest of a path names no operation, so the new one has the old prefix before the same ending.
  const [oldPrefix = "", newPrefix = ""] = [mapped?.legacy, mapped?.candidate].map(
    (route) => route?.template.split("{")[0],
  );
  const legacy = here ?? (isOwn ? mapped.legacy.template : (move?.from ?? there).replace(newPrefix, oldPrefix));
  const candidate = isOwn && !move ? mapped.candidate.template : there;
  return [{ legacy: `${request.method} ${legacy}`, candidate: `${operation.method} ${candidate}`, ...moves }];
}
