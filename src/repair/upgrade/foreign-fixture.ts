import { CutoverError } from "../../model/errors.ts";
import type { Fixture } from "../../model/fixture.ts";
import { listSome } from "../../model/words.ts";
import { isInside } from "../../packet/replace-file.ts";
import type { Experiment } from "./trial/checking.ts";

/** What a fixture has Cutover itself do, with the user's rights. */
function outsideTheSandbox(fixture: Fixture): string | undefined {
  const { graderModules, mappingModule, environment, legacy, control, identities } = fixture;
  const logins = [...identities.values()].flatMap((sides) => [...sides.legacy.login, ...sides.candidate.login]);
  const variables = Object.keys(environment);
  if (graderModules.length > 0) return "run its own graders";
  if (mappingModule) return "run its mapping module";
  if (variables.length > 0) return `read ${listSome(variables)} from your environment`;
  if ([legacy, control].some((target) => target?.source.kind === "url") || logins.some(({ origin }) => origin))
    return "send requests to a host that it names";
  return undefined;
}

/** For a repository that someone else wrote. A fixture that lies outside it is the user's own. */
export function refuseForeignFixture(experiments: Experiment[], repository: string): void {
  for (const { fixture, name } of experiments.flatMap(({ checks }) => checks)) {
    const act = fixture && isInside(repository, fixture.file) && outsideTheSandbox(fixture);
    if (!act) continue;
    throw new CutoverError("usage", `${name} came with someone else's code, and would ${act}, outside the sandbox`, {
      mend: "Read it, and then run upgrade on a checkout of your own, or give --unsandboxed.",
    });
  }
}
