import { readFileSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { setFlagsFromString } from "node:v8";
import { transformSync } from "esbuild";
import { parseSync, Visitor } from "rolldown/utils";
import { bytecodeFile, scriptOf } from "./bytecode.ts";

const SCOPE = "exports, require, module, __filename, __dirname";

/** A script that was loaded from bytecode cannot `import()`, so it is handed a function that does. */
function withoutImportCalls(code: string): string {
  const starts: number[] = [];
  new Visitor({ ImportExpression: ({ start }) => starts.push(start) }).visit(parseSync("chunk.cjs", code).program);
  return starts.reduceRight((rest, start) => `${rest.slice(0, start)}__${rest.slice(start)}`, code);
}

/** Moves a chunk's code into a script with its bytecode beside it, and leaves a chunk that runs the script. */
export function precompile(chunk: string): void {
  const file = chunk.replace(/\.cjs$/, ".script.js");
  // Names and short lines stay, so that a crash can be read.
  const { code } = transformSync(readFileSync(chunk), { minifyWhitespace: true, minifySyntax: true, lineLimit: 200 });
  writeFileSync(file, `(function (${SCOPE}, __import) {${withoutImportCalls(code)}})`);
  writeFileSync(
    chunk,
    `const script = require("./bytecode.cjs").scriptOf(__dirname + "/${basename(file)}");
script.runInThisContext()(${SCOPE}, (name) => import(name));\n`,
  );
  // V8 would leave each function until its first call. It also refuses bytecode that was saved under other flags.
  setFlagsFromString("--no-lazy");
  const script = scriptOf(file);
  setFlagsFromString("--lazy");
  writeFileSync(bytecodeFile(file, readFileSync(file)), script.createCachedData());
}
