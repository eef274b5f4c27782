import { accessSync, constants, existsSync, mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { CutoverError, messageOf } from "../model/errors.ts";
import { Collector } from "./cases/collector.ts";
import { type OutputOptions, planOutput } from "./output.ts";
import { startProxy } from "./proxy.ts";
import { type Saved, save } from "./save.ts";
import { type CaptureResult, summarize } from "./summary.ts";

export interface RecordOptions extends OutputOptions {
  /** The URL of the running legacy. */
  legacy: string;
  /** `PORT` or `HOST:PORT`. By default a free port on 127.0.0.1. */
  listen?: string;
  /** Keep pages, page assets and duplicates. */
  keepAll?: boolean;
  /** After each save, with the number of cases, or with why it failed. A failed save is tried again. */
  onSave?: (outcome: number | Error) => void;
}

export interface Recording {
  /** Where clients send their requests. */
  url: string;
  /** Lets the requests in flight finish, and writes the files for the last time. */
  stop(): Promise<CaptureResult>;
}

const SHORTEST_PAUSE_MS = 200;
/** A later request adds a capture to an earlier case, so each save writes all. This keeps that to a tenth of the time. */
const PAUSE_PER_SAVE = 9;

/** Starts a reverse proxy in front of the legacy, which writes the traffic as cases. */
export async function record(options: RecordOptions): Promise<Recording> {
  const { env = process.env, keepAll, onSave } = options;
  const legacy = legacyUrl(options.legacy);
  const [host, port] = listenAddress(options.listen ?? "0");
  const output = planOutput(options);
  refuseUnwritable(dirname(output.cases));
  const collector = new Collector({ keepAll, prefix: output.prefix, keepsAnswers: output.answers !== undefined });
  const saveNow = (): Promise<Saved> => save(collector, output, env, existsSync(output.identities));

  let [pauseMs, saving, timer]: [number, Promise<void>, NodeJS.Timeout?] = [SHORTEST_PAUSE_MS, Promise.resolve()];
  const saveSoon = (): void => {
    timer ??= setTimeout(() => {
      saving = saving.then(async () => {
        timer = undefined;
        const started = performance.now();
        const outcome = await saveNow().then(
          ({ cases }) => cases,
          (error: Error) => error,
        );
        pauseMs = Math.max(SHORTEST_PAUSE_MS, (performance.now() - started) * PAUSE_PER_SAVE);
        onSave?.(outcome);
      });
    }, pauseMs);
  };
  const proxy = await startProxy(legacy, host, port, {
    drop: collector.drop,
    note: collector.note,
    add(exchange) {
      const before = collector.drafts.length;
      try {
        collector.add(exchange);
      } catch (error) {
        // Whatever one request holds, the traffic goes on and the others are kept.
        collector.drop("unreadable");
        collector.note(exchange.where, messageOf(error));
      }
      if (collector.drafts.length > before) saveSoon();
    },
  });
  const finish = async (): Promise<CaptureResult> => {
    await proxy.close();
    clearTimeout(timer);
    await saving;
    return summarize(collector, output, collector.drafts.length > 0 ? await saveNow() : undefined);
  };
  let stopped: Promise<CaptureResult> | undefined;
  return { url: proxy.url, stop: () => (stopped ??= finish()) };
}

function legacyUrl(text: string): URL {
  const url = /^https?:\/\//.test(text) && URL.canParse(text) ? new URL(text) : undefined;
  if (url && !url.username && !url.password && !url.search) return url;
  const mend = "For example: --legacy http://127.0.0.1:8001";
  throw new CutoverError("usage", "the legacy has to be a URL with no credentials and no query", { mend });
}

function listenAddress(text: string): [host: string, port: number] {
  const [, host, port] = /^(?:\[?([^[\]]*?)\]?:)?(\d+)$/.exec(text) ?? [];
  if (port !== undefined && Number(port) < 65_536) return [host || "127.0.0.1", Number(port)];
  throw new CutoverError("usage", `"${text}" is no address to listen on`, {
    mend: "Write it like 8080 or 127.0.0.1:8080.",
  });
}

/** Found out now, and not after an hour of traffic. */
function refuseUnwritable(folder: string): void {
  try {
    mkdirSync(folder, { recursive: true });
    accessSync(folder, constants.W_OK);
  } catch (error) {
    throw new CutoverError("usage", `nothing can be written here: ${messageOf(error)}`, { position: { file: folder } });
  }
}
