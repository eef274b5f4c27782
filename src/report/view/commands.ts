import type { RunFacts, SentRequest } from "../../model/evidence.ts";
import type { Side } from "../../model/fixture.ts";
import { type Placeholder, placeholdersIn } from "../../model/placeholder.ts";
import { shellWord } from "../../model/words.ts";
import { printable } from "../printable.ts";

/** How this user starts Cutover. */
export const programOf = ({ command }: RunFacts): string => (command.startsWith("pnpm ") ? "pnpm cutover" : "cutover");

/** One word of a shell command, on one line and with nothing invisible in it. */
export function quoted(text: string): string {
  if (printable(text) === text) return shellWord(text);
  const bytes = (character: string): string => Buffer.from(character).toString("hex").replace(/../g, "\\x$&");
  const escaped = text.replace(/[\\']/g, "\\$&").replace(/[^ -~]/gu, bytes);
  return `$'${escaped}'`;
}

/** The two sides share a placeholder but need not share the credential, so each has its own variable. */
function variableFor({ text, kind, label }: Placeholder, side: Side): string {
  const tag = text.split("_").at(-2) as string;
  const words = kind === "credential" ? [side, label, kind, ...(tag === "1" ? [] : [tag])] : [side, kind, tag];
  return words.join("_").replaceAll("-", "_").toUpperCase();
}

function withVariables(text: string, side: Side): string {
  let [word, rest] = ["", text];
  for (const placeholder of placeholdersIn(text)) {
    const at = rest.indexOf(placeholder.text);
    word += `${at > 0 ? quoted(rest.slice(0, at)) : ""}"$${variableFor(placeholder, side)}"`;
    rest = rest.slice(at + placeholder.text.length);
  }
  return word + (rest || !word ? quoted(rest) : "");
}

/** Sends the same request again. The origin and every secret come from variables. */
export function curlFor({ method, path, headers, body, base64 }: SentRequest, side: Side): string {
  const verb = method === "HEAD" ? ["--head"] : method === "GET" && !body ? ["-i"] : ["-i", "-X", quoted(method)];
  const literal = [...(/[[\]{}]/.test(path) ? ["--globoff"] : []), ...(/\/\./.test(path) ? ["--path-as-is"] : [])];
  const url = `"$${side.toUpperCase()}_URL"${withVariables(path, side)}`;
  const lines = [["curl", ...verb, ...literal, url].join(" ")];
  for (const [name, value] of Object.entries(headers))
    lines.push(`-H ${withVariables(value === "" ? `${name};` : `${name}: ${value}`, side)}`);
  if (!body) return lines.join(" \\\n  ");
  // Unless it is told otherwise, curl calls any body a form.
  if (!("content-type" in headers)) lines.push("-H content-type:");
  if (!base64 && !body.includes("\0")) return [...lines, `--data-raw ${withVariables(body, side)}`].join(" \\\n  ");
  const encoded = base64 ? body : Buffer.from(body).toString("base64");
  return `printf %s ${quoted(encoded)} | base64 -d | ${[...lines, "--data-binary @-"].join(" \\\n  ")}`;
}
