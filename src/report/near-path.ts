import { isAbsolute, relative } from "node:path";

/** A path as it is easiest to read from where the user stands. */
export const nearPath = (cwd: string, path: string): string =>
  [relative(cwd, path)].find((short) => !short.startsWith("../..") && !isAbsolute(short)) ?? path;
