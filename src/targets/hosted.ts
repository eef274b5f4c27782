import { type Answer, type Failure, failedAnswer, type SentRequest } from "../model/evidence.ts";
import { CommandTarget, type Instance } from "./command.ts";
import { FAILURE_HEADER, PING_HEADER } from "./host-protocol.ts";

/** A `module` or `msw` target. It gets a process of its own, so that its state is fresh and its faults stay there. */
export class HostedTarget extends CommandTarget {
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
