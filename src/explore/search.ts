import type { Endpoint } from "../contract/generate/endpoints.ts";
import { isWrite } from "../model/case.ts";
import { basesOf, withReadBack } from "./bases.ts";
import { type Draft, ENDS_SESSION, harmOf } from "./draft.ts";
import { OperationSearch, type Tools } from "./operation-search.ts";
import type { Played } from "./runner.ts";

const SAMPLES = 25;
const MOST_FRESH_STARTS = 10;
/** In characters. An answer that grows by less has only changed an amount or a word. */
const SMALLEST_RECORD = 16;
const CUT_SHORT = "The limit of count or time ended the search of these early";

/** Everything that is sent to find differences, in order. */
export async function search(tools: Tools, endpoints: Endpoint[], frozen: Draft[], seed: number): Promise<void> {
  const { runner, scout, budget } = tools;
  budget.divideAmong(2);
  await scout.run(endpoints, frozen);
  const steadyReads = await readAfterWrites(tools);

  const operations = [...new Map(endpoints.toReversed().map((each) => [each.name, each])).values()].reverse();
  const plans = operations
    .sort((left, right) => harmOf(left) - harmOf(right))
    .flatMap((endpoint) => {
      const bases = basesOf(scout.served.get(endpoint.name) ?? []).map((played) => withReadBack(played, endpoints));
      const guess = frozen.find((draft) => draft.endpoint.name === endpoint.name) ?? scout.example(endpoint);
      return (bases.length > 0 ? bases : [guess]).map((base) => ({
        base,
        isServed: bases.length > 0,
        endsSession: ENDS_SESSION.test(endpoint.template),
        searcher: new OperationSearch(tools, base),
      }));
    });
  const [lasting, ending] = [plans.filter((plan) => !plan.endsSession), plans.filter((plan) => plan.endsSession)];
  let partsLeft = plans.length + 1;
  const explore = async ({ base, isServed, endsSession, searcher }: (typeof plans)[number]): Promise<void> => {
    const { name } = base.endpoint;
    budget.divideAmong(partsLeft--);
    await searcher.enumerate(isServed);
    if (isServed) await searcher.sample(seed, SAMPLES);
    if (!budget.isLeft) runner.gaps.note(CUT_SHORT, name);
    else if (!isServed && !endsSession && !(isWrite(base.endpoint) && runner.writeBar))
      runner.gaps.note("No request was found that the legacy serves, so only refusals were compared for these", name);
  };

  for (const plan of lasting) await explore(plan);
  budget.divideAmong(partsLeft--);
  await runner.playAll(steadyReads, budget.take);
  const unserved = lasting.filter(({ base }) => isWrite(base.endpoint)).map(({ searcher }) => searcher.unserved);
  await retryOnFreshState(tools, [
    ...unserved.flatMap(({ valid }) => valid),
    ...unserved.flatMap(({ doubtful }) => doubtful),
  ]);
  for (let round = 1, sent = 1; budget.isGiven && budget.isLeft && sent > 0; round++) {
    sent = 0;
    for (const { searcher, isServed } of lasting) if (isServed) sent += await searcher.sample(seed + round, SAMPLES);
  }
  for (const plan of ending) await explore(plan);
  await runner.rehearse();
  await runner.resampleProcesses();
}

/**
 * A write may go wrong where only another read shows it, so the reads go again after the first writes. Returns those
 * that are worth a third turn after all the writes: not the lists, which by then hold every generated record.
 */
async function readAfterWrites({ runner, scout, budget, setup }: Tools): Promise<Draft[]> {
  const served = [...scout.served.values()];
  if (setup.fixture.stateless || !served.flat().some(({ draft }) => isWrite(draft.endpoint))) return [];
  const reads = served.flatMap((all) =>
    all.filter(({ draft }) => !isWrite(draft.endpoint)).slice(0, scout.callers.length),
  );
  const again = await runner.playAll(
    reads.map(({ draft }) => draft),
    budget.take,
  );
  // This also shows whether a restart clears the state, before the bulk of the writes is sent.
  await runner.refresh();
  const lengthOf = (played?: Played): number => played?.exchange?.legacy?.body?.length ?? 0;
  const grown = again.filter((each, index) => lengthOf(each) > lengthOf(reads[index]) + SMALLEST_RECORD);
  return again
    .map(({ draft }) => draft)
    .filter(({ endpoint }) => !grown.some(({ draft }) => draft.endpoint.name === endpoint.name));
}

/** Earlier writes may have used up a stock, a balance or a quota, and a refusal for that reason hides the rule. */
async function retryOnFreshState({ runner, scout, budget, setup }: Tools, unserved: Draft[]): Promise<void> {
  let waiting = setup.fixture.stateless ? [] : unserved;
  for (let round = 0; waiting.length > 0; round++) {
    if (round === MOST_FRESH_STARTS || !budget.isLeft || !(await runner.refresh())) {
      for (const { endpoint } of waiting)
        runner.gaps.note("Earlier writes may be why the legacy refused some valid requests to these", endpoint.name);
      return;
    }
    const played = await runner.playAll(waiting, budget.take);
    const left = played.filter((each) => !scout.isServed(each)).map(({ draft }) => draft);
    if (left.length === played.length) return;
    waiting = left;
  }
}
