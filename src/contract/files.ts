import { realpathSync, statSync } from "node:fs";
import { isAbsolute, join, relative, sep } from "node:path";
import { readDocument, type SourceDocument, unreadable } from "../fixture/document.ts";
import { CutoverError } from "../model/errors.ts";
import { ExactNumber, isObject, type Json, setOwn } from "../model/json.ts";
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

function realPath(file: string): string {
  try {
    return realpathSync(file);
  } catch (error) {
    throw unreadable(file, error);
  }
}

/** Reads a contract's files, none from outside the root, and places mistakes in them. */
export class ContractFiles {
  readonly root: string;
  readonly #documents = new Map<string, SourceDocument>();

  constructor(root: string) {
    this.root = realPath(root);
  }

  readEntry(file: string): Node {
    const name = this.#nameOf(realPath(file));
    if (name === undefined) {
      const mend = "Copy the contract into the project.";
      throw new CutoverError("input", "this contract is outside the project", { position: { file }, mend });
    }
    return { value: this.#read(name, file), file: name };
  }

  /** Why a referenced file cannot be read, if it cannot. */
  obstacleTo(name: string): "outside" | "missing" | undefined {
    const file = join(this.root, name);
    if (name.startsWith("../") || this.#nameOf(file) === undefined) return "outside";
    try {
      if (this.#nameOf(realpathSync(file)) === undefined) return "outside";
      return statSync(file).isFile() ? undefined : "missing";
    } catch {
      return "missing";
    }
  }

  read(name: string): Json {
    return this.#read(name, join(this.root, name));
  }

  mistake(node: Node, message: string, mend: string): CutoverError {
    return new CutoverError("input", message, { position: this.#documents.get(node.file)?.locate(pathOf(node)), mend });
  }

  #read(name: string, file: string): Json {
    const document = readDocument(file);
    this.#documents.set(name, document);
    return makePlain(document.value);
  }

  #nameOf(file: string): string | undefined {
    const path = relative(this.root, file);
    const segments = path.split(sep);
    return segments[0] === ".." || isAbsolute(path) ? undefined : segments.join("/");
  }
}
