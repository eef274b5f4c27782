import { execFileSync } from "node:child_process";
import { chmodSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type BuildOptions, build } from "rolldown";
import { aheadOfTime } from "./build/ahead-of-time.ts";
import { precompile } from "./build/precompile.ts";

/** Every replay loads these, and hundreds of small files load slowly. The others stay as they are installed. */
const BUNDLED = [
  "ajv",
  "ajv-formats",
  "commander",
  "fastest-levenshtein",
  "handlebars",
  "picocolors",
  "tinyglobby",
  "yaml",
];
/** These have no CommonJS form, and Node 22 can require an ES module only from 22.12. */
const ES_ONLY = ["@apidevtools/json-schema-ref-parser", "parse5"];
/** With what they import, these are all that a replay runs. */
const REPLAY = /src[\\/](cli[\\/]replay|contract[\\/]diff[\\/](diff|coverage))\.ts$/;
/** These are all that `--help` runs. */
const DECLARATIONS = /src[\\/](version|model[\\/]errors|cli[\\/](declare[\\/]|terminal))/;

const out = process.argv[2] ?? "dist";
const bundle = join(out, "src/bundle");
const { dependencies } = JSON.parse(readFileSync("package.json", "utf8"));
for (const built of ["src", "graders"]) rmSync(join(out, built), { recursive: true, force: true });

const installed = Object.keys(dependencies).filter((name) => ![...BUNDLED, ...ES_ONLY].includes(name));
const common = {
  platform: "node",
  transform: { target: "node20" },
  external: (id) => !id.startsWith("undici/lib/") && installed.some((name) => `${id}/`.startsWith(`${name}/`)),
} satisfies BuildOptions;

// CommonJS starts sooner, and only a script can be loaded from bytecode.
await build({
  ...common,
  input: "src/targets/host.ts",
  output: { file: join(out, "src/targets/host.cjs"), format: "cjs" },
});
const { output } = await build({
  ...common,
  input: { cli: "src/cli/main.ts", library: "src/index.ts", bytecode: "scripts/build/bytecode.ts" },
  plugins: [aheadOfTime],
  checks: { ineffectiveDynamicImport: false },
  output: {
    dir: bundle,
    format: "cjs",
    entryFileNames: "[name].cjs",
    chunkFileNames: "[name].cjs",
    comments: false,
    codeSplitting: {
      groups: [
        { name: "start", test: DECLARATIONS, priority: 1 },
        { name: "core", test: REPLAY },
      ],
    },
  },
});
const chunks = output.filter((each) => each.type === "chunk");
for (const chunk of ["start", "core"]) precompile(join(bundle, `${chunk}.cjs`));

chmodSync(join(bundle, "cli.cjs"), 0o755);
writeFileSync(
  join(bundle, "index.js"),
  `import { createRequire } from "node:module";
export const { ${chunks.find(({ name }) => name === "library")?.exports} } = createRequire(import.meta.url)("./library.cjs");\n`,
);

const packages = new Set(
  chunks
    .flatMap(({ moduleIds }) => moduleIds)
    .flatMap((file) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []),
);
const licences = [...packages].sort().flatMap((folder) =>
  readdirSync(folder)
    .filter((name) => /^licen[cs]e/i.test(name))
    .map((name) => `${folder.split("node_modules/").at(-1)}\n\n${readFileSync(join(folder, name), "utf8")}`),
);
writeFileSync(join(bundle, "LICENSES.txt"), licences.join("\n\n"));

execFileSync(
  process.execPath,
  ["node_modules/typescript/bin/tsc", "--project", "tsconfig.build.json", "--outDir", out],
  { stdio: "inherit" },
);
