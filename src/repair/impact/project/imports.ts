import { posix } from "node:path";
import { ensure } from "../../../model/maps.ts";
import { escapeRegExp } from "../../../model/words.ts";
import type { Project } from "./project.ts";

const { basename, dirname, join } = posix;
const SCRIPT_ENDINGS = ["", ".ts", ".tsx", ".js", ".mjs", ".cjs", ".jsx", ".mts", ".d.ts"].flatMap((ending) => [
  ending,
  `/index${ending}`,
]);
const GO_DECLARATION =
  /^(?:func (?:\([^)]*?(\w+)(?:\[[^\]]*\])?\) )?|type |var |const )(\w+)|^(?:var|const|type) \(([\s\S]*?)^\)/gm;
/** Past this many files of one name, a guess among them is worth nothing. */
const MOST_NAMESAKES = 50;

const withoutEnding = (file: string): string => file.replace(/(\.d)?\.\w+$/, "").replace(/\/(index|__init__)$/, "");

function* foldersAbove(file: string): Generator<string> {
  for (let folder = dirname(file); ; folder = dirname(folder)) {
    yield folder;
    if (folder === ".") return;
  }
}

/** Finds the file behind an import by the languages' conventions, with no build configuration run or read. */
export class Imports {
  readonly #project: Project;
  readonly #byStem = new Map<string, string[]>();
  readonly #goFolders = new Map<string, string[]>();
  readonly #goNames = new Map<string, Map<string, string>>();
  readonly #pythonFolders = new Set<string>();

  constructor(project: Project) {
    this.#project = project;
    for (const [file, { language }] of project.files) {
      ensure(this.#byStem, `${language} ${basename(withoutEnding(file).replace(/\/(src|lib)$/, ""))}`, () => []).push(
        file,
      );
      if (language === "go") ensure(this.#goFolders, dirname(file), () => []).push(file);
      if (language === "python") for (const folder of foldersAbove(file)) this.#pythonFolders.add(folder);
    }
  }

  #first(candidates: string[]): string | undefined {
    return candidates.find((file) => this.#project.files.has(file));
  }

  #only(
    language: string,
    path: string,
    fits: (stem: string) => boolean = (stem) => `/${stem}`.endsWith(`/${path}`),
  ): string | undefined {
    const namesakes = this.#byStem.get(`${language} ${basename(path)}`) ?? [];
    const found = namesakes.length > MOST_NAMESAKES ? [] : namesakes.filter((file) => fits(withoutEnding(file)));
    return found.length === 1 ? found[0] : undefined;
  }

  script(from: string, importer: string): string | undefined {
    const at = (path: string) =>
      this.#first(
        [path, path.replace(/\.[cm]?jsx?$/, "")].flatMap((stem) => SCRIPT_ENDINGS.map((ending) => join(stem + ending))),
      );
    if (from.startsWith(".")) return at(join(dirname(importer), from));
    const path = from.replace(/^([@~#$]\w*\/|[@~#](?=\w+$))/, "").replace(/\.[cm]?jsx?$/, "");
    if (!from.includes("/") && path === from) return undefined;
    // A path alias, a path from the source root, or a package of the same workspace.
    if (/^@\w/.test(from) && !path.includes("/"))
      return this.#only("javascript", path, (stem) =>
        new RegExp(`(^|/)((packages|libs)/[^/]+(/src|/lib)?|${escapeRegExp(from.slice(1))})$`).test(stem),
      );
    for (const folder of foldersAbove(importer)) {
      const found = at(join(folder, path)) ?? at(join(folder, "src", path));
      if (found) return found;
    }
    return this.#only("javascript", path);
  }

  /** The path of a module or a package, without its ending. */
  python(from: string, importer: string): string | undefined {
    const dots = /^\.*/.exec(from)?.[0].length ?? 0;
    const path = from.slice(dots).replaceAll(".", "/");
    if (dots > 0) return join(dirname(importer), "../".repeat(dots - 1), path).replace(/\/$/, "");
    const isRoot = (folder: string): boolean => folder === "." || !this.#project.files.has(join(folder, "__init__.py"));
    for (const folder of foldersAbove(importer)) {
      const found = [folder, join(folder, "src")]
        .filter(isRoot)
        .map((root) => join(root, path))
        .find((stem) => stem !== withoutEnding(importer) && this.isPython(stem));
      if (found) return found;
    }
    const file = this.#only(
      "python",
      path,
      (stem) => `/${stem}`.endsWith(`/${path}`) && isRoot(join(stem.slice(0, -path.length), ".")),
    );
    return file && withoutEnding(file);
  }

  isPython(stem: string): boolean {
    return this.#pythonFolders.has(stem) || this.pythonFile(stem) !== undefined;
  }

  pythonFile(stem: string): string | undefined {
    return this.#first([`${stem}.py`, join(stem, "__init__.py")]);
  }

  /** The folder of a package. */
  go(from: string): string | undefined {
    for (const { file, text } of this.#project.buildFiles) {
      const module = /^\W?module\s+(\S+)/m.exec(text)?.[1];
      const folder =
        module && `${from}/`.startsWith(`${module}/`) && join(dirname(file), from.slice(module.length), ".");
      if (folder && this.#goFolders.has(folder)) return folder;
    }
    const parts = from.split("/");
    const tails = parts[0]?.includes(".") ? parts.slice(1).map((_, index) => parts.slice(index + 1).join("/")) : [];
    return this.#project.buildFiles.some(({ file }) => file.endsWith("go.mod"))
      ? undefined
      : tails.find((tail) => this.#goFolders.has(tail));
  }

  /** The file of a package that declares a name, or a method as `Type.name`. */
  goDeclaring(folder: string, name: string): string | undefined {
    const declarations = ensure(this.#goNames, folder, () => {
      const found = new Map<string, string>();
      for (const file of this.#goFolders.get(folder) ?? []) {
        for (const [, owner, single, group] of this.#project.get(file).source.text.matchAll(GO_DECLARATION)) {
          const names = single
            ? [owner ? `${owner}.${single}` : single]
            : (group?.match(/(?<=^(\t| {2}| {4}))\w+/gm) ?? []);
          for (const each of names) if (!found.has(each)) found.set(each, file);
        }
      }
      return found;
    });
    return declarations.get(name);
  }

  /** A class by its full name, or by its simple name as its own package sees it. */
  java(name: string, importer: string): string | undefined {
    const path = name.replaceAll(".", "/");
    const [own, simple] = [dirname(importer), basename(path)];
    if (path === simple) return this.#first([join(own, `${simple}.java`)]) ?? this.#only("java", path);
    const declares = (stem: string): boolean =>
      this.#project.files.get(`${stem}.java`)?.source.text.includes(`package ${name.slice(0, -simple.length - 1)};`) ??
      false;
    return (
      this.#first([...foldersAbove(importer)].map((folder) => join(folder, `${path}.java`))) ??
      this.#only("java", path, declares)
    );
  }
}
