import { mkdirSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { CutoverError } from "../../model/errors.ts";
import { openModel } from "../model/model.ts";
import { preparePullRequest } from "../pull-request/index.ts";
import { openSandbox } from "../sandbox/sandbox.ts";
import { listFiles } from "../source/files.ts";
import { createScratch } from "../workspace/scratch.ts";
import { Workspace } from "../workspace/workspace.ts";
import { assemble } from "./assemble.ts";
import { ECOSYSTEMS } from "./ecosystems.ts";
import { type Conclusion, runExperiment } from "./experiment.ts";
import { upgradesMade } from "./made.ts";
import { readProjectAgain } from "./manifests.ts";
import type { UpgradeOptions } from "./options.ts";
import { findOutdated, type Outdated } from "./outdated.ts";
import { planExperiments } from "./plan-checks.ts";
import { openReview, postReview, proposeSafeSet } from "./publish.ts";
import { rowsOf } from "./report/rows.ts";
import { clone, isGitUrl, rewind } from "./repository.ts";
import type { UpgradeResult } from "./result.ts";
import { Selector } from "./selection.ts";
import { survey } from "./survey.ts";
import { Toolbox } from "./tools/toolbox.ts";

const DEFAULT_REPEATS = 3;

function checkOptions({
  against,
  request,
  pr,
  list,
  include,
  exclude,
  max,
  pre,
  compatible,
  repeat = DEFAULT_REPEATS,
}: UpgradeOptions): void {
  const refuse = (message: string): never => {
    throw new CutoverError("usage", message);
  };
  if (!Number.isInteger(repeat) || repeat < 1 || repeat > 100) refuse("--repeat takes a whole number from 1 to 100");
  if (request !== undefined && !(Number.isInteger(request) && request > 0))
    refuse("--request takes the number of a pull request or merge request");
  if ((against ?? request) !== undefined && [pr, include, exclude, max, pre, compatible].some(Boolean))
    refuse(
      "--against and --request judge the upgrades that were made, so they take no --pr and no option that chooses upgrades",
    );
  if (list && (pr || request)) refuse("--list checks nothing, so there would be nothing to send to the forge");
}

/** An install gets the user's credentials, and settings that someone else wrote could send them anywhere. */
function refuseNewSettings(changed: string[]): void {
  const names = Object.values(ECOSYSTEMS).flatMap(({ settings }) => settings.project.map((name) => basename(name)));
  const file = changed.find(
    (each) =>
      names.includes(basename(each)) &&
      (!/^(config|settings)/.test(basename(each)) || /(^|\/)\.(cargo|mvn)\//.test(each)),
  );
  if (file)
    throw new CutoverError("input", `${file} was changed too, and it decides where registry credentials are sent`, {
      mend: "Review and merge that change first.",
    });
}

async function upgradeIn(
  folder: string,
  scratch: string,
  options: UpgradeOptions,
  copies: Workspace[],
): Promise<UpgradeResult> {
  const { env = process.env, cwd = process.cwd(), onProgress: progress = () => {}, forge = {}, signal } = options;
  const sandbox = openSandbox({
    env,
    unsandboxed: options.unsandboxed,
    untrusted: options.list ? undefined : "packages that were just downloaded",
  });
  const copy = (): Workspace => copies[copies.push(new Workspace(folder, sandbox, "omit")) - 1] as Workspace;
  const model = openModel(options);
  const names = listFiles(folder);
  const review = options.request === undefined ? undefined : await openReview(folder, options.request, forge, env);
  const against = options.against ?? (review && `${review.connection.remote}/${review.request.base}`);
  const now = against === undefined ? survey(folder, names) : undefined;
  const source = copy();
  const made = against === undefined ? undefined : copy();
  const changed = against === undefined ? [] : await rewind(source, against, env);
  refuseNewSettings(changed);
  const { projects, skipped } = now ?? survey(source.root);
  const selector = new Selector(options, projects);
  const experiments = await planExperiments(source.origin, projects, sandbox, options);
  const destination = options.pr ? await preparePullRequest(folder, forge, env) : undefined;
  const readable = options.allowRead?.map((path) => resolve(cwd, path));
  const cache = join(scratch, "cache");
  mkdirSync(cache);
  const timeoutMs = experiments[0]?.checks[0]?.options.timeoutMs;
  const toolbox = new Toolbox(source.root, source.origin, projects, env, {
    cache,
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
    if (options.list)
      conclusions.push({
        reports: rowsOf(upgrades, "untested"),
        skipped: [],
        checks: [],
        trials: 0,
        notes: [],
        changes: [],
      });
    else if (upgrades.length > 0 || isChanged) conclusions.push(await runExperiment(study, experiment, upgrades));
  }
  if (made && conclusions.length === 0)
    throw new CutoverError("input", `no manifest or lock file of a project differs from ${against}`);

  const found = {
    skipped: [...skipped, ...lists.flatMap((list) => list.skipped)],
    upToDate: lists.flatMap(({ upToDate }) => upToDate),
  };
  const { result, changes } = assemble(folder, found, conclusions, toolbox.scrub);
  if (sandbox.absence && result.trials > 0)
    result.notes.push(
      `The checks ran with no sandbox, within reach of the network and of your files: ${sandbox.absence}.`,
    );
  if (destination && changes.length === 0) result.notes.push("There is no safe set, so no request was opened.");
  else if (destination) result.pullRequest = await proposeSafeSet(destination, result, changes);
  if (review) result.request = await postReview(review, result);
  return result;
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
    );
  } finally {
    for (const copy of copies) copy.dispose();
    scratch.remove();
  }
}
