import { Comparison } from "../../compare/comparison.ts";
import type { Mapping } from "../../compare/mapping/mapping.ts";
import type { NoiseKind } from "../../compare/noise/context.ts";
import type { Answer, Exchange, HeaderValues, Payload, SentRequest } from "../../model/evidence.ts";
import { outcomeOf } from "../../model/evidence.ts";
import type { Side } from "../../model/fixture.ts";
import type { CaseResult, Finding } from "../../model/result.ts";
import { plural } from "../../model/words.ts";
import type { RunRecord } from "../../packet/format.ts";
import { printable } from "../printable.ts";
import { answerParts, statusText } from "./answers.ts";
import { curlFor } from "./commands.ts";
import { type FindingView, findingView } from "./finding.ts";
import { type Block, fold } from "./fold.ts";
import type { Limits } from "./limits.ts";
import { mappingApplied, type Renaming } from "./mapping-text.ts";
import { NOISE, ruleText } from "./rule-text.ts";
import type { Marking } from "./side-by-side.ts";
import { findingState } from "./states.ts";
import { clip } from "./text.ts";

export interface SideView {
  side: Side;
  request: string;
  /** As it arrived, before any mapping. */
  answer: string;
  outcome: string;
  ms: number;
  /** Absent where the request is too long for a command. */
  curl?: string;
}

export interface ExchangeView {
  title: string;
  caller: string;
  /** Method and path. */
  request: string;
  /** The candidate comes last, and alone in a fixture with no legacy. */
  sides: SideView[];
  findings: FindingView[];
  parts: { title: string; blocks: Block[] }[];
  mapping: Renaming[];
  /** Differences that noise or a written rule accounts for. */
  absorbed: { at: string; why: string }[];
  remarks: string[];
}

export interface CaseSetting {
  run: RunRecord;
  mapping: Mapping;
  limits: Limits;
  /** The places that a finding of the whole run names. */
  ofRun: ReadonlySet<string>;
}

type Absorbed = NonNullable<CaseResult["absorbed"]>;

export function exchangeView(
  exchange: Exchange,
  findings: Finding[],
  absorbed: Absorbed,
  { run, mapping, limits, ofRun }: CaseSetting,
): ExchangeView {
  const { step, observes, caller, request, candidateRequest = request, legacy, candidate } = exchange;
  const comparison = new Comparison(exchange, mapping);
  const parts = answerParts(comparison, markingsOf(findings, absorbed), { rules: run.rules, mapping, limits, ofRun });
  const why = ({ noise, rule = -1 }: Absorbed[number]): string => {
    const written = run.rules.compare[rule];
    if (!written) return NOISE[noise as NoiseKind];
    return `Rule ${rule + 1}: ${ruleText(written)}${written.reason ? ` (${written.reason})` : ""}`;
  };
  const moment = observes?.baseline ? "before" : "after";
  return {
    title: observes ? `observe.${observes.what} ${moment} step ${step + 1}` : `Step ${step + 1}`,
    caller: printable(caller),
    request: clip(`${request.method} ${request.path}`, limits.value),
    sides: [
      ...(legacy ? [sideView("legacy", request, legacy, limits)] : []),
      sideView("candidate", candidateRequest, candidate, limits),
    ],
    findings: findings.map((finding) => findingView(finding, run)),
    parts: parts.map(({ title, lines }) => ({ title, blocks: fold(lines, limits) })),
    mapping: mappingApplied(comparison, mapping),
    absorbed: absorbed.map((each) => ({ at: clip(each.at, limits.value), why: printable(why(each)) })),
    remarks: remarksOn(comparison).map((remark) => clip(remark, limits.message)),
  };
}

/** Where several name one place, the worst is written last. */
function markingsOf(findings: Finding[], absorbed: Absorbed): Map<string, Marking> {
  const markings = new Map<string, Marking>();
  for (const { at, noise, rule = 0 } of absorbed)
    markings.set(at, noise ? { mark: "noise", label: `noise: ${noise}` } : { mark: "rule", label: `rule ${rule + 1}` });
  for (const mark of ["note", "waived", "inconclusive", "fail", "veto"] as const) {
    for (const finding of findings)
      if (findingState(finding) === mark && finding.rule !== "more-findings")
        markings.set(finding.at, { mark, label: mark, at: finding.at });
  }
  return markings;
}

function sideView(side: Side, request: SentRequest, answer: Answer, limits: Limits): SideView {
  const fits = request.path.length + (request.body?.length ?? 0) <= limits.message;
  return {
    side,
    request: messageText(`${request.method} ${request.path}`, request, limits),
    answer: messageText(statusText(answer), answer, limits),
    outcome: outcomeOf(answer),
    ms: answer.ms,
    curl: fits ? curlFor(request, side) : undefined,
  };
}

function messageText(first: string, message: Payload & { headers: HeaderValues }, limits: Limits): string {
  const { headers, body, base64 } = message;
  const fields = Object.entries(headers).flatMap(([name, values]) => [values].flat().map((each) => `${name}: ${each}`));
  const head = clip([first, ...fields].join("\n"), limits.message, true);
  if (!body) return head;
  if (base64) return `${head}\n\n(${plural(Buffer.byteLength(body, "base64"), "byte")}, not text)`;
  return `${head}\n\n${clip(body, limits.message, true).replaceAll("\\u000d\n", "\n")}`;
}

function remarksOn({ exchange: { expect, missed, respelled }, flipped }: Comparison): string[] {
  const headers = Object.entries(expect?.headers ?? {}).map(([name, value]) => `${name}: ${value}`);
  const expected = [
    expect?.status && `status ${expect.status}`,
    ...headers,
    expect?.body && `a body with ${expect.body}`,
  ];
  return [
    ...(expect ? [`The case expects ${expected.filter(Boolean).join(", ")}.`] : []),
    ...(respelled ? [`The sweep respelled this request (${respelled.how}).`] : []),
    ...(flipped ? [`Asked again, the legacy answered ${statusText(flipped)}.`] : []),
    ...Object.entries(missed ?? {}).flatMap(([side, names]) =>
      names.length > 0 ? [`The ${side}'s answer had nothing to capture as ${names.join(", ")}.`] : [],
    ),
  ];
}
