import { posix } from "node:path";
import type { Machine } from "../flow/machine.ts";
import { Scope } from "../flow/scope.ts";
import { methodOf } from "../flow/types.ts";
import { type Names, unknown, type Value } from "../flow/values.ts";
import { readProgram } from "../syntax/read.ts";
import { Imports } from "./imports.ts";
import type { Project } from "./project.ts";

const namespace = (find: (name: string) => Value | undefined): Value => ({ is: "namespace", find });

/** The top-level names of each file. A file's top level is followed when one of them is first needed. */
export class Modules {
  readonly #project: Project;
  readonly #machine: Machine;
  readonly #imports: Imports;
  readonly #scopes = new Map<string, Scope>();
  readonly #searching = new Set<string>();
  readonly #apart: (file: string, run: () => void) => void;

  constructor(project: Project, machine: Machine, apart: (file: string, run: () => void) => void) {
    this.#project = project;
    this.#machine = machine;
    this.#apart = apart;
    this.#imports = new Imports(project);
  }

  load(file: string): Scope {
    if (!this.#scopes.has(file)) {
      this.#apart(file, () => {
        const around: Names = { file, find: (name) => this.#visible(file, name), update: () => false };
        const scope = new Scope(around, this.#machine.journal);
        this.#scopes.set(file, scope);
        this.#machine.evaluate(readProgram(this.#project.get(file)), scope);
      });
    }
    return this.#scopes.get(file) as Scope;
  }

  /** What a file sees without naming it in an import. */
  #visible(file: string, name: string): Value | undefined {
    const { language } = this.#project.get(file);
    if (language === "go") return this.#ofPackage(posix.dirname(file), name);
    const declaring = language === "java" && /^[A-Z]\w+$/.test(name) ? this.#imports.java(name, file) : undefined;
    return (
      (declaring && this.load(declaring).own(name)) ||
      (language === "javascript" ? undefined : this.#starred(file, name))
    );
  }

  #ofPackage(folder: string, name: string): Value | undefined {
    const declaring = this.#imports.goDeclaring(folder, name);
    return declaring ? this.load(declaring).own(name) : undefined;
  }

  /** Through `export * from` and `import *`, which may run in a circle. */
  #starred(file: string, name: string): Value | undefined {
    if (this.#searching.has(file)) return undefined;
    this.#searching.add(file);
    let found: Value | undefined;
    for (
      let index = 0, source = this.load(file).own("*0");
      source && !found;
      source = this.load(file).own(`*${++index}`)
    )
      found =
        source.is === "namespace" ? source.find(name) : source.is === "type" ? source.scope.find(name) : undefined;
    this.#searching.delete(file);
    return found;
  }

  #exported(file: string, name: string): Value | undefined {
    const scope = this.load(file);
    const whole = scope.own("default");
    // `module.exports = { a, b: c }`
    const ofWhole = whole?.is === "bag" ? whole.slots.get(name)?.value : undefined;
    return scope.own(name) ?? ofWhole ?? this.#starred(file, name);
  }

  #script(file: string, name: string | undefined): Value | undefined {
    const all = namespace((each) => this.#exported(file, each));
    if (name !== undefined) return this.#exported(file, name) ?? (name === "default" ? all : undefined);
    return /\bmodule\.exports\s*=/.test(this.#project.get(file).source.text)
      ? (this.load(file).own("default") ?? all)
      : all;
  }

  #python(stem: string, name: string | undefined): Value | undefined {
    if (name === undefined) return namespace((each) => this.#python(stem, each));
    const file = this.#imports.pythonFile(stem);
    const declared = file ? this.#exported(file, name) : undefined;
    const inner = posix.join(stem, name);
    return declared && declared.is !== "nothing"
      ? declared
      : this.#imports.isPython(inner)
        ? this.#python(inner, undefined)
        : undefined;
  }

  #java(from: string, name: string | undefined, importer: string): Value | undefined {
    const [, outer = from, nested = ""] = /^(.*?\.[A-Z]\w*)\.(.+)$/.exec(from) ?? [];
    const file = this.#imports.java(outer, importer);
    const top = file ? this.load(file).own(posix.basename(file, ".java")) : undefined;
    const type = nested && top?.is === "type" ? top.scope.find(nested) : top;
    if (type?.is !== "type" || name === undefined) return type;
    return methodOf(this.#machine, type, name, type) ?? type.scope.find(name);
  }

  imported(from: string, name: string | undefined, importer: string): Value {
    const { language } = this.#project.get(importer);
    let found: Value | undefined;
    if (language === "java") found = this.#java(from, name, importer);
    else {
      const place =
        language === "go"
          ? this.#imports.go(from)
          : language === "python"
            ? this.#imports.python(from, importer)
            : this.#imports.script(from, importer);
      if (place && language === "go") found = namespace((each) => this.#ofPackage(place, each));
      else if (place) found = language === "python" ? this.#python(place, name) : this.#script(place, name);
    }
    const last =
      language === "python"
        ? from
        : (from
            .replace(/\/v\d+$/, "")
            .split(language === "java" ? "." : /[/:]/)
            .at(-1) as string);
    const label =
      name === undefined || name === "default"
        ? last
        : language === "python" && from === "json"
          ? `json.${name}`
          : name;
    return found ?? unknown(label, /^(\.|[@~]\/)/.test(from) ? undefined : from);
  }
}
