import { createRequire } from "node:module";
import { fileURLToPath, pathToFileURL } from "node:url";
import { isTypeScript } from "../fixture/user-code.ts";
import { ownModule } from "../io/own-file.ts";
import type { TargetSpec } from "../model/fixture.ts";
import { once } from "../model/once.ts";
import { shellWord } from "../model/words.ts";
import type { Orders } from "./host-protocol.ts";
import { type Launch, launch, type Surroundings } from "./launch.ts";
import { reservePort } from "./ports.ts";
import { CHANNEL } from "./process-group.ts";
import { canShareProcess, selfContainedSource, staysOffline, toJavaScript } from "./self-contained.ts";

export function hostCommand(kind: string, file: string): string {
  const host = fileURLToPath(ownModule("targets/host"));
  const loader = isTypeScript(host)
    ? ["--import", pathToFileURL(createRequire(import.meta.url).resolve("tsx")).href]
    : [];
  return `exec ${[process.execPath, ...loader, host, kind, file].map(shellWord).join(" ")}`;
}

export interface HostLaunch extends Launch {
  /** Before it begins, adds a fresh copy of the module on another port. Only where two copies can share nothing. */
  addCopy?(): Promise<Launch>;
}

/** Starts the process of a `module` or `msw` target, which loads the target only when it is told to begin. */
export async function launchHost(
  { kind, file }: { kind: string; file: string },
  spec: TargetSpec,
  surroundings: Surroundings,
): Promise<HostLaunch> {
  const source = selfContainedSource(file);
  const environment = { ...surroundings.environment };
  const isOffline = source !== undefined && staysOffline(source) && !environment.NODE_OPTIONS && !spec.env.NODE_OPTIONS;
  // Node reads these certificates as it starts, and a system's bundle takes as long as the rest of that start.
  if (isOffline) delete environment.NODE_EXTRA_CA_CERTS;
  const command = `${hostCommand(kind, file)} ${CHANNEL}`;
  const started = await launch(command, spec, { ...surroundings, environment }, { withChannel: true });
  const { channel } = started.group;

  // Given no code, the host loads the file itself, and reports what is wrong with it.
  const code = source === undefined ? undefined : toJavaScript(source, file).catch(() => undefined);
  const ports = [started.port];
  const begin = once(async () => void channel?.end(JSON.stringify({ code: await code, ports } satisfies Orders)));
  let listens = false;
  channel?.on("data", () => {
    listens = true;
  });
  const host = { ...started, begin, mayListen: () => listens };
  const addCopy = async (): Promise<Launch> => {
    const reserved = await reservePort();
    ports.push(reserved.port);
    return { ...host, ...reserved };
  };
  return isOffline && canShareProcess(source) ? { ...host, addCopy } : host;
}
