import { $RefParser, type FileInfo } from "@apidevtools/json-schema-ref-parser";
import type { Crawl } from "./crawl.ts";
import type { ContractFiles } from "./files.ts";
import { fileOf, type References } from "./references.ts";

const urlOf = (name: string): string => `contract://files/${Buffer.from(name).toString("hex")}`;
const nameOf = ({ url }: FileInfo): string => Buffer.from(url.slice(url.lastIndexOf("/") + 1), "hex").toString();

/**
 * Adds every file that the contract refers to and that may be read.
 *
 * Left alone, the library follows any `$ref`, even one in an example, to any file or host. So its own resolvers are
 * off, and of each file it is shown only the true references, under URLs that it has no cause to respell.
 */
export async function addExternalFiles(references: References, crawl: Crawl, files: ContractFiles): Promise<void> {
  const asked = new Set<string>();
  const outline = () => {
    const wanted: { $ref: string }[] = [];
    for (const { node } of crawl.unresolved) {
      const name = fileOf(String(node.value), node);
      if (name === undefined || references.has(name) || asked.has(name)) continue;
      asked.add(name);
      if (!files.obstacleTo(name)) wanted.push({ $ref: urlOf(name) });
    }
    return { wanted };
  };

  // The library keeps only the message of a parser's error, and ours has a position.
  let failure: unknown;
  const parse = (file: FileInfo) => {
    try {
      references.add(nameOf(file), files.read(nameOf(file)));
      crawl.resume();
    } catch (error) {
      failure ??= error;
    }
    return outline();
  };

  await new $RefParser().resolve(urlOf(references.root.file), outline(), {
    resolve: { file: false, http: false, project: { order: 1, canRead: true, read: nameOf } },
    parse: { json: false, yaml: false, text: false, binary: false, project: { order: 1, canParse: true, parse } },
  });
  if (failure) throw failure;
}
