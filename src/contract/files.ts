import { realpathSync, statSync } from "node:fs";
import { isAbsolute, join, relative, sep } from "node:path";
import { onlyDocument, readText, type SourceDocument, unreadable } from "../fixture/document.ts";
import { CutoverError, type SourcePosition } from "../model/errors.ts";
import { ExactNumber, isObject, type Json, setOwn } from "../model/json.ts";
import { ensure } from "../model/maps.ts";
import { locateInJson } from "./json-positions.ts";
import { type Node, pathOf } from "./node.ts";
import { toDouble } from "./numbers.ts";

/** Where `3.0` or `1.10` without quotes is meant as text. */
const holdsText = (key: string, value: Json, depth: number): boolean =>
  (depth === 0 && ["openapi", "swagger", "info"].includes(key)) || (key === "servers" && Array.isArray(value));

/** Replaces every ExactNumber, in place. */
function makePlain(value: Json, asText = false, depth = 0): Json {
  if (value instanceof ExactNumber) return asText || Number.isNaN(toDouble(value)) ? value.text : toDouble(value);
  if (Array.isArray(value)) return value.map((item) => makePlain(item, asText, depth + 1));
  if (!isObject(value)) return asText && typeof value === "number" ? String(value) : value;
  for (const key of Object.keys(value)) {
    const member = value[key] as Json;
    const plain = makePlain(member, asText || holdsText(key, member, depth), depth + 1);
    if (plain !== member) setOwn(value, key, plain);
  }
  return value;
}

export function realPath(file: string): string {
  try {
    return realpathSync(file);
  } catch (error) {
    throw unreadable(file, error);
  }
}

/** Where a contract's files are kept. A name is a path from the root, with forward slashes. */
export interface Shelf {
  /** Why a referenced file cannot be read, if it cannot. */
  obstacleTo(name: string): "outside" | "missing" | undefined;
  /** What a message calls the file. */
  label(name: string): string;
  text(name: string): string;
}

/** The files under a folder, and the name that one of them has there. */
export function folderShelf(folder: string, entryFile: string): { shelf: Shelf; entry: string } {
  const root = realPath(folder);
  const nameOf = (file: string): string | undefined => {
    const path = relative(root, file);
    const segments = path.split(sep);
    return segments[0] === ".." || isAbsolute(path) ? undefined : segments.join("/");
  };
  const entry = nameOf(realPath(entryFile));
  if (entry === undefined) {
    const mend = "Copy the contract into the project.";
    throw new CutoverError("input", "this contract is outside the project", { position: { file: entryFile }, mend });
  }
  const label = (name: string): string => (name === entry ? entryFile : join(root, name));
  const obstacleTo: Shelf["obstacleTo"] = (name) => {
    const file = join(root, name);
    if (name.startsWith("../") || nameOf(file) === undefined) return "outside";
    try {
      if (nameOf(realpathSync(file)) === undefined) return "outside";
      return statSync(file).isFile() ? undefined : "missing";
    } catch {
      return "missing";
    }
  };
  return { shelf: { obstacleTo, label, text: (name) => readText(label(name)) }, entry };
}

/** Reads a contract's files, and places mistakes and changes in them. */
export class ContractFiles {
  readonly #shelf: Shelf;
  readonly #documents = new Map<string, SourceDocument>();

  constructor(shelf: Shelf) {
    this.#shelf = shelf;
  }

  obstacleTo(name: string): "outside" | "missing" | undefined {
    return this.#shelf.obstacleTo(name);
  }

  read(name: string): Json {
    const document = onlyDocument(this.#shelf.text(name), this.#shelf.label(name));
    this.#documents.set(name, document);
    return makePlain(document.value);
  }

  mistake(node: Node, message: string, mend: string): CutoverError {
    return new CutoverError("input", message, { position: this.#documents.get(node.file)?.locate(pathOf(node)), mend });
  }

  locateAll(nodes: Node[]): Map<Node, SourcePosition | undefined> {
    const byFile = new Map<string, Node[]>();
    for (const node of nodes) ensure(byFile, node.file, () => []).push(node);
    return new Map(
      [...byFile].flatMap(([name, some]) => {
        const [document, file] = [this.#documents.get(name), this.#shelf.label(name)];
        const inJson = document?.json === undefined ? undefined : locateInJson(document.json, some.map(pathOf));
        return some.map((node, at) => [node, inJson ? { file, ...inJson[at] } : document?.locate(pathOf(node), "key")]);
      }),
    );
  }
}
