import { execFileSync } from "node:child_process";
import { crc32 } from "node:zlib";
import { folder } from "../../support/cli.ts";

export const under = (top, files) =>
  Object.fromEntries(Object.entries(files).map(([name, content]) => [`${top}/${name}`, content]));

export const tarball = (top, files) => execFileSync("tar", ["-czf", "-", top], { cwd: folder(under(top, files)) });

/** Little-endian fields, each a width in bytes and a value. */
const fields = (...pairs) =>
  Buffer.concat(
    pairs.map(([width, value]) => {
      const bytes = Buffer.alloc(width);
      bytes.writeUIntLE(value, 0, width);
      return bytes;
    }),
  );

/** A zip file without compression: a wheel, a Go module or a jar. */
export function zip(files) {
  const [entries, directory] = [[], []];
  let offset = 0;
  for (const [path, content] of Object.entries(files)) {
    const [name, data] = [Buffer.from(path), Buffer.from(content)];
    const sizes = fields([4, crc32(data)], [4, data.length], [4, data.length], [2, name.length], [2, 0]);
    const header = Buffer.concat([fields([2, 20], [6, 0], [2, 33]), sizes]);
    entries.push(Buffer.concat([fields([4, 0x04034b50]), header, name, data]));
    directory.push(fields([4, 0x02014b50], [2, 20]), header, fields([6, 0], [4, 0], [4, offset]), name);
    offset += entries.at(-1).length;
  }
  const [count, listing] = [entries.length, Buffer.concat(directory)];
  const end = fields([4, 0x06054b50], [4, 0], [2, count], [2, count], [4, listing.length], [4, offset], [2, 0]);
  return Buffer.concat([...entries, listing, end]);
}
