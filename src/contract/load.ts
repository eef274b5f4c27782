import type { ContractSource } from "../model/contract.ts";
import type { CutoverError } from "../model/errors.ts";
import { isObject } from "../model/json.ts";
import { Crawl } from "./crawl.ts";
import { ContractFiles, folderShelf } from "./files.ts";
import { child, field, type Node } from "./node.ts";
import { fileOf, References } from "./references.ts";
import type { Part } from "./structure.ts";
import { versionOf } from "./version.ts";

/** Reads a contract and every file that it refers to. It uses no network, and no file outside `root`. */
export async function loadContract(file: string, root: string): Promise<ContractSource> {
  const { shelf, entry } = folderShelf(root, file);
  return loadFrom(new ContractFiles(shelf), entry);
}

export async function loadFrom(files: ContractFiles, name: string): Promise<ContractSource> {
  const entry: Node = { value: files.read(name), file: name };
  requireOpenApi(entry, files);
  const references = new References({ entry: entry.file, files: { [entry.file]: entry.value } });
  const crawl = new Crawl(references);
  const leadsElsewhere = ({ node }: Part) => !references.has(fileOf(String(node.value), node) ?? "");

  if (crawl.unresolved.some(leadsElsewhere)) {
    const { addExternalFiles } = await import("./external.ts");
    await addExternalFiles(references, crawl, files);
  }
  const unreachable = crawl.unresolved.find(leadsElsewhere);
  if (unreachable) throw unreachableFile(unreachable.node, files);

  const dangling = crawl.unresolved.length > 0 && new Crawl(references, servesResponses).unresolved[0]?.node;
  if (dangling) {
    const mend = "Correct the reference, or add what it names.";
    throw files.mistake(dangling, `"${dangling.value}" refers to nothing, and a response needs it`, mend);
  }
  return references.source;
}

function requireOpenApi(entry: Node, files: ContractFiles): void {
  if (!versionOf(entry)) {
    const stated = ["openapi", "swagger"].map((key) => child(entry, key)).find(({ value }) => value !== undefined);
    throw stated
      ? files.mistake(stated, "this version is not supported", "Use `swagger: 2.0`, or `openapi:` 3.0, 3.1 or 3.2.")
      : files.mistake(entry, "this is not an OpenAPI contract", "Name a file that has an `openapi` or `swagger` key.");
  }
  if (!isObject(field(entry, "paths") ?? {})) {
    throw files.mistake(child(entry, "paths"), "`paths` is not a map", "Write each path as a key, such as `/orders:`.");
  }
}

/** Keeps a crawl to what checking an answer can reach: from the document, only its paths, and no requests. */
function servesResponses({ node, kind }: Part): boolean {
  if (node.parent && versionOf(node.parent)) return kind === "paths";
  if (kind === "message") return node.key !== "requestBody";
  if (kind === "message*") return node.key !== "parameters";
  return kind !== "schema*" || (node.key !== "$defs" && node.key !== "definitions");
}

function unreachableFile(reference: Node, files: ContractFiles): CutoverError {
  const written = String(reference.value);
  const name = fileOf(written, reference);
  const copyIt = "Copy the file into the project and refer to it by a relative path.";
  if (name === undefined) {
    const isRemote = /^(?!file:)([a-z][a-z\d+.-]+:|\/\/)/i.test(written);
    // A URL is not quoted, since it may hold a password.
    const message = isRemote ? "this reference is a URL, and none is ever fetched" : "this path is absolute";
    return files.mistake(reference, message, copyIt);
  }
  return files.obstacleTo(name) === "outside"
    ? files.mistake(reference, `"${written}" leads outside the project`, copyIt)
    : files.mistake(reference, `there is no file ${name}`, "Correct the path, which is relative to this file.");
}
