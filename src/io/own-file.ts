/** A file of this package, by its path under `src`. Source and bundle alike lie one folder below that. */
export const ownFile = (path: string): URL => new URL(`../${path}`, import.meta.url);

/** A module that runs in a process of its own, and so is an entry point of the bundle. */
export const ownModule = (path: string): URL => ownFile(path + (import.meta.url.endsWith(".ts") ? ".ts" : ".cjs"));
