import { execFileSync } from "node:child_process";
import { chmodSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { aheadOfTime } from "./build/ahead-of-time.ts";

/** Every replay loads these, and hundreds of small files load slowly. The others stay as they are installed. */
const BUNDLED = [
  "ajv",
  "ajv-formats",
  "commander",
  "fastest-levenshtein",
  "handlebars",
  "picocolors",
  "tinyglobby",
  "undici",
  "yaml",
];

const out = process.argv[2] ?? "dist";
const { dependencies } = JSON.parse(readFileSync("package.json", "utf8"));
for (const built of ["src", "graders"]) rmSync(join(out, built), { recursive: true, force: true });

const { metafile } = await build({
  entryPoints: {
    "cli/main": "src/cli/main.ts",
    "bundle/index": "src/index.ts",
    "targets/host": "src/targets/host.ts",
  },
  outdir: join(out, "src"),
  chunkNames: "bundle/[name]-[hash]",
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20",
  // Names stay, so that a crash can be read.
  minifyWhitespace: true,
  minifySyntax: true,
  lineLimit: 200,
  external: Object.keys(dependencies).filter((name) => !BUNDLED.includes(name)),
  banner: {
    js: 'import { createRequire as requireFor } from "node:module"; const require = requireFor(import.meta.url);',
  },
  plugins: [aheadOfTime],
  metafile: true,
});

const packages = new Set(
  Object.keys(metafile.inputs).flatMap((file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []),
);
const licences = [...packages].sort().flatMap((folder) =>
  readdirSync(folder)
    .filter((name) => /^licen[cs]e/i.test(name))
    .map((name) => `${folder.split("node_modules/").at(-1)}\n\n${readFileSync(join(folder, name), "utf8")}`),
);
writeFileSync(join(out, "src/bundle/LICENSES.txt"), licences.join("\n\n"));

execFileSync(
  process.execPath,
  ["node_modules/typescript/bin/tsc", "--project", "tsconfig.build.json", "--outDir", out],
  { stdio: "inherit" },
);

chmodSync(join(out, "src/cli/main.js"), 0o755);
