import { posix } from "node:path";
import type { XmlElement } from "@rgrove/parse-xml";
import type { Declaration, Project, Span } from "../project.ts";
import type { Files } from "../text/files.ts";
import { readWorkspaces } from "../workspaces.ts";
import { rootOf, select, textAt } from "./xml.ts";

interface Pom {
  file: string;
  root: XmlElement;
}
interface Value {
  text: string;
  span?: Span;
}

const LISTS = ["dependencies/dependency", "dependencyManagement/dependencies/dependency"];

function readPoms(files: Files, first: string): Pom[] {
  const names = new Set([first]);
  const poms: Pom[] = [];
  for (const file of names) {
    const root = files.parse(file, rootOf);
    poms.push({ file, root });
    for (const { text } of select(root, "modules/module"))
      for (const name of files.inFolder(posix.dirname(file), text.trim(), `${text.trim()}/pom.xml`)) names.add(name);
  }
  return poms;
}

const idOf = ({ root }: Pom): string =>
  `${textAt(root, "groupId") ?? textAt(root, "parent/groupId")}:${textAt(root, "artifactId")}`;

function readProject(files: Files, manifest: string): Project {
  const poms = readPoms(files, manifest);
  const byId = new Map(poms.map((pom) => [idOf(pom), pom]));
  const lineage = (pom: Pom): Pom[] => {
    const line = new Set([pom]);
    for (const { root } of line)
      line.add(byId.get(`${textAt(root, "parent/groupId")}:${textAt(root, "parent/artifactId")}`) ?? pom);
    return [...line];
  };
  /** Follows a `${property}` to the text that sets it. */
  const resolved = (element: XmlElement, home: Pom, user: Pom, depth = 0): Value => {
    const text = element.text.trim();
    const property = /^\$\{([^}/]+)\}$/.exec(text)?.[1];
    if (property === "project.groupId") return { text: idOf(user).split(":")[0] as string };
    for (const pom of property && depth < 10 ? lineage(user) : []) {
      const [setting] = select(pom.root, `properties/${property}`);
      if (setting) return resolved(setting, pom, user, depth + 1);
    }
    const source = files.text(home.file).slice(element.start, element.end);
    const blanked = source.replace(/^<[^>]*>|<!--[\s\S]*?-->/g, (markup) => " ".repeat(markup.length));
    const start = element.start + blanked.indexOf(text);
    return blanked.includes(text) ? { text, span: { file: home.file, start, end: start + text.length } } : { text };
  };
  const declare = (element: XmlElement, pom: Pom): Declaration => {
    const [group, artifact, version] = ["groupId", "artifactId", "version"].map((name) =>
      select(element, name)
        .map((child) => resolved(child, pom, pom))
        .at(0),
    );
    const name = `${group?.text}:${artifact?.text}`;
    const place = { name, file: pom.file, line: files.lineAt(pom.file, element.start), wanted: version?.text ?? "" };
    if (byId.has(name)) return { ...place, skip: "it is part of this project" };
    if (!version) return { ...place, skip: "a parent or a bill of materials decides its version" };
    if (!version.span || !/^[\w.-]+:[\w.-]+$/.test(name) || version.text.includes("${"))
      return { ...place, skip: "it is made of a property that is not set here as a whole" };
    if (!/^\d[\w.+-]*$/.test(version.text) || version.text.endsWith("SNAPSHOT"))
      return { ...place, skip: "it names a range or a snapshot, and no release" };
    return { ...place, locked: version.text, span: version.span };
  };
  const declarations = poms.flatMap((pom) => [
    ...["parent", ...LISTS].flatMap((path) => select(pom.root, path)).map((element) => declare(element, pom)),
    ...LISTS.flatMap((path) => select(pom.root, `profiles/profile/${path}`)).map((element) => ({
      ...declare(element, pom),
      skip: "it belongs to a profile, which the checks may not activate",
    })),
  ]);
  const manifests = poms.map(({ file }) => file);
  return { ecosystem: "maven", tool: "maven", folder: posix.dirname(manifest), manifests, locks: [], declarations };
}

export const readMaven = (files: Files): Project[] =>
  readWorkspaces(files, files.matching(/(^|\/)pom\.xml$/), (manifest) => readProject(files, manifest));
