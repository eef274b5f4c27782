import { join } from "node:path";
import { CutoverError } from "../../model/errors.ts";
import { isNested } from "./dependencies.ts";
import { filesOf, readProjects } from "./manifests.ts";
import type { Project } from "./project.ts";
import type { SkippedDependency } from "./result.ts";
import { isWithin } from "./text/files.ts";

const UNSUPPORTED = /^(Pipfile|build\.gradle(\.kts)?|Gemfile|composer\.json|[^/]*\.csproj)$/;

/** The projects of a repository that are its own, and why the other manifests are passed over. */
export function survey(root: string): { projects: Project[]; skipped: SkippedDependency[] } {
  const files = filesOf(root);
  const all = readProjects(files);
  const folderOf = (file: string): string => join(file, "..");
  const nameOf = (file: string): string => file.split("/").at(-1) ?? "";
  // What lies under a manifest that cannot be read may be its members, which cannot be installed alone.
  const broken = files.unreadable.filter(
    ({ file }) =>
      !all.some(
        ({ folder, manifests }) =>
          folder !== folderOf(file) && isWithin(folder, file) && nameOf(manifests[0] ?? "") === nameOf(file),
      ),
  );
  const projects = all.filter(
    (project) =>
      !isNested(project, all) &&
      !broken.some(({ file }) => folderOf(file) !== project.folder && isWithin(folderOf(file), project.folder)),
  );
  const [first] = broken;
  if (projects.length === 0 && first)
    throw new CutoverError("input", first.reason, { position: { file: join(root, first.file) } });
  if (projects.length === 0) {
    throw new CutoverError("input", "the repository has no manifest with dependencies that Cutover reads", {
      mend: "It reads package.json, pyproject.toml, requirements files, go.mod, Cargo.toml and pom.xml.",
    });
  }
  const reason = "a separate project inside this one; give its folder as REPO";
  return {
    projects,
    skipped: [
      ...files.matching(UNSUPPORTED).map((file) => ({
        dependency: "",
        file,
        reason: "Cutover does not read this kind of manifest",
        failed: false,
      })),
      ...files.unreadable.map((each) => ({
        dependency: "",
        file: each.file,
        reason: `it cannot be read: ${each.reason}`,
        failed: broken.includes(each),
      })),
      ...all
        .filter((project) => !projects.includes(project) && project.declarations.length > 0)
        .map(({ manifests }) => ({ dependency: "", file: manifests[0] ?? "", reason, failed: false })),
    ],
  };
}
