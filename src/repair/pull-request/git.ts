import { execFile } from "node:child_process";
import { CutoverError } from "../../model/errors.ts";

const TIMEOUT_MS = 300_000;

export interface GitSetting {
  folder: string;
  env: NodeJS.ProcessEnv;
  /** It travels in the environment, where no list of processes shows it. */
  config?: [key: string, value: string][];
  /** Applied to whatever git says before it is shown. */
  scrub?: (text: string) => string;
}

/** Git, with no hook, prompt, trace or housekeeping. */
export class Git {
  readonly setting: GitSetting;

  constructor(setting: GitSetting) {
    this.setting = setting;
  }

  /** The user's environment, less what a git hook sets for its own repository and what makes git log its headers. */
  static in(folder: string, env: NodeJS.ProcessEnv): Git {
    const foreign = /^GIT_(DIR|WORK_TREE|INDEX_FILE|OBJECT_DIRECTORY|COMMON_DIR|PREFIX|TRACE.*|CURL_VERBOSE)$/;
    const kept = Object.fromEntries(Object.entries(env).filter(([name]) => !foreign.test(name)));
    return new Git({
      folder,
      env: { ...kept, GIT_TERMINAL_PROMPT: "0", GIT_OPTIONAL_LOCKS: "0", GIT_LITERAL_PATHSPECS: "1" },
      config: [
        ["core.hooksPath", "/dev/null"],
        ["core.fsmonitor", "false"],
        ["core.splitIndex", "false"],
        ["gc.auto", "0"],
        ["maintenance.auto", "false"],
        ["fetch.writeCommitGraph", "false"],
      ],
    });
  }

  with({ env, config = [], ...rest }: Partial<GitSetting>): Git {
    const { setting } = this;
    const merged = { env: { ...setting.env, ...env }, config: [...(setting.config ?? []), ...config] };
    return new Git({ ...setting, ...rest, ...merged });
  }

  /** Git's answer, or undefined if it says no. */
  ask = (...words: string[]): Promise<string | undefined> => this.run(words).catch(() => undefined);

  run(words: string[], input: Uint8Array | string = ""): Promise<string> {
    const { folder: cwd, config = [], scrub = (text) => text } = this.setting;
    const env = { ...this.setting.env };
    const first = Number(env.GIT_CONFIG_COUNT) || 0;
    for (const [index, [key, value]] of config.entries())
      Object.assign(env, { [`GIT_CONFIG_KEY_${first + index}`]: key, [`GIT_CONFIG_VALUE_${first + index}`]: value });
    env.GIT_CONFIG_COUNT = String(first + config.length);
    return new Promise((resolve, reject) => {
      const options = { cwd, env, timeout: TIMEOUT_MS, maxBuffer: 2 ** 28 };
      const child = execFile("git", words, options, (error, stdout, stderr) => {
        if (!error) return resolve(stdout.replace(/\n$/, ""));
        const why =
          error.code === "ENOENT" ? "git is not installed" : error.killed ? "it took too long" : stderr.trim();
        reject(new CutoverError("target", `git ${words[0]} failed: ${scrub(why).replace(/(?<=:\/\/)[^/\s]*@/g, "")}`));
      });
      // Git may end before it has read its input, and its own message says why.
      child.stdin?.on("error", () => {}).end(input);
    });
  }
}
