import { mkdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { CutoverError } from "../../model/errors.ts";
import { openModel } from "../model/model.ts";
import { preparePullRequest } from "../pull-request/index.ts";
import { openSandbox } from "../sandbox/sandbox.ts";
import { createScratch } from "../workspace/scratch.ts";
import { Workspace } from "../workspace/workspace.ts";
import { assemble } from "./assemble.ts";
import { type Conclusion, noConclusion, runExperiment } from "./experiment.ts";
import { refuseForeignFixture } from "./foreign-fixture.ts";
import { failedIfChanged, refuseNewSettings, upgradesMade } from "./made.ts";
import { readProjectAgain } from "./manifests.ts";
import { checkOptions, DEFAULT_REPEATS, type UpgradeOptions } from "./options.ts";
import { findOutdated, type Outdated } from "./outdated.ts";
import { planExperiments } from "./plan-checks.ts";
import { openReview, publish } from "./publish.ts";
import { rowsOf } from "./report/rows.ts";
import { clone, isGitUrl, rewind } from "./repository.ts";
import type { UpgradeResult } from "./result.ts";
import { Selector } from "./selection.ts";
import { survey } from "./survey.ts";
import { Toolbox } from "./tools/toolbox.ts";

async function upgradeIn(
  folder: string,
  scratch: string,
  options: UpgradeOptions,
  copies: Workspace[],
  isCloned = false,
): Promise<UpgradeResult> {
  const { env = process.env, cwd = process.cwd(), onProgress: progress = () => {}, forge = {}, signal } = options;
  const sandbox = openSandbox({
    env,
    unsandboxed: options.unsandboxed,
    untrusted: options.list ? undefined : "packages that were just downloaded",
  });
  const copy = (): Workspace => copies[copies.push(new Workspace(folder, sandbox, "omit")) - 1] as Workspace;
  const model = openModel(options);
  const review = options.request === undefined ? undefined : await openReview(folder, options.request, forge, env);
  const against = options.against ?? (review && `${review.connection.remote}/${review.request.base}`);
  const now = against === undefined ? survey(folder) : undefined;
  const source = copy();
  const made = against === undefined ? undefined : copy();
  const changed = against === undefined ? [] : await rewind(source, against, env);
  refuseNewSettings(changed);
  const { projects, skipped } = now ?? survey(source.root);
  const selector = new Selector(options, projects);
  const experiments = await planExperiments(source.origin, projects, sandbox, options);
  const isForeign = isCloned && !options.unsandboxed;
  const manifests = new Set(projects.flatMap(({ manifests, locks }) => [...manifests, ...locks]));
  const bringsCode = review && !options.unsandboxed && changed.some((file) => !manifests.has(file));
  if ((isForeign || bringsCode) && !options.list) refuseForeignFixture(experiments, source.origin);
  const destination = options.pr ? await preparePullRequest(folder, forge, env) : undefined;
  const readable = options.allowRead?.map((path) => resolve(cwd, path));
  const cache = join(scratch, "cache");
  mkdirSync(cache);
  const timeoutMs = experiments[0]?.checks[0]?.options.timeoutMs;
  const toolbox = new Toolbox(source.root, source.origin, projects, env, {
    cache,
    isForeign,
    allowScripts: options.allowScripts === true,
    readable,
    timeoutMs,
    signal,
  });

  const lists: Outdated[] = [];
  for (const project of projects) {
    if (!made) progress(`Asking ${project.tool} what is newer than in ${project.manifests[0]}`);
    lists.push(
      made
        ? upgradesMade(project, readProjectAgain(made.root, project))
        : await findOutdated(toolbox.shell(copy(), project), selector),
    );
  }
  const forgeEnv = options.releaseNotes === false ? undefined : env;
  const study = { source, made, toolbox, progress, model, forgeEnv, repeats: options.repeat ?? DEFAULT_REPEATS };
  const conclusions: Conclusion[] = [];
  for (const experiment of experiments) {
    const upgrades = lists
      .flatMap((list) => list.upgrades)
      .filter(({ project }) => experiment.projects.includes(project));
    const isChanged = experiment.projects.some(({ manifests, locks }) =>
      [...manifests, ...locks].some((file) => changed.includes(file)),
    );
    if (options.list) conclusions.push({ ...noConclusion(), reports: rowsOf(upgrades, "untested") });
    else if (upgrades.length > 0 || isChanged) conclusions.push(await runExperiment(study, experiment, upgrades));
  }
  if (made && conclusions.length === 0)
    throw new CutoverError("input", `no manifest or lock file of a project differs from ${against}`);

  const found = {
    skipped: [...failedIfChanged(skipped, changed), ...lists.flatMap((list) => list.skipped)],
    upToDate: lists.flatMap(({ upToDate }) => upToDate),
  };
  const { result, changes } = assemble(folder, found, conclusions, toolbox.scrub);
  if (sandbox.absence && result.trials > 0)
    result.notes.push(
      `The checks ran with no sandbox, within reach of the network and of your files: ${sandbox.absence}.`,
    );
  return publish(result, changes, destination, review);
}

/** Finds which upgrades of a repository's dependencies break it. The repository itself is only read. */
export async function upgrade(options: UpgradeOptions): Promise<UpgradeResult> {
  const { repo, cwd = process.cwd(), env = process.env } = options;
  checkOptions(options);
  const scratch = createScratch();
  const copies: Workspace[] = [];
  try {
    if (!isGitUrl(repo, cwd)) return await upgradeIn(resolve(cwd, repo), scratch.folder, options, copies);
    const folder = await clone(repo, scratch.folder, env, Boolean(options.pr || options.against || options.request));
    return await upgradeIn(
      folder,
      scratch.folder,
      { ...options, fixture: options.fixture && resolve(folder, options.fixture) },
      copies,
      true,
    );
  } finally {
    for (const copy of copies) copy.dispose();
    scratch.remove();
  }
}
