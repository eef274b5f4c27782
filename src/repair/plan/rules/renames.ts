import type { ChangeSite, ContractChange } from "../../../model/change.ts";
import { ensure } from "../../../model/maps.ts";
import { type Api, type Place, placeFrom, type Route } from "../../impact/match/api.ts";
import type { Group } from "../../impact/match/groups.ts";
import { exists, isAt, placeOf } from "../../impact/match/places.ts";
import type { Touch } from "../../impact/match/touches.ts";
import { folded } from "../../impact/names.ts";
import type { Survey } from "../../impact/survey.ts";
import type { Site } from "../../impact/syntax/tree.ts";
import { describe } from "../../impact/traced-uses.ts";
import { isTestFile } from "../../verdict/weakened-tests.ts";
import { renest } from "./nesting.ts";
import { type Outcome, respell } from "./spelling.ts";

/** A field's old and new keys, from the object that holds both. */
interface Move {
  change: ContractChange;
  site: ChangeSite;
  above: Place;
  from: Place;
  to: Place;
}

const startsWith = (place: Place, prefix: Place): boolean => prefix.every((key, index) => place[index] === key);
const same = (left: Place, right: Place): boolean => left.length === right.length && startsWith(left, right);

/** Decides which groups of places a rename may edit, and writes the edits. */
export class Renames {
  readonly #survey: Survey;
  readonly #next: Api;
  readonly #successors = new Map<string, string>();
  readonly #renamed = new Map<string, [ContractChange, ChangeSite][]>();

  constructor(survey: Survey, next: Api) {
    this.#survey = survey;
    this.#next = next;
    for (const change of survey.changes) {
      if (change.element.effect !== "replaced" || !change.replacement) continue;
      if (change.element.kind === "operation") this.#successors.set(change.operation, change.replacement.name);
      for (const site of change.sites)
        if (site.newPlace) ensure(this.#renamed, `${site.operation} ${site.direction}`, () => []).push([change, site]);
    }
  }

  /** An operation as the new contract has it. */
  successorOf(operation: string): Route | undefined {
    const name = this.#successors.get(operation) ?? operation;
    const anonymous = (text: string): string => text.replace(/\{[^}]*\}/g, "{}");
    return (
      this.#next.routes.get(name) ??
      [...this.#next.routes.values()].find((route) => anonymous(route.name) === anonymous(name))
    );
  }

  #besides({ operation, direction }: ChangeSite): [ContractChange, ChangeSite][] {
    return this.#renamed.get(`${operation} ${direction}`) ?? [];
  }

  /** Where a place is in the new contract, if only what holds it was renamed. */
  carried(site: ChangeSite, place = placeFrom(site.place)): Place {
    const holders = this.#besides(site).map(
      ([, each]) => [placeFrom(each.place), placeFrom(each.newPlace ?? "")] as const,
    );
    const [old = [], now = []] =
      holders
        .filter(([each]) => each.length < place.length && startsWith(place, each))
        .sort(([a], [b]) => b.length - a.length)[0] ?? [];
    return [...now, ...place.slice(old.length)];
  }

  #moveOf(change: ContractChange, site: ChangeSite, newName?: string): Move {
    const old = this.carried(site);
    const name = newName ?? change.replacement?.name ?? "";
    const now = [...(newName === undefined ? placeFrom(site.newPlace ?? "") : old).slice(0, -1), name];
    let common = 0;
    while (common < Math.min(old.length, now.length) - 1 && old[common] === now[common]) common++;
    return { change, site, above: old.slice(0, common), from: old.slice(common), to: now.slice(common) };
  }

  /** Why one of a group's touches needs the name that it has. */
  #objection(touch: Touch, move: Move): string | undefined {
    const { call, part } = touch;
    if (call.doubt && call.route ? !call.doubt.includes("goes to") : part === "any") return undefined;
    if (!call.route || call.doubt)
      return isTestFile(call.request.made?.outermost.file ?? "")
        ? undefined
        : `it is also ${describe(touch)}${call.url?.host ? ` to ${call.url.host}` : ""}`;
    const { api } = this.#survey;
    if (touch.failing && !exists(api, call.route, touch, placeFrom(move.site.place)))
      return `it is read where ${call.route.name} may have failed, and the contract does not give an error that field`;
    const here = { ...move.site, operation: call.route.name, direction: touch.direction };
    const own = this.#besides(here).find(([, site]) => isAt(api, touch, site));
    if (own && !same(this.#moveOf(...own).to, move.to))
      return `it is also ${describe(touch)}, where it becomes ${own[0].replacement?.name}`;
    const successor = this.successorOf(call.route.name);
    const place = this.carried(here, [...placeOf(api, touch).slice(0, -1), move.change.element.name]);
    // The old name may be there still as the new name of another field, or as the object that the field moves into.
    const isReused = this.#besides(here).some(([, site]) => startsWith(placeFrom(site.newPlace ?? ""), place));
    const stays = successor && exists(this.#next, successor, touch, place) && !(own && isReused);
    return stays ? `it is also ${describe(touch)}, where it keeps its name` : undefined;
  }

  /** Code that writes both names is ready for both contracts. */
  #preparedSites({ sites, touches }: Group, newName: string): Set<Site> {
    const { project, trace } = this.#survey;
    const symbolOf = ({ file, start }: Site) => `${file} ${project.get(file).symbols.nameAt(start)}`;
    const prepared = new Set(sites.filter(({ among }) => among?.some(({ text }) => text === newName)));
    const underNewName = new Map<Touch["call"], Touch[]>();
    for (const { call, site, direction, path } of touches) {
      const others = ensure(underNewName, call, () =>
        (trace.touchesOf.get(call) ?? []).filter(
          (other) => !other.isValue && folded(other.site.text) === folded(newName),
        ),
      );
      const isBeside = (other: Touch): boolean =>
        other.site.file === site.file &&
        other.direction === direction &&
        other.path.length === path.length &&
        other.site.text !== site.text &&
        symbolOf(other.site) === symbolOf(site);
      if (others.some(isBeside)) prepared.add(site);
    }
    return prepared;
  }

  /** The edits for each place of a group, or why the group is left alone. `newName` stands in for a replacement. */
  plan(change: ContractChange, group: Group, newName?: string): Map<Site, Outcome> | string {
    const { api, project } = this.#survey;
    const site = change.sites.find((each) => group.touches.some((touch) => isAt(api, touch, each))) as ChangeSite;
    const move = this.#moveOf(change, site, newName);
    const { above, from, to } = move;
    if (above.length === 0) return `it moves from the ${from[0]} to the ${to[0]}`;
    if (group.stray)
      return `${group.stray.file}:${project.get(group.stray.file).lines.lineAt(group.stray.start)} uses the same name for something that is not sent or received`;
    const objection = group.touches.map((touch) => this.#objection(touch, move)).find(Boolean);
    if (objection) return objection;
    const others = this.#besides(site).map((each) => this.#moveOf(...each));
    const moving = new Map(
      others.flatMap((each) =>
        same(each.above, above) && each.from.length === 1 && same(each.to.slice(0, -1), to.slice(0, -1))
          ? [[each.from[0] as string, each.to.at(-1) as string]]
          : [],
      ),
    );
    const isPlain = from.length === 1 && to.length === 1;
    // In a chain of renames, the new name is some other field's old one.
    const isFree = !others.some((each) => each.change.element.name === to[0]);
    const prepared = isPlain && isFree ? this.#preparedSites(group, to[0] as string) : undefined;
    const outcomes = new Map<Site, Outcome>();
    for (const each of group.sites) {
      if (prepared?.has(each)) {
        if (each.role !== "property") return "the new name is written beside it already";
        outcomes.set(each, "the same code reads the new name already");
        continue;
      }
      const outcome = isPlain
        ? respell(project, each, change.element.name, to[0] as string)
        : renest(project, each, from, to, moving);
      if (typeof outcome === "string") return outcome;
      outcomes.set(each, outcome);
    }
    return outcomes;
  }
}
