import { isWrite, type Step } from "../model/case.ts";
import { pathOnly } from "../model/evidence.ts";
import type { Scene } from "./scene.ts";
import type { Variables } from "./serialize.ts";
import type { Setup } from "./stage.ts";

const READS_TRIED = 3;
const LOGS_OUT = /log.?out|sign.?out/i;

/** The case's own observations first, then the frozen reads nearest in path. */
export function readsThatMayShow(write: Step, scene: Scene, variables: Variables, { fixture, suite }: Setup): Step[] {
  const segments = pathOnly(write.request.path).split("/");
  const nearness = ({ request, as }: Step): number => {
    const parts = pathOnly(request.path).split("/");
    const shared = parts.findIndex((part, index) => part !== segments[index]);
    return (
      (shared < 0 ? parts.length + 0.5 : shared) +
      (as === write.as ? 0.2 : 0) +
      (request.path.includes("?") || request.query ? 0 : 0.1)
    );
  };
  const ownReads = scene.case.steps.filter(({ request }) => !isWrite(request));
  const frozen = [...ownReads, ...suite.reads].filter(
    ({ request }) => request.method === "GET" && !LOGS_OUT.test(request.path),
  );
  const usable = ({ uses }: Step): boolean =>
    uses.every((name) => variables(name) !== undefined && !write.capture?.[name]);
  const ranked = [
    ...(scene.case.observe?.state ?? []),
    ...frozen.sort((left, right) => nearness(right) - nearness(left)),
  ];
  const distinct = (reads: Step[]): Step[] =>
    reads.filter(
      (read, index) =>
        usable(read) &&
        reads.findIndex(({ as, request }) => as === read.as && request.path === read.request.path) === index,
    );
  // Where derived writes are at stake, the write's own path is worth a read that no case holds.
  const guessed = { as: write.as, request: { method: "GET", path: pathOnly(write.request.path) }, uses: write.uses };
  return distinct([
    ...distinct(ranked).slice(0, READS_TRIED),
    ...(fixture.legacy?.disposable && !LOGS_OUT.test(guessed.request.path) ? [guessed] : []),
  ]);
}
