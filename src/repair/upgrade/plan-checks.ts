import { join } from "node:path";
import type { Sandbox } from "../sandbox/sandbox.ts";
import { type PlannedCheck, planChecks } from "../verdict/checks.ts";
import { usualTestCommands } from "../verdict/test-command.ts";
import type { UpgradeOptions } from "./options.ts";
import type { Project } from "./project.ts";
import type { Experiment } from "./trial/checking.ts";

/** Each project is judged by its own tests. Checks that the user names may need any of them, so all go together then. */
export async function planExperiments(
  root: string,
  projects: Project[],
  sandbox: Sandbox,
  options: UpgradeOptions,
): Promise<Experiment[]> {
  const named = await planChecks(root, sandbox, { ...options, test: options.test ?? [] });
  const usual = async ({ ecosystem, folder }: Project): Promise<PlannedCheck[]> => {
    const test = (options.test ? [] : usualTestCommands(join(root, folder), sandbox.env))
      .filter((each) => each.ecosystem === (ecosystem === "npm" ? "node" : ecosystem))
      // The Maven that installed has to check too: another would want other plugins.
      .map(({ command }) => command.replace(/^sh mvnw/, "mvn"))
      // Plain `cargo test` compiles neither the other members nor the optional dependencies.
      .map((command) => command.replace(/^cargo test$/, "$& --workspace --all-features"));
    const { timeout, allowRead, cwd, signal } = options;
    const checks = await planChecks(root, sandbox, { test, timeout, allowRead, cwd, signal });
    return checks.map((check) => ({ ...check, options: { ...check.options, cwd: folder } }));
  };
  const separate = await Promise.all(
    projects.map(async (project) => ({ projects: [project], checks: await usual(project) })),
  );
  return named.length === 0
    ? separate
    : [{ projects, checks: [...separate.flatMap(({ checks }) => checks), ...named] }];
}
