import { join } from "node:path";
import { notices } from "../../../src/repair/notices/notices.ts";
import { folder } from "../../support/cli.ts";

export const TODAY = "2025-06-15";
export const retiring = (more) => ({ deprecation_date: "2025-01-01", shutdown_date: "2025-12-01", ...more });

/** Joins one feed with one repository. */
export function joined(feed, files, options = {}) {
  const cwd = folder({ feed: typeof feed === "string" ? feed : JSON.stringify(feed) });
  const env = { XDG_CACHE_HOME: join(cwd, "cache") };
  return notices({ repositories: [folder(files)], feeds: ["feed"], today: TODAY, cwd, env, ...options });
}

/** The lines of a file that use what a row retires. */
export async function linesUsing(row, file, text) {
  const [notice] = (await joined([retiring(row)], { [file]: text })).notices;
  return notice.usages.map(({ line }) => line);
}
