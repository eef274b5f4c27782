import { grouped } from "../model/words.ts";
import type { Progress } from "../replay/passes.ts";

/** A short run shows nothing. A terminal gets one line that changes, and a log a line now and then. */
export function progressDisplay(stream: NodeJS.WriteStream): { update(progress: Progress): void; end(): void } {
  let latest: Progress | undefined;
  let shown = false;
  const draw = (): void => {
    if (!latest) return;
    const { phase, done, total } = latest;
    const text =
      phase === "starting"
        ? "starting the targets"
        : phase === "grading"
          ? phase
          : `${phase}: ${grouped(done)} of ${grouped(total)} cases`;
    stream.write(stream.isTTY ? `\r\u001b[K${text}` : `${text}\n`);
    shown = true;
  };
  const timer = setInterval(draw, stream.isTTY ? 500 : 3000).unref();
  return {
    update(progress) {
      latest = progress;
    },
    end() {
      clearInterval(timer);
      if (shown && stream.isTTY) stream.write("\r\u001b[K");
    },
  };
}
