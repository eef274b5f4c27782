import type { Assessment } from "../grading/assessment.ts";
import type { Grader } from "../grading/grader.ts";
import { once } from "../model/once.ts";
import { type Contents, readContents } from "../packet/contents.ts";
import type { DecisionRecord, Statement } from "../packet/decision-record.ts";
import { FILES, type GraderRecord, type RunRecord } from "../packet/format.ts";
import { readPacketFile, readRunRecord } from "../packet/read.ts";
import { regradeWith } from "../packet/regrade.ts";
import { type GradeDifferences, ResultMatcher } from "./result-matcher.ts";
import { RollCall } from "./roll-call.ts";

interface Regraded {
  assessment: Assessment;
  differences: GradeDifferences;
  /** How the exchanges fall short of the cases. */
  gaps: string[];
}

/** A packet under examination. Each part is read when a check first asks for it, after those that vouch for it. */
export class Evidence {
  readonly packet: string;
  readonly contents: Contents;
  /** Today's. What a packet says of its graders never chooses which ones grade it. */
  readonly builtIn: readonly Grader[];

  constructor(packet: string, builtIn: readonly Grader[]) {
    this.packet = packet;
    this.builtIn = builtIn;
    this.contents = readContents(packet);
  }

  readonly statement = once((): Statement<DecisionRecord> => readPacketFile(this.packet, FILES.decision));
  readonly run = once((): RunRecord => readRunRecord(this.packet));
  readonly recorded = once((): Assessment => readPacketFile(this.packet, FILES.assessment));

  readonly today = once((): Regraded => {
    const matcher = new ResultMatcher(this.packet);
    const rollCall = new RollCall(this.packet, this.run().facts);
    try {
      const assessment = regradeWith(this.builtIn, this.packet, (line) => matcher.add(line), {
        onTrial: (trial) => rollCall.add(trial),
      });
      return { assessment, differences: matcher.finish(), gaps: rollCall.finish() };
    } finally {
      matcher.close();
      rollCall.close();
    }
  });

  /** How the packet's built-in graders differ from today's, a phrase each. */
  otherVersions(): string[] {
    const label = (grader: Grader | GraderRecord | undefined): string =>
      grader ? `version ${grader.version}` : "absent";
    const recorded = this.run().graders.filter(({ builtIn }) => builtIn);
    return [...new Set([...recorded, ...this.builtIn].map(({ name }) => name))].flatMap((name) => {
      const [then, now] = [recorded, this.builtIn].map((list) => label(list.find((grader) => grader.name === name)));
      return then === now ? [] : [`${name} was ${then} and is ${now}`];
    });
  }
}
