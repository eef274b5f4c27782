import { mkdirSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Place, seenRoot } from "./mounts.ts";
import { homeOf, searchPath, TOOLCHAIN_VARIABLES } from "./toolchain.ts";

const KEPT = ["LANG", "LC_ALL", "TZ", "PYENV_VERSION", "RUSTUP_TOOLCHAIN", ...TOOLCHAIN_VARIABLES];
const KEPT_ONLINE = /^((https?|all|no)_proxy|SSL_CERT_(FILE|DIR)|NODE_EXTRA_CA_CERTS|REQUESTS_CA_BUNDLE)$/i;

/** Without these, a tool waits for a network that is not there. */
const OFFLINE = {
  GOPROXY: "off",
  CARGO_NET_OFFLINE: "true",
  UV_OFFLINE: "1",
  npm_config_update_notifier: "false",
  npm_config_offline: "true",
  npm_config_fetch_retries: "0",
  // pnpm would fetch the version that the project pins, and may install before it runs a script.
  npm_config_manage_package_manager_versions: "false",
  npm_config_verify_deps_before_run: "false",
  pnpm_config_verify_deps_before_run: "false",
  pnpm_config_pm_on_fail: "ignore",
  COREPACK_ENABLE_NETWORK: "0",
  // Maven otherwise distrusts a download whose mirror it cannot see, and the settings that name it hold passwords.
  MAVEN_OPTS: "-Daether.enhancedLocalRepository.trackingFilename=_untracked",
};

const networkSettings = (env: NodeJS.ProcessEnv): [string, string | undefined][] =>
  Object.entries(env).filter(([name]) => KEPT_ONLINE.test(name));

/** The certificates that the user's settings name, which a command with the network has to read. */
export const certificatesOf = (env: NodeJS.ProcessEnv): string[] =>
  networkSettings(env).flatMap(([, value]) => (value?.startsWith("/") ? [value] : []));

/** Where the toolchain is, and nothing else of the user's. */
export function cleanEnvironment(place: Place, network = false): NodeJS.ProcessEnv {
  const { env, confines } = place.sandbox;
  const root = seenRoot(place);
  const virtualEnv = place.virtualEnvs.find((path) => !path.includes("/"));
  const temporary = confines ? "/tmp" : join(place.scratch, "tmp");
  if (!confines) mkdirSync(temporary, { recursive: true });
  const own = [...(virtualEnv ? [`${virtualEnv}/bin`] : []), "node_modules/.bin"].map((path) => join(root, path));
  return {
    ...Object.fromEntries(KEPT.filter((name) => env[name]).map((name) => [name, env[name]])),
    ...(network ? Object.fromEntries(networkSettings(env)) : confines && OFFLINE),
    ...(virtualEnv && { VIRTUAL_ENV: join(root, virtualEnv) }),
    PATH: [...own, ...searchPath(env)].join(delimiter),
    HOME: homeOf(env),
    TMPDIR: temporary,
    CI: "true",
    NO_COLOR: "1",
    TERM: "dumb",
  };
}
