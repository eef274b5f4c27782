import { identifyCandidate } from "../../candidate/revision.ts";
import type { ContractSource } from "../../model/contract.ts";
import { sha256 } from "../../model/hash.ts";
import { listSome } from "../../model/words.ts";
import { FILES } from "../../packet/format.ts";
import { readCaseDigests, readContracts, readPacketFile } from "../../packet/read.ts";
import { compareCases } from "../../pins/cases.ts";
import type { Checkout } from "../../pins/checkout.ts";
import { movedSince, readLock } from "../../pins/lock.ts";
import { changedNames, movedCases, movedRules } from "../../pins/moved.ts";
import { canonicalJson, contractText } from "../../pins/pins.ts";
import type { Evidence } from "../evidence.ts";
import { isRedactionOf } from "../redacted.ts";

/** Pins are a packet's own word. What it was really graded by has to be the checkout's too. */
function gradedByOthers(evidence: Evidence, { fixture, contracts }: Checkout): string[] {
  const { rules, targets, settings } = evidence.run();
  const held = readContracts(evidence.packet);
  const text = (source: ContractSource | undefined): string => (source ? contractText(source) : "");
  const sides = (["legacy", "candidate"] as const).filter(
    (side) => !isRedactionOf(text(held[side]), text(contracts[side])) || targets[side] !== fixture[side]?.source.kind,
  );
  const sameRules =
    isRedactionOf(canonicalJson(rules), canonicalJson(fixture.rules)) &&
    canonicalJson(settings.sweep) === canonicalJson(fixture.sweep);
  return [
    ...(sameRules ? [] : ["the packet was graded by other rules than the fixture's"]),
    ...sides.map((side) => `the packet's ${side}, or its contract, is not the fixture's`),
  ];
}

export function fixtureIsThatJudged(evidence: Evidence, checkout: Checkout): string[] {
  const { pins, facts } = evidence.run();
  const cases = compareCases(readCaseDigests(evidence.packet), checkout.cases);
  const moved = [
    // What a partial run left out was not added since. Another check refuses it.
    ...movedCases(facts.selection ? { ...cases, added: [] } : cases),
    ...movedRules(pins, checkout.pins),
    ...changedNames(pins.setup, checkout.pins.setup).map(([name, how]) => `"${name}" in the fixture ${how}`),
  ];
  if (moved.length > 0) return moved.map((line) => `since the replay, ${line}`);
  const lock = readLock(checkout.fixture);
  const thawed = lock ? movedSince(lock, checkout.pins, checkout.cases) : [];
  return [...thawed.map((line) => `since the freeze, ${line}`), ...gradedByOthers(evidence, checkout)];
}

export async function candidateIsThatJudged(evidence: Evidence, { fixture }: Checkout): Promise<string[]> {
  const judged = evidence.run().candidate;
  if (!judged.revision) return [`the revision that was judged is unknown: ${judged.unknown}`];
  const here = await identifyCandidate(fixture);
  if (!here.revision) return [`the candidate's revision here is unknown: ${here.unknown}`];
  if ([here.revision, `sha256:${sha256(here.revision)}`].includes(judged.revision)) return [];
  const headline = `the packet judged ${judged.revision}, and the candidate here is ${here.revision}`;
  if (!here.files || !evidence.contents.has(FILES.candidateFiles)) return [headline];
  const changes = changedNames(readPacketFile(evidence.packet, FILES.candidateFiles), here.files);
  const named = changes.map(([file, how]) => `${file} (${how})`);
  return [
    headline,
    named.length > 0
      ? `these files differ: ${listSome(named, 10)}; if one is no part of the candidate, have git ignore it or narrow "source", and replay`
      : "its command, its env, or a file that may hold secrets (the fixture, the cases, .env) differs",
  ];
}
