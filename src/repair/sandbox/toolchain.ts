import { existsSync, readdirSync, readFileSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { basename, delimiter, dirname, isAbsolute, join } from "node:path";
import { isInside } from "../../packet/replace-file.ts";
import { isFile } from "../../pins/code.ts";

const SYSTEM = ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/opt", "/nix/store", "/snap"];
/** The rest of /etc may hold keys and passwords. */
const SYSTEM_SETTINGS =
  /^(alternatives|ca-certificates|crypto-policies|fonts|group|hosts|java.*|jvm.*|ld\.so\..*|localtime|maven|mime\.types|nsswitch\.conf|os-release|passwd|protocols|python.*|resolv\.conf|services|timezone)$/;
const CERTIFICATES = ["ssl/certs", "ssl/cert.pem", "ssl/openssl.cnf", "pki/ca-trust", "pki/tls/certs"];

const PROGRAMS = ["node", "npm", "pnpm", "yarn", "python3", "python", "go", "cargo", "java", "mvn", "gradle"];

/** Each variable that moves a toolchain, its usual place under the home folder, and the parts that hold no login. */
const HOMES: [variable: string, usual: string, parts?: string[]][] = [
  ["PYENV_ROOT", ".pyenv"],
  ["NVM_DIR", ".nvm"],
  ["FNM_DIR", ".local/share/fnm"],
  ["VOLTA_HOME", ".volta"],
  ["ASDF_DATA_DIR", ".asdf"],
  ["MISE_DATA_DIR", ".local/share/mise"],
  ["SDKMAN_DIR", ".sdkman", ["candidates"]],
  ["PNPM_HOME", ".local/share/pnpm"],
  ["COREPACK_HOME", ".cache/node/corepack"],
  ["UV_PYTHON_INSTALL_DIR", ".local/share/uv/python"],
  ["PYTHONUSERBASE", ".local", ["lib", "pipx", "share/pipx", "share/uv/tools"]],
  ["RUSTUP_HOME", ".rustup"],
  ["CARGO_HOME", ".cargo", ["bin"]],
];
/** Downloaded packages. Their tools take locks there, even to read. */
const CACHES: typeof HOMES = [
  ["CARGO_HOME", ".cargo", ["registry", "git"]],
  ["GOPATH", "go", ["pkg/mod"]],
  ["GOMODCACHE", "go/pkg/mod"],
  ["MAVEN_USER_HOME", ".m2", ["repository", "wrapper"]],
  ["GRADLE_USER_HOME", ".gradle", ["caches", "wrapper", "jdks"]],
  ["YARN_GLOBAL_FOLDER", ".yarn/berry", ["cache"]],
];
const PREFIXES = ["JAVA_HOME", "GOROOT", "MAVEN_HOME", "GRADLE_HOME", "VIRTUAL_ENV", "CONDA_PREFIX"];

export const TOOLCHAIN_VARIABLES = [...[...HOMES, ...CACHES].map(([variable]) => variable), ...PREFIXES];

export const homeOf = (env: NodeJS.ProcessEnv): string => env.HOME || homedir();
export const searchPath = (env: NodeJS.ProcessEnv): string[] => (env.PATH ?? "").split(delimiter).filter(isAbsolute);
export const findProgram = (name: string, env: NodeJS.ProcessEnv): string | undefined =>
  searchPath(env)
    .map((folder) => join(folder, name))
    .find(isFile);

const located = (table: typeof HOMES, env: NodeJS.ProcessEnv): string[] =>
  table.flatMap(([variable, usual, parts = [""]]) =>
    parts.map((part) => join(env[variable] || join(homeOf(env), usual), part)),
  );

/** The installation that a program belongs to. `~/.local` and `~/.cargo` have a `bin` too, and hold much else. */
export function installationOf(program: string, home: string): string[] {
  const file = realpathSync(program);
  const prefix = dirname(dirname(file));
  const isShared = isInside(prefix, home) || /^\.(local|cargo)$/.test(basename(prefix));
  const isWhole = basename(dirname(file)) === "bin" && ["lib", "pkg", "dist"].some((n) => existsSync(join(prefix, n)));
  return isWhole && !isShared ? [prefix] : [file];
}

/** Cargo needs its settings to find what it downloaded from a mirror, but they can hold a token. */
const cargoSettings = (env: NodeJS.ProcessEnv): string[] =>
  located([["CARGO_HOME", ".cargo", ["config.toml", "config"]]], env).filter(
    (file) => isFile(file) && !/token|password|:\/\/[^/\s]*@/i.test(readFileSync(file, "utf8")),
  );

/** What a command may read to run the user's compilers and runtimes. Never the home folder as a whole. */
export function toolchainOf(env: NodeJS.ProcessEnv, interpreters: string[]): { programs: string[]; caches: string[] } {
  const home = homeOf(env);
  // These links are the repository's, and could lead to any file.
  const pythons = interpreters.filter(
    (link) => isFile(link) && /\/bin\/(python|pypy)[\d.t]*$/.test(realpathSync(link)),
  );
  const found = [process.execPath, ...pythons, ...PROGRAMS.map((name) => findProgram(name, env) ?? "")];
  const programs = [
    ...SYSTEM,
    ...[...readdirSync("/etc").filter((name) => SYSTEM_SETTINGS.test(name)), ...CERTIFICATES].map((n) => `/etc/${n}`),
    ...searchPath(env),
    ...found.filter(isFile).flatMap((program) => installationOf(program, home)),
    ...located(HOMES, env),
    ...PREFIXES.map((variable) => env[variable] ?? ""),
    ...cargoSettings(env),
    join(home, ".tool-versions"),
  ];
  const usable = (path: string): boolean => isAbsolute(path) && existsSync(path);
  return { programs: programs.filter(usable), caches: located(CACHES, env).filter(usable) };
}
