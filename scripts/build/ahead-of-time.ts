import { readFileSync } from "node:fs";
import { Ajv } from "ajv";
import standalone from "ajv/dist/standalone/index.js";
import Handlebars from "handlebars";
import type { Plugin } from "rolldown";
import { caseSchema } from "../../src/fixture/schema/case.ts";
import { fixtureSchema } from "../../src/fixture/schema/fixture.ts";
import type { Schema } from "../../src/fixture/schema/parts.ts";
import { COMPILE_OPTIONS, script, sources, style } from "../../src/report/templates.ts";

/** Under `not` Ajv describes no error, which is most of a validator's code. */
const verdictOnly = ({ definitions, ...schema }: Schema): Schema => ({ definitions, not: { not: schema } });

function withValidators(source: string): string {
  const ajv = new Ajv({
    strict: false,
    validateSchema: false,
    messages: false,
    inlineRefs: false,
    code: { source: true, esm: true },
  });
  ajv.addSchema(verdictOnly(caseSchema), "case").addSchema(verdictOnly(fixtureSchema), "fixture");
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
  load(file) {
    if (/fixture[\\/]schema[\\/]precompiled\.ts$/.test(file)) return withValidators(readFileSync(file, "utf8"));
    return /src[\\/]report[\\/]templates\.ts$/.test(file) ? compiledTemplates() : null;
  },
};
