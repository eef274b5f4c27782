import { readFileSync } from "node:fs";
import Handlebars from "handlebars";
import type { Assessment } from "../grading/assessment.ts";
import { FILES } from "../packet/format.ts";
import { readPacketFile, readRunRecord } from "../packet/read.ts";
import { failureMap } from "./failure-map.ts";

const MOST_ROWS = 1000;

export function renderReport(packet: string): string {
  const run = readRunRecord(packet);
  const assessment = readPacketFile<Assessment>(packet, FILES.assessment);
  const template = readFileSync(new URL("./templates/report.hbs", import.meta.url), "utf8");
  return Handlebars.compile(template)({ run, assessment, rows: failureMap(packet, assessment.cases, MOST_ROWS) });
}
