import { createRequire } from "node:module";
import { fileURLToPath, pathToFileURL } from "node:url";
import { isTypeScript } from "../fixture/user-code.ts";
import { ownModule } from "../io/own-file.ts";
import { type Answer, type Failure, failedAnswer, type SentRequest } from "../model/evidence.ts";
import type { TargetSpec } from "../model/fixture.ts";
import { shellWord } from "../model/words.ts";
import { CommandTarget, type Instance } from "./command.ts";
import { FAILURE_HEADER, PING_HEADER } from "./host-protocol.ts";
import type { TargetContext } from "./target.ts";

export function hostCommand(kind: string, file: string): string {
  const host = fileURLToPath(ownModule("targets/host"));
  const loader = isTypeScript(host)
    ? ["--import", pathToFileURL(createRequire(import.meta.url).resolve("tsx")).href]
    : [];
  return `exec ${[process.execPath, ...loader, host, kind, file].map(shellWord).join(" ")}`;
}

/** A `module` or `msw` target. It gets a process of its own, so that its state is fresh and its faults stay there. */
export class HostedTarget extends CommandTarget {
  constructor(kind: "module" | "msw", file: string, spec: TargetSpec, context: TargetContext) {
    super(hostCommand(kind, file), spec, context);
  }

  override async send(request: SentRequest): Promise<Answer> {
    const answer = await super.send(request);
    const failure = answer.headers[FAILURE_HEADER] as Failure | undefined;
    return failure
      ? failedAnswer(
          failure,
          decodeURIComponent(String(answer.headers[`${FAILURE_HEADER}-detail`])),
          answer.at,
          answer.ms,
        )
      : answer;
  }

  /** A handler that spins blocks every other request, so its process is ended. */
  protected override async hasDied(instance: Instance, answer: Answer): Promise<boolean> {
    if (answer.failure !== "timeout") return super.hasDied(instance, answer);
    const ping = await instance.client.send({ method: "GET", path: "/", headers: { [PING_HEADER]: "1" } });
    if (ping.failure) await instance.group.stop();
    return !instance.group.alive;
  }
}
