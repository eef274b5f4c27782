import { findFixture } from "../fixture/find.ts";
import { loadFixture, readFixtureDocument } from "../fixture/load.ts";
import type { Fixture } from "../model/fixture.ts";
import type { ContractSources } from "../packet/format.ts";
import { type CaseDigests, digestCases } from "./cases.ts";
import { type FixturePins, loadContracts, pinFixture } from "./pins.ts";
import { standIns } from "./references.ts";

/** A fixture as it stands in the work tree now. */
export interface Checkout {
  fixture: Fixture;
  contracts: ContractSources;
  pins: FixturePins;
  cases: CaseDigests;
}

/** Reads a fixture that will not be replayed, and so needs neither its secrets nor its targets' addresses. */
export const loadOffline = (file: string, env: NodeJS.ProcessEnv): Fixture =>
  loadFixture(file, { ...env, ...standIns(readFixtureDocument(file).value, env) });

export async function readCheckout(given: string | undefined, cwd: string, env: NodeJS.ProcessEnv): Promise<Checkout> {
  const fixture = loadOffline(findFixture(given, cwd), env);
  const contracts = await loadContracts(fixture);
  return { fixture, contracts, pins: pinFixture(fixture, contracts), cases: digestCases(fixture) };
}
