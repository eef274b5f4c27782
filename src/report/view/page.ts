import type { Assessment } from "../../grading/assessment.ts";
import { plural } from "../../model/words.ts";
import { FILES } from "../../packet/format.ts";
import { readPacketFile, readRunRecord } from "../../packet/read.ts";
import { accessView, coverageView } from "./access.ts";
import { caseSetting } from "./case.ts";
import { causesView, listedCauses } from "./causes.ts";
import { changesView } from "./changes.ts";
import { programOf } from "./commands.ts";
import { embedded } from "./embedded.ts";
import { latencyView } from "./latency.ts";
import { PAGE_LIMITS } from "./limits.ts";
import { type Listing, listCases, type Row } from "./listing.ts";
import { overview } from "./overview.ts";
import { recordView, startTime } from "./record.ts";
import { rulesView } from "./rules.ts";
import { STATES } from "./states.ts";
import { firstOf, link } from "./text.ts";
import { readTraces } from "./traces.ts";

/** What the page's script is given, beside the traces. */
export interface MapData {
  graders: string[];
  program: string;
  rows: Row[];
}

/** The rows that are there without script, and on paper. */
const MOST_STATIC_ROWS = 200;

/** `view` fills the templates. `map` and `traces` are JSON for the script. */
export function pageOf(packet: string) {
  const run = readRunRecord(packet);
  const assessment = readPacketFile<Assessment>(packet, FILES.assessment);
  const causes = listedCauses(assessment.causes);
  const representatives = new Set(causes.flatMap(({ trial }) => trial ?? []));
  const named = new Set([...representatives, ...causes.flatMap(({ cases }) => cases)]);
  const { rows, wanted, unlisted } = listCases(packet, assessment, named);
  const traces = readTraces(packet, caseSetting(run, assessment.causes, PAGE_LIMITS), wanted, representatives);
  const graders = Object.keys(assessment.graders);
  const program = programOf(run.facts);
  const { shown, more } = firstOf(rows, MOST_STATIC_ROWS);
  const view = {
    revision: run.revision,
    owner: run.owner,
    started: startTime(run),
    version: run.cutover,
    hasLegacy: run.facts.hasLegacy,
    overview: overview(run, assessment),
    causes: causesView(assessment.causes, run, traces.representatives),
    map: {
      graders,
      program,
      rows: shown.map((row) => ({ ...row, href: link({ case: row.id }) })),
      more,
      leftOut: leftOut(unlisted, rows.length - traces.pairs.length),
      key: Object.entries(STATES).map(([state, meaning]) => ({ state, meaning })),
    },
    access: accessView(run, assessment),
    coverage: coverageView(assessment),
    changes: changesView(packet),
    latency: latencyView(run, assessment),
    rules: rulesView(run, assessment),
    record: recordView(run, assessment),
  };
  return { view, map: embedded({ graders, program, rows } satisfies MapData), traces: `[${traces.pairs.join(",")}]` };
}

function leftOut({ failing, clean }: Listing["unlisted"], untraced: number): string {
  const parts = [
    failing > 0 && `${plural(failing, "case")} with a failure`,
    clean > 0 && `${plural(clean, "case")} in which nothing failed`,
    untraced > 0 && `the requests and answers of ${plural(untraced, "listed case")}`,
  ];
  return parts.filter(Boolean).join(", and ");
}
