import type { Project } from "./project.ts";
import type { Files } from "./text/files.ts";

/** Reads each manifest as a project, unless a workspace above it has taken it in. */
export function readWorkspaces(files: Files, manifests: string[], read: (manifest: string) => Project): Project[] {
  const taken = new Set<string>();
  return manifests.flatMap((manifest) => {
    const projects = taken.has(manifest) ? [] : files.attempt(() => read(manifest));
    for (const member of projects[0]?.manifests ?? []) taken.add(member);
    return projects;
  });
}
