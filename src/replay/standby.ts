import type { Fixture, TargetSpec } from "../model/fixture.ts";
import { type HostLaunch, launchHost } from "../targets/host-launch.ts";
import type { Launch, Surroundings } from "../targets/launch.ts";

/** What a second legacy is made of, if there can be one. */
export function controlOf({ control, legacy }: Fixture): TargetSpec | undefined {
  // A reset hook says that the state lives outside the process, where a second process would share it.
  const { source, disposable, reset } = legacy ?? {};
  const canStartTwice = source && source.kind !== "url" && source.kind !== "recorded" && disposable && !reset;
  return control ?? (canStartTwice ? legacy : undefined);
}

/**
 * The first process of each `module` and `msw` target. Node starts in them while the inputs are still being checked,
 * and they load nothing of the user's until they are taken.
 */
export class Standby {
  readonly #hosts = new Map<string, HostLaunch>();

  async start(fixture: Fixture, surroundings: Surroundings): Promise<void> {
    const roles = { legacy: fixture.legacy, candidate: fixture.candidate, control: controlOf(fixture) };
    // In one process the two legacies would lose their state together, and slow each other's answers.
    const mayShare = !fixture.control && fixture.stateless && !fixture.rules.policy.latency;
    for (const [role, spec] of Object.entries(roles)) {
      // A reset hook has to come first, and NODE_OPTIONS can load code.
      if (!spec || !("file" in spec.source) || spec.reset || spec.env.NODE_OPTIONS) continue;
      const copy = role === "control" && mayShare ? await this.#hosts.get("legacy")?.addCopy?.() : undefined;
      this.#hosts.set(role, copy ?? (await launchHost(spec.source, spec, surroundings)));
    }
  }

  take(role: string): Launch | undefined {
    const host = this.#hosts.get(role);
    this.#hosts.delete(role);
    return host;
  }

  /** Ends those that were not taken. */
  async stop(): Promise<void> {
    const hosts = [...this.#hosts.values()];
    this.#hosts.clear();
    await Promise.all(hosts.map(({ group, release }) => group.stop().finally(release)));
  }
}
