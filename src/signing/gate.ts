import { resolve } from "node:path";
import { loadGraders } from "../fixture/user-code.ts";
import type { Assessment } from "../grading/assessment.ts";
import type { Grader } from "../grading/grader.ts";
import { regradeWith } from "../packet/regrade.ts";
import { type Checkout, readCheckout } from "../pins/checkout.ts";
import { allPassed, type Checks, runChecks, skipped } from "./checks/check.ts";
import { candidateIsThatJudged, fixtureIsThatJudged } from "./checks/checkout-checks.ts";
import { coversScope, enoughSigners, expiredExceptions, isCurrent, isGo, isWholeRun } from "./checks/gate-checks.ts";
import { Evidence } from "./evidence.ts";
import { examineReplay } from "./examine-replay.ts";
import type { Seal } from "./seal.ts";
import { leniencies } from "./signoff.ts";
import { openSeal, type VerifyOptions, type VerifyResult, verifySeal } from "./verify.ts";

export interface GateOptions extends VerifyOptions {
  /** A `fixture.yaml` or its folder, in the checkout that is to go out. */
  fixture?: string;
  /** What is about to move: `tag:retail`, `identity:alice`, `operation:GET /orders`. By default, everything. */
  scope?: string[];
  env?: NodeJS.ProcessEnv;
}

export interface GateResult extends Omit<VerifyResult, "migration"> {
  /** The fixture's file. */
  fixture: string;
  /** The owner or the graders reject it, which is worse than a gate that is only shut. */
  rejected: boolean;
}

interface Gate {
  seal: Seal;
  evidence: Evidence;
  checkout: Checkout;
  scope: string[];
  now: number;
}

/** Each goes by the checkout's policy and today's date, never by the packet's. */
const CHECKS: Checks<Gate> = {
  decision: ({ seal }) => isGo(seal.signoff()),
  signers: ({ seal, checkout, now }) => enoughSigners(seal.signers(now, now), checkout.fixture.rules.policy),
  expiry: ({ seal, checkout, now }) => isCurrent(seal.signoff(), checkout.fixture.rules.policy, now),
  exceptions: ({ evidence, now }) => expiredExceptions(evidence.run().rules, evidence.today().assessment, now),
  "whole-run": ({ evidence }) => isWholeRun(evidence.run()),
  scope: ({ seal, evidence, scope }) => coversScope(seal.signoff(), evidence.today().assessment, scope),
  fixture: ({ evidence, checkout }) => fixtureIsThatJudged(evidence, checkout),
  candidate: ({ evidence, checkout }) => candidateIsThatJudged(evidence, checkout),
  "todays-graders": ({ seal, evidence }) => leniencies(seal.signoff(), evidence.today().assessment),
};

/** These run the checkout's code, so they wait until it is known to be the code that was signed for. */
const LAST_CHECKS: Checks<Gate> = {
  "custom-graders": async (gate) => leniencies(gate.seal.signoff(), await withCustomGraders(gate)),
};

async function withCustomGraders({ evidence, checkout }: Gate): Promise<Assessment> {
  const custom = (await Promise.all(checkout.fixture.graderModules.map(loadGraders))).flat();
  return regradeWith([...evidence.builtIn, ...custom], evidence.packet, () => undefined);
}

export async function gateWith(builtIn: readonly Grader[], options: GateOptions): Promise<GateResult> {
  const { cwd = process.cwd(), env = process.env, scope = [] } = options;
  const now = options.now?.getTime() ?? Date.now();
  // Whatever the packet says that it is, only a replay's can pass these checks.
  const evidence = new Evidence(resolve(cwd, options.packet), builtIn);
  const seal = openSeal(examineReplay(evidence), options);
  const checkout = await readCheckout(options.fixture, cwd, env);
  const gate = { seal, evidence, checkout, scope, now };

  const verified = await verifySeal(seal, now);
  const checks = [...verified.checks];
  for (const stage of [CHECKS, checkout.fixture.graderModules.length > 0 ? LAST_CHECKS : {}])
    checks.push(
      ...(allPassed(checks) ? await runChecks(stage, gate, { chained: false }) : skipped(Object.keys(stage))),
    );

  const rejected = [verified.signed?.decision, verified.today?.decision].includes("reject");
  const notes = verified.today ? verified.notes : [];
  return { ...verified, ok: allPassed(checks), checks, notes, fixture: checkout.fixture.file, rejected };
}
