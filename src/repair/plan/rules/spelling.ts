import { spelledLike } from "../../impact/names.ts";
import type { Project } from "../../impact/project/project.ts";
import type { Site } from "../../impact/syntax/tree.ts";
import type { Edit } from "../format.ts";

/** The edits, or why there can be none. */
export type Outcome = Edit[] | string;

const PYTHON_KEYWORDS =
  /^(and|as|assert|async|await|break|class|continue|def|del|elif|else|except|finally|for|from|global|if|import|in|is|lambda|nonlocal|not|or|pass|raise|return|try|while|with|yield)$/;
const JAVA_MARKS: [library: RegExp, annotation: string, opening: string][] = [
  [/jackson|springframework/, "com.fasterxml.jackson.annotation.JsonProperty", ""],
  [/gson/, "com.google.gson.annotations.SerializedName", ""],
  [/moshi/, "com.squareup.moshi.Json", "name = "],
];

export const isIdentifier = (name: string): boolean => /^[A-Za-z_]\w*$/.test(name);
export const fitsInString = (name: string): boolean => /^[^\\"'`\p{Cc}]+$/u.test(name) && !name.includes("${");
export const asKey = (name: string): string => (isIdentifier(name) ? name : JSON.stringify(name));

export function edit(project: Project, file: string, start: number, end: number, after: string): Edit {
  return { file, start, end, before: project.get(file).source.text.slice(start, end), after };
}

const libraries = new WeakMap<Project, typeof JAVA_MARKS>();

function javaMark(project: Project, { file }: Site, name: string): string | undefined {
  const { text } = project.get(file).source;
  const all = () => [
    ...project.buildFiles,
    ...[...project.files.values()].flatMap(({ language, source }) => (language === "java" ? [source] : [])),
  ];
  const used =
    libraries.get(project) ?? JAVA_MARKS.filter(([library]) => all().some((each) => library.test(each.text)));
  libraries.set(project, used);
  const [, annotation, opening] =
    JAVA_MARKS.find(([library]) => library.test(text)) ?? (used.length === 1 ? used[0] : undefined) ?? [];
  if (!annotation) return undefined;
  return `@${text.includes(`import ${annotation};`) ? annotation.replace(/.*\./, "") : annotation}(${opening}"${name}") `;
}

/** A Go or Java field keeps its name, and gets a tag or an annotation with the new one. */
function marked(project: Project, site: Site, name: string): Outcome {
  const { file, markAt } = site;
  if (markAt === undefined) return "its declaration has no room for a name on the wire";
  const mark = project.get(file).language === "go" ? ` \`json:"${name}"\`` : javaMark(project, site, name);
  return mark ? [edit(project, file, markAt, markAt, mark)] : "it is not known which JSON library reads this class";
}

/** Gives a key another name in the same object. A variable keeps its own. */
export function respell(project: Project, site: Site, oldName: string, newName: string): Outcome {
  const { file, start, end, text, role, written } = site;
  const { language, source } = project.get(file);
  if (!fitsInString(newName)) return "the new name would have to be escaped";
  if (written === "implied") return marked(project, site, newName);
  const name =
    text === oldName || (written === "quoted" && text.toLowerCase() === oldName.toLowerCase())
      ? newName
      : spelledLike(text, newName);
  const replaced = (after: string): Edit[] => [edit(project, file, start, end, after)];
  if (written === "quoted") return replaced(name);
  if (written === "shorthand") return replaced(`${asKey(name)}: ${text}`);
  if (role === "name") return "a parameter takes it by name";
  if (language !== "javascript")
    return isIdentifier(name) && !PYTHON_KEYWORDS.test(name) ? replaced(name) : `${name} cannot be a name here`;
  if (isIdentifier(name) || (role !== "property" && role !== "assignment")) return replaced(asKey(name));
  const isOptional = source.text[start - 2] === "?";
  return source.text[start - 1] === "."
    ? [edit(project, file, isOptional ? start : start - 1, end, `["${name}"]`)]
    : `${name} cannot be a name here`;
}
