import { Mapping } from "../../compare/mapping/mapping.ts";
import type { Trial } from "../../model/evidence.ts";
import type { CaseResult, Cause } from "../../model/result.ts";
import { plural } from "../../model/words.ts";
import type { RunRecord } from "../../packet/format.ts";
import { printable } from "../printable.ts";
import { quoted } from "./commands.ts";
import { type CaseSetting, type ExchangeView, exchangeView } from "./exchange.ts";
import type { Limits } from "./limits.ts";

/** One case, as both the page and `cutover show` present it. */
export interface CaseView {
  remarks: string[];
  exchanges: ExchangeView[];
  replay: string;
}

export const caseSetting = (run: RunRecord, causes: readonly Cause[], limits: Limits): CaseSetting => ({
  run,
  mapping: new Mapping(run.rules.mapping),
  limits,
  ofRun: new Set(causes.flatMap(({ trial, finding }) => (trial === undefined ? [finding.at] : []))),
});

export function caseView(trial: Trial, result: CaseResult | undefined, setting: CaseSetting): CaseView {
  const { findings = [], absorbed = [] } = result ?? {};
  const shown = trial.exchanges.slice(0, setting.limits.exchanges);
  const omitted = trial.exchanges.length - shown.length;
  const remarks = [
    trial.tags?.length && `Tags: ${trial.tags.join(", ")}.`,
    trial.owner && `Owner: ${trial.owner}.`,
    trial.diverged && "An earlier derived write took effect on one side only, so the two states may differ.",
    omitted > 0 && `This page leaves out the last ${plural(omitted, "request")} of the case.`,
  ];
  return {
    remarks: remarks.filter((remark) => typeof remark === "string").map((remark) => printable(remark)),
    exchanges: shown.map((exchange, index) =>
      exchangeView(
        exchange,
        // The count of further findings belongs to no exchange, and goes with the first.
        findings.filter((finding) => (finding.exchange ?? 0) === index),
        absorbed.filter((each) => each.exchange === index),
        setting,
      ),
    ),
    replay: `${printable(setting.run.facts.command)} --case ${quoted(trial.case)}`,
  };
}
