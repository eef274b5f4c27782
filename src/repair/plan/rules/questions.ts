import type { ChangeSite, ContractChange } from "../../../model/change.ts";
import { ensure } from "../../../model/maps.ts";
import { listSome } from "../../../model/words.ts";
import type { Bag } from "../../impact/flow/values.ts";
import { type Api, isFailure, placeFrom, type Route } from "../../impact/match/api.ts";
import type { Found } from "../../impact/survey.ts";
import type { Site } from "../../impact/syntax/tree.ts";
import { presence } from "../../impact/traced-uses.ts";
import { distinctEdits } from "../edits.ts";
import type { Choice } from "../format.ts";
import { expectationOf, type Room, roomFor } from "./blanks.ts";
import type { Draft } from "./draft.ts";
import { type Mends, moveAll, renameAll } from "./mends.ts";
import type { Paths } from "./paths.ts";
import type { Renames } from "./renames.ts";
import { edit, fitsInString } from "./spelling.ts";

export interface Rules {
  draft: Draft;
  next: Api;
  renames: Renames;
  paths: Paths;
}

const MOST_CHOICES = 12;

function askToChoose({ draft }: Rules, change: ContractChange, found: Found[], text: string, choices: Choice[]): void {
  const usages = draft.covering(
    change,
    found,
    choices.flatMap(({ edits }) => edits),
  );
  draft.ask({ change: change.id, usages, text, ...(choices.length > 0 && { choices }) });
}

const choiceOf = (answer: string, { edits, refused, partly }: Mends, retires: string[]): Choice[] =>
  refused.length + partly.length === 0 ? [{ answer, edits: distinctEdits(edits), retires }] : [];

function schemasOf({ next, renames }: Rules, site: ChangeSite) {
  const route = renames.successorOf(site.operation);
  const place = site.newPlace ? placeFrom(site.newPlace) : renames.carried(site);
  return route && site.direction !== "operation"
    ? next.schemasAt(route, site.direction, place, isFailure(site.status))
    : [];
}

export function askForOperation(rules: Rules, change: ContractChange, found: Found[]): void {
  const { draft, next, paths } = rules;
  const { api } = draft.survey;
  const old = api.routes.get(change.operation);
  const rank = ({ name, method, segments }: Route): number =>
    (change.candidates?.includes(name) ? 8 : 0) +
    (api.routes.has(name) ? 0 : 4) +
    (segments.at(-1) === old?.segments.at(-1) ? 2 : 0) +
    Number(method === old?.method);
  const likely = [...next.routes.values()].sort((left, right) => rank(right) - rank(left)).slice(0, 4 * MOST_CHOICES);
  const choices = likely.flatMap(({ name, bases: [base = []] }) =>
    choiceOf(name, moveAll(draft, paths, { name, basePath: `/${base.join("/")}` }, found), []),
  );
  const hint = change.candidates ? ` It may have become ${listSome(change.candidates)}.` : "";
  askToChoose(
    rules,
    change,
    found,
    `${change.operation} was removed.${hint} Which operation replaces it?`,
    choices.slice(0, MOST_CHOICES),
  );
}

export function askForName(rules: Rules, change: ContractChange, found: Found[]): void {
  const { candidates = [], element, operation, message } = change;
  const choices = candidates
    .filter((name) => !name.includes("."))
    .flatMap((name) => choiceOf(name, renameAll(rules.draft, rules.renames, change, found, name), [element.name]));
  const request =
    candidates.length > 0
      ? `Which of ${listSome(candidates)} takes its place, if any?`
      : "What should the code do without it?";
  askToChoose(rules, change, found, `${operation}: ${message}. ${request}`, choices);
}

export function askForOtherValue(rules: Rules, change: ContractChange, found: Found[]): void {
  const { draft, next } = rules;
  const { values = [] } = expectationOf(next, schemasOf(rules, change.sites[0] as ChangeSite)) ?? {};
  const choices = values
    .filter(fitsInString)
    .slice(0, MOST_CHOICES)
    .flatMap((answer) => {
      const edits = found.map(({ site }) => edit(draft.survey.project, site.file, site.start, site.end, answer));
      return draft.unwritable(edits) ? [] : [{ answer, edits, retires: [change.element.name] }];
    });
  askToChoose(rules, change, found, `${change.operation}: ${change.message}. Which value takes its place?`, choices);
}

export function askForValue(rules: Rules, change: ContractChange, found: Found[]): void {
  const { draft, next } = rules;
  const { survey } = draft;
  const expects = expectationOf(next, schemasOf(rules, change.sites[0] as ChangeSite));
  const operations = new Set(change.sites.map(({ operation }) => operation));
  const shared = new Set<Site | undefined>();
  for (const [{ route, doubt }, holders] of survey.trace.holdersOf)
    if (!doubt && !operations.has(route?.name ?? ""))
      for (const { bag, part } of holders) if (part !== "header") shared.add(bag?.brace);
  const isShared = ({ brace }: Bag): boolean => shared.has(brace);
  const rooms = new Map<string, Room>();
  const served = found.filter((each) => {
    const own = (each.calls ?? []).flatMap((call) =>
      change.sites.flatMap((site) => {
        if (site.operation !== call.route?.name || presence(survey.trace, call, site, survey.api) === "there")
          return [];
        return roomFor(survey, call, site, change.element.name, expects?.type ?? "string", isShared) ?? [];
      }),
    );
    const usable = own.filter(({ blank, edits }) => !draft.unwritable([blank, ...edits]));
    for (const room of usable) ensure(rooms, `${room.blank.file} ${room.blank.start}`, () => room);
    return usable.length > 0;
  });
  const blanks = [...rooms.values()].map(({ blank }) => blank);
  const edits = distinctEdits([...rooms.values()].flatMap((room) => room.edits));
  const text = `${change.operation}: ${change.message}. Which value should be sent?`;
  const rest = found.filter((each) => !served.includes(each));
  if (served.length > 0)
    draft.ask({
      change: change.id,
      usages: draft.covering(change, served, [...blanks, ...edits]),
      text,
      blanks,
      ...(edits.length > 0 && { edits }),
      expects,
    });
  if (rest.length > 0)
    draft.ask({
      change: change.id,
      usages: draft.covering(change, rest, []),
      text: `${text} It has to be added by hand.`,
      expects,
    });
}
