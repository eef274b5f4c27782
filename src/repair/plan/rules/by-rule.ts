import type { ContractChange } from "../../../model/change.ts";
import { listSome, plural } from "../../../model/words.ts";
import { type Api, isParameter, placeFrom, segmentsOf } from "../../impact/match/api.ts";
import type { Found, Survey } from "../../impact/survey.ts";
import { isNamed } from "../../impact/wanted.ts";
import { isTestFile } from "../../verdict/weakened-tests.ts";
import { Draft } from "./draft.ts";
import { type Mends, moveAll, renameAll } from "./mends.ts";
import { Paths } from "./paths.ts";
import { askForName, askForOperation, askForOtherValue, askForValue, type Rules } from "./questions.ts";
import { Renames } from "./renames.ts";

function risksOf(change: ContractChange, { mended, partly, refused }: Mends, unsure: Found[]): string[] {
  const tests = [...new Set(mended.map(({ usage }) => usage.file).filter(isTestFile))];
  const types = [
    ...new Set(
      mended
        .filter(({ kind, site }) => kind === "type" && !/\.(go|java)$/.test(site.file))
        .map(({ usage }) => usage.symbol),
    ),
  ];
  const groups = new Set(mended.map(({ group }) => group));
  const others = refused.length + unsure.length;
  return [
    `The contracts do not say that this is one ${change.element.kind === "operation" ? "operation" : "field"}. It is taken for one because ${change.replacement?.evidence.join("; ")}.`,
    "The code will no longer work with the old contract.",
    ...(types.length > 0
      ? [`It changes the type ${listSome(types)}, which code outside the repository or stored data may rely on.`]
      : []),
    ...(tests.length > 0 ? [`It edits tests: ${listSome(tests)}.`] : []),
    ...([...groups].some((group) => group?.touches.some(({ part }) => part === "any"))
      ? ["The SDK has to be generated again from the new contract."]
      : []),
    ...new Set(partly.map(([, reason]) => `It is not enough on its own: ${reason}.`)),
    ...(others > 0 ? [`It leaves ${plural(others, "other usage")} alone; see what is uncertain.`] : []),
  ];
}

function retiredBy({ element, replacement, operation }: ContractChange): string[] {
  if (element.kind !== "operation")
    return placeFrom(replacement?.place ?? "").includes(element.name) ? [] : [element.name];
  const kept = segmentsOf(`${replacement?.basePath ?? ""}/${replacement?.name.replace(/^\S+ /, "")}`);
  return segmentsOf(operation.replace(/^\S+ /, "")).filter((word) => !isParameter(word) && !kept.includes(word));
}

function replace({ draft, renames, paths }: Rules, change: ContractChange, sure: Found[], unsure: Found[]): void {
  const target = change.element.kind === "operation" ? paths.targetOf(change.operation) : undefined;
  const mends = target ? moveAll(draft, paths, target, sure) : renameAll(draft, renames, change, sure);
  for (const [found, reason] of mends.refused) draft.leave([found], reason);
  const conflict = draft.conflict(mends.edits);
  if (conflict) draft.leave(mends.mended, conflict);
  if (conflict || mends.edits.length === 0) return;
  for (const [{ usage }, reason] of mends.partly) draft.remarks.push({ change: change.id, usages: [usage.id], reason });
  draft.act({
    change: change.id,
    usages: draft.covering(change, mends.mended, mends.edits),
    summary: target
      ? `Call ${target.name} in place of ${change.operation}`.replace(
          /^Call (.*) in place of \1$/,
          `Call $1 under ${target.basePath || "/"}`,
        )
      : `Write ${change.replacement?.place ?? change.replacement?.name} in place of ${change.at} in the ${change.sites[0]?.direction} of ${listSome([...new Set(change.sites.map(({ operation }) => operation))], 3)}`,
    origin: "rule",
    risks: risksOf(change, mends, unsure),
    edits: mends.edits,
    retires: retiredBy(change),
  });
}

function planChange(rules: Rules, change: ContractChange, all: Found[]): void {
  const { draft } = rules;
  const { kind, effect } = change.element;
  const open = all.filter(
    ({ isSettled, confidence }) => !isSettled || (effect !== "replaced" && confidence === "high"),
  );
  const [sure, unsure] = [
    open.filter(({ confidence }) => confidence === "high"),
    open.filter(({ confidence }) => confidence !== "high"),
  ];
  for (const found of unsure) draft.leave([found], found.reason);
  if (sure.length === 0) return;
  const isOfRequest = change.sites.some(({ direction }) => direction === "request");
  if (effect === "replaced" && change.replacement) replace(rules, change, sure, unsure);
  else if (effect === "removed" && kind === "operation") askForOperation(rules, change, sure);
  else if (effect === "removed" && kind === "value") askForOtherValue(rules, change, sure);
  else if (
    effect === "removed" &&
    isNamed(change) &&
    (change.candidates || sure.some(({ kind }) => !/type|tag|annotation/.test(kind)))
  )
    askForName(rules, change, change.candidates ? sure.filter(({ isSettled }) => !isSettled) : sure);
  else if (isOfRequest && kind !== "value" && isNamed(change) && sure.every(({ calls }) => calls))
    askForValue(rules, change, sure);
  else draft.leave(sure, "no rule mends this kind of change");
}

/** Plans the moves and renames, and asks what only a person can decide. */
export function planByRule(survey: Survey, next: Api): Draft {
  const draft = new Draft(survey);
  const rules = { draft, next, renames: new Renames(survey, next), paths: new Paths(survey) };
  for (const [change, found] of survey.found)
    if (change.level !== "info" || change.rule === "removed-after-sunset") planChange(rules, change, found);
  return draft;
}
