/** How many finished items may wait for an earlier, slower one, for each item in flight. */
const WAITING_PER_SLOT = 64;
const MOST_WAITING_BYTES = 32 << 20;

export interface Job<Result> {
  /** Runs with nothing else in flight. */
  alone: boolean;
  run(): Promise<Result>;
}

/** Runs up to `concurrency` jobs at once, and hands over their results in the jobs' order, whatever the timing. */
export async function runInOrder<Result>(
  jobs: Iterable<Job<Result>>,
  concurrency: number,
  signal: AbortSignal,
  onResults: (results: Result[]) => void,
  bytesOf: (result: Result) => number = () => 0,
): Promise<void> {
  const queue: { result?: Result }[] = [];
  let waitingBytes = 0;
  let running = 0;
  let failure: { error: unknown } | undefined;
  let wake = (): void => undefined;
  let handing: NodeJS.Immediate | undefined;
  const nextChange = (): Promise<void> => {
    // Behind the requests that were just queued, so that the servers work on those while the results are graded.
    clearImmediate(handing);
    if (hasResult()) handing = setImmediate(handOver);
    return new Promise((resolve) => {
      wake = resolve;
    });
  };
  const fail = (error: unknown): void => {
    failure ??= { error };
    wake();
  };
  const onAbort = (): void => fail(signal.reason);
  const isBackedUp = (): boolean => queue.length >= concurrency * WAITING_PER_SLOT || waitingBytes > MOST_WAITING_BYTES;

  async function start(job: Job<Result>): Promise<void> {
    const entry: { result?: Result } = {};
    queue.push(entry);
    running++;
    entry.result = await job.run();
    running--;
    waitingBytes += bytesOf(entry.result);
    wake();
  }

  const hasResult = (): boolean => queue[0] !== undefined && "result" in queue[0];

  function handOver(): void {
    try {
      const results: Result[] = [];
      while (!failure && hasResult()) {
        const result = queue.shift()?.result as Result;
        waitingBytes -= bytesOf(result);
        results.push(result);
      }
      onResults(results);
      wake();
    } catch (error) {
      fail(error);
    }
  }

  signal.throwIfAborted();
  signal.addEventListener("abort", onAbort);
  try {
    for (const job of jobs) {
      const most = job.alone ? 1 : concurrency;
      while (!failure && (running >= most || isBackedUp())) await nextChange();
      if (failure) break;
      start(job).catch(fail);
      while (!failure && job.alone && running > 0) await nextChange();
    }
    while (!failure && queue.length > 0) await nextChange();
    if (failure) throw failure.error;
  } finally {
    clearImmediate(handing);
    signal.removeEventListener("abort", onAbort);
  }
}

/** Lets at most `most` tasks run at once. */
export function limiter(most: number): <Result>(task: () => Promise<Result>) => Promise<Result> {
  const waiting: (() => void)[] = [];
  let running = 0;
  return async (task) => {
    if (running < most) running++;
    else await new Promise<void>((resolve) => waiting.push(resolve));
    try {
      return await task();
    } finally {
      const next = waiting.shift();
      if (next) next();
      else running--;
    }
  };
}
