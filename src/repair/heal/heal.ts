import { Mapping } from "../../compare/mapping/mapping.ts";
import { findFixture } from "../../fixture/find.ts";
import { loadFixture } from "../../fixture/load.ts";
import type { Grader } from "../../grading/grader.ts";
import { CutoverError } from "../../model/errors.ts";
import { loadContracts } from "../../pins/pins.ts";
import { openPullRequest, preparePullRequest } from "../pull-request/index.ts";
import { createScratch } from "../workspace/scratch.ts";
import { contextsOf } from "./contexts.ts";
import { Drafter } from "./drafts.ts";
import { holdToLock, writeHealed } from "./files.ts";
import { findingsOf } from "./outcomes.ts";
import { type Proposal, Proposer } from "./propose.ts";
import { hollowPass, isHollowPass, refusalBefore } from "./refusals.ts";
import { replayer } from "./replayer.ts";
import { proposalOf } from "./request.ts";
import { leftBehind, resultOf } from "./result.ts";
import { settle } from "./settle.ts";
import { type Subject, subjectsOf } from "./subjects.ts";
import type { HealOptions, HealResult, Refusal } from "./types.ts";

/** The contracts propose each repair, and only a replay accepts it. */
export async function healWith(graders: readonly Grader[], options: HealOptions): Promise<HealResult> {
  const { cwd = process.cwd(), env = process.env } = options;
  const fixture = loadFixture(findFixture(options.fixture, cwd), env);
  const sources = await loadContracts(fixture);
  holdToLock(fixture, sources);
  const contexts = await contextsOf(fixture, sources, options);
  const destination = options.pr && (await preparePullRequest(fixture.folder, options.pr, env));
  const scratch = createScratch();
  try {
    const replay = replayer(graders, fixture, scratch.folder, options);
    const first = await replay();
    const subjects = subjectsOf(fixture, first.outcomes);
    if (subjects.length === 0)
      throw new CutoverError("input", "this fixture has no cases", { position: { file: fixture.file } });
    const proposer = new Proposer(contexts, new Mapping(fixture.rules.mapping), subjects);
    const [proposals, untried] = [[] as Proposal[], new Map<Subject, Refusal>()];
    for (const subject of subjects) {
      const fails = findingsOf(subject.before).length > 0;
      if (!fails && !isHollowPass(subject)) continue;
      const proposal = proposer.propose(subject);
      const refusal = fails ? refusalBefore(proposal, fixture) : hollowPass(proposal);
      if (!refusal) proposals.push(proposal);
      else if (fails || proposal.edits.length > 0) untried.set(subject, refusal);
    }

    const drafter = new Drafter(subjects, proposer);
    const settled = await settle(proposals, { fixture, subjects, drafter, replay });
    const result = resultOf(fixture, subjects, first, untried, settled);
    if (result.healed.length > 0) result.notes.push(...leftBehind(subjects, settled.draft, proposer));
    result.files = [...settled.draft.texts].map(([source, text]) => writeHealed(fixture, source, text));
    if (destination && result.verdict === "pass")
      result.pullRequest = await openPullRequest(destination, proposalOf(fixture, result, settled.draft, drafter));
    return result;
  } finally {
    scratch.remove();
  }
}
