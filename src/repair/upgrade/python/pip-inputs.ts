import { posix } from "node:path";
import { Files } from "../text/files.ts";
import { tomlStrings } from "../text/strings.ts";
import { VARIABLE } from "../tools/credentials.ts";
import type { Shell } from "../tools/shell.ts";
import { isPyproject, listedRequirements, OWN_PACKAGE } from "./read.ts";
import { inclusion, parseRequirement, requirementLines } from "./requirements.ts";

const INDEX_OPTION =
  /^\s*(-i|--index-url|--extra-index-url|-f|--find-links|--trusted-host|--no-index|--pre)(?:[\s=]+["']?([^\s"']+)["']?)?$/;
const LONG_FORMS: Record<string, string> = { "-i": "--index-url", "-f": "--find-links" };

export interface PipInputs {
  options: string[];
  /** Options that hold a login, which a command line would show to everyone on the machine. */
  env: Record<string, string>;
  required: string[];
  constraints: string[];
  /** Paths and URLs, which pip builds whatever it is told. */
  built: string[];
}

function addOption(inputs: PipInputs, shell: Shell, file: string, flag: string, value: string | undefined): void {
  const option = LONG_FORMS[flag] ?? flag;
  const variable = `PIP_${option.slice(2).replaceAll("-", "_").toUpperCase()}`;
  const earlier = option === "--index-url" ? "" : (inputs.env[variable] ?? shell.settings.env[variable] ?? "");
  if (value === undefined) inputs.options.push(option);
  else if (value.includes("@")) inputs.env[variable] = `${earlier} ${value}`.trim();
  else if (option !== "--find-links" || /^\/|:/.test(value)) inputs.options.push(option, value);
  else inputs.options.push(option, shell.seen(posix.relative(shell.project.folder, posix.dirname(file)), value));
}

/** All that the project's files ask of pip, sorted by kind. */
export function readInputs(shell: Shell): PipInputs {
  const { manifests, declarations } = shell.project;
  const files = new Files(shell.workspace.root, manifests);
  const lines = manifests.flatMap((file) =>
    isPyproject(file)
      ? listedRequirements(tomlStrings(files, file)).map(({ value }) => ({ file, text: value }))
      : requirementLines(files, file).map(({ text }) => ({ file, text })),
  );
  const constraining = new Set(
    lines.map(({ file, text }) => inclusion(file, text)).flatMap((each) => (each?.constrains ? each.file : [])),
  );
  const own = new Set(declarations.filter(({ skip }) => skip === OWN_PACKAGE).map(({ name }) => name));
  const inputs: PipInputs = { options: [], env: {}, required: [], constraints: [], built: [] };
  for (const { file, text: written } of lines) {
    const text = written
      .replace(VARIABLE, (whole, name) => shell.settings.env[name] ?? whole)
      .replace(/\s--hash[= ]\S+/g, "");
    const [, option, value] = INDEX_OPTION.exec(text) ?? [];
    const name = parseRequirement(text, { file, start: 0 }, 0)?.name;
    if (name && own.has(name)) continue;
    if (option) addOption(inputs, shell, file, option, value);
    else if (name && !/^[^;]*@/.test(text)) inputs[constraining.has(file) ? "constraints" : "required"].push(text);
    else if (/^\s*([^-\s]|-e|--editable)/.test(text)) inputs.built.push(text);
  }
  return inputs;
}
