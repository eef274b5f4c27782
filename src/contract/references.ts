import { posix } from "node:path";
import type { ContractSource } from "../model/contract.ts";
import { CutoverError } from "../model/errors.ts";
import { isObject, own } from "../model/json.ts";
import { ensure } from "../model/maps.ts";
import { percentDecoded } from "../model/percent.ts";
import { baseUriOf, Identifiers, isUnderId, resolveUri } from "./identifiers.ts";
import { child, members, mistakeAt, type Node, textField } from "./node.ts";
import { hasModernSchemas, type Version, versionOf } from "./version.ts";

function split(reference: string): [address: string, fragment: string] {
  const hash = reference.indexOf("#");
  return hash < 0 ? [reference, ""] : [reference.slice(0, hash), percentDecoded(reference.slice(hash + 1))];
}

/** The file that a reference names, from the project's root. A URL or an absolute path names none. */
export function fileOf(reference: string, from: Node): string | undefined {
  const [address] = split(reference);
  if (address === "") return from.file;
  const path = percentDecoded(address).replaceAll("\\", "/");
  return /^([a-z][a-z\d+.-]*:|\/)/i.test(path) ? undefined : posix.join(posix.dirname(from.file), path);
}

function atPointer(root: Node, pointer: string): Node | undefined {
  const keys = pointer.split("/").map((token) => token.replaceAll("~1", "/").replaceAll("~0", "~"));
  const node = child(root, ...keys.slice(1));
  return node.value === undefined ? undefined : node;
}

/** Resolves references among a contract's files. Nothing is merged or copied, so cycles need no care here. */
export class References {
  readonly root: Node;
  readonly version: Version;
  readonly #files: ContractSource["files"];
  /** By file and reference. A large contract repeats each of its references many times. */
  readonly #found = new Map<string, Map<string, Node | undefined>>();
  #identifiers: Identifiers | undefined;

  constructor({ entry, files }: ContractSource) {
    this.#files = { ...files };
    this.root = { value: own(files, entry), file: entry };
    const version = versionOf(this.root);
    if (!version) throw new CutoverError("input", "this is not an OpenAPI contract", { position: { file: entry } });
    this.version = version;
  }

  get identifiers(): Identifiers {
    this.#identifiers ??= new Identifiers(Object.entries(this.#files).map(([file, value]) => ({ value, file })));
    return this.#identifiers;
  }

  get source(): ContractSource {
    return { entry: this.root.file, files: this.#files };
  }

  has(file: string): boolean {
    return Object.hasOwn(this.#files, file);
  }

  add(file: string, value: unknown): void {
    this.#files[file] = value;
    this.#identifiers = undefined;
  }

  find(reference: string, from: Node): Node | undefined {
    if (!hasModernSchemas(this.version)) return this.#inFiles(reference, from);
    // Many contracts give a schema an `$id` and still refer by file, so each way falls back on the other.
    return isUnderId(from)
      ? (this.#byIdentifier(reference, from) ?? this.#inFiles(reference, from))
      : (this.#inFiles(reference, from) ?? this.#byIdentifier(reference, from));
  }

  resolve(reference: string, from: Node): Node {
    const target = this.find(reference, from);
    if (!target) throw mistakeAt(from, `refers to "${reference}", which does not exist`, "Correct the reference.");
    return target;
  }

  /** A node, what its `$ref` leads to, and so on. It ends early at a reference that dangles or closes a circle. */
  chain(node: Node): Node[] {
    const nodes = [node];
    for (const current of nodes) {
      const reference = textField(current, "$ref");
      const target = reference === undefined ? undefined : this.find(reference, current);
      if (target && !nodes.some(({ value }) => value === target.value)) nodes.push(target);
    }
    return nodes;
  }

  /** What a Reference Object stands for; any other node stands for itself. */
  follow(node: Node): Node {
    const last = this.chain(node).at(-1) ?? node;
    const reference = textField(last, "$ref");
    if (reference === undefined) return last;
    throw mistakeAt(this.resolve(reference, last), "is a circle of references", "Define one of them in place.");
  }

  /** The schemas that the entry file gives a name. */
  namedSchemas(): Node[] {
    const named = this.version === "2.0" ? child(this.root, "definitions") : child(this.root, "components", "schemas");
    return members(this.chain(named).at(-1) ?? named).filter(({ value }) => isObject(value));
  }

  #inFiles(reference: string, from: Node): Node | undefined {
    return ensure(
      ensure(this.#found, from.file, () => new Map()),
      reference,
      () => {
        const file = fileOf(reference, from);
        if (file === undefined || !this.has(file)) return undefined;
        return this.#within({ value: this.#files[file], file }, split(reference)[1]);
      },
    );
  }

  #byIdentifier(reference: string, from: Node): Node | undefined {
    const [address, fragment] = split(reference);
    const uri = address === "" ? baseUriOf(from) : resolveUri(address, baseUriOf(from));
    const resource = uri === undefined ? undefined : this.identifiers.byUri.get(uri);
    return resource && this.#within(resource, fragment);
  }

  #within(resource: Node, fragment: string): Node | undefined {
    if (fragment === "" || fragment.startsWith("/")) return atPointer(resource, fragment);
    return this.identifiers.byUri.get(`${baseUriOf(resource)}#${fragment}`);
  }
}
