import { readFileSync } from "node:fs";
import { Ajv } from "ajv";
import standalone from "ajv/dist/standalone/index.js";
import type { Plugin } from "esbuild";
import Handlebars from "handlebars";
import { caseSchema } from "../../src/fixture/schema/case.ts";
import { fixtureSchema } from "../../src/fixture/schema/fixture.ts";

import { COMPILE_OPTIONS, script, sources, style } from "../../src/report/templates.ts";

function withValidators(source: string): string {
  const ajv = new Ajv({ strict: false, validateSchema: false, messages: false, code: { source: true, esm: true } });
  ajv.addSchema(caseSchema, "case").addSchema(fixtureSchema, "fixture");
  return `${source}
import { caseSchema } from "./case.ts";
import { fixtureSchema } from "./fixture.ts";
${standalone.default(ajv, { validateCase: "case", validateFixture: "fixture" })}
precompiled.set(caseSchema, validateCase).set(fixtureSchema, validateFixture);`;
}

function compiledTemplates(): string {
  const compiled = sources.map(
    ([name, source]) =>
      `${JSON.stringify(name)}: Handlebars.template(${Handlebars.precompile(source, COMPILE_OPTIONS)})`,
  );
  return `import Handlebars from "handlebars/runtime";
export const style = ${JSON.stringify(style)};
export const script = ${JSON.stringify(script)};
export const templates = { ${compiled.join(",")} };`;
}

/** Compiles the schemas and templates that every run needs, which would take a fifth of a second each time. */
export const aheadOfTime: Plugin = {
  name: "ahead-of-time",
  setup({ onLoad }) {
    onLoad({ filter: /fixture[\\/]schema[\\/]precompiled\.ts$/ }, ({ path }) => ({
      contents: withValidators(readFileSync(path, "utf8")),
      loader: "ts",
    }));
    onLoad({ filter: /src[\\/]report[\\/]templates\.ts$/ }, () => ({ contents: compiledTemplates() }));
  },
};
