import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import Handlebars from "handlebars";
import { printable } from "./printable.ts";
import { pageOf } from "./view/page.ts";

const TEMPLATES = new URL("./templates/", import.meta.url);
/** In the order in which they build on one another. */
const STYLES = ["base", "overview", "sections", "answers", "case", "narrow", "print"];
const SCRIPTS = ["dom", "answers", "case", "map", "main"];

/** A browser reads a carriage return as a line feed before it checks a hash. */
const read = (name: string): string => readFileSync(new URL(name, TEMPLATES), "utf8").replaceAll("\r\n", "\n");
const pinned = (source: string): string => `'sha256-${createHash("sha256").update(source).digest("base64")}'`;

/** The modules import only from one another, so without those lines they make one module. */
const inlined = (name: string): string => read(`script/${name}.js`).replace(/^import .*\n|^export /gm, "");

/** The whole of `report.html`. It follows from the packet's files alone. */
export function renderReport(packet: string): string {
  const { view, map, traces } = pageOf(packet);
  const style = STYLES.map((name) => read(`styles/${name}.css`)).join("");
  const script = SCRIPTS.map(inlined).join("");
  const policy = [
    "default-src 'none'",
    `style-src ${pinned(style)}`,
    `script-src ${pinned(script)}`,
    "base-uri 'none'",
    "form-action 'none'",
    "require-trusted-types-for 'script'",
  ].join("; ");
  const compile = (name: string): HandlebarsTemplateDelegate =>
    Handlebars.compile(read(name), { knownHelpersOnly: true, preventIndent: true, data: false });
  const partials = Object.fromEntries(
    readdirSync(new URL("partials", TEMPLATES)).map((file) => [file.replace(".hbs", ""), compile(`partials/${file}`)]),
  );
  const body = printable(compile("body.hbs")(view, { partials }), true);
  const title = printable(`${view.revision}: ${view.overview.decision}`);
  return compile("page.hbs")({ title, policy, style, script, body, map, traces });
}
