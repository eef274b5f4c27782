import { readdirSync, readFileSync } from "node:fs";
import Handlebars from "handlebars";
import { ownFile } from "../io/own-file.ts";

// The build replaces this module with what it computes, so that a run reads and compiles nothing.

const FOLDER = ownFile("report/templates/");
/** In the order in which they build on one another. */
const STYLES = ["base", "overview", "sections", "answers", "case", "narrow", "print"];
const SCRIPTS = ["dom", "answers", "case", "map", "main"];
export const COMPILE_OPTIONS = { knownHelpersOnly: true, preventIndent: true, data: false };

/** A browser reads a carriage return as a line feed before it checks a hash. */
const read = (name: string): string => readFileSync(new URL(name, FOLDER), "utf8").replaceAll("\r\n", "\n");

/** The modules import only from one another, so without those lines they make one module. */
const inlined = (name: string): string => read(`script/${name}.js`).replace(/^import .*\n|^export /gm, "");

export const style = STYLES.map((name) => read(`styles/${name}.css`)).join("");
export const script = SCRIPTS.map(inlined).join("");

export const sources = [
  "page.hbs",
  "body.hbs",
  ...readdirSync(new URL("partials", FOLDER)).map((file) => `partials/${file}`),
].map((file) => [file.replace(/^partials\/|\.hbs$/g, ""), read(file)] as const);

/** The page, its body and the partials, by name. */
export const templates: Record<string, HandlebarsTemplateDelegate> = Object.fromEntries(
  sources.map(([name, source]) => [name, Handlebars.compile(source, COMPILE_OPTIONS)]),
);
