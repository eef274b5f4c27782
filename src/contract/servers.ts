import { child, field, members, type Node, textField } from "./node.ts";

export interface BasePaths {
  /** With each variable at its default, and then at each value of its enum. Each is empty or starts with a slash. */
  listed: string[];
  /** With `{name}` left for the variables that have no enum, and so take any value. */
  open: string[];
}

const MAX_EXPANSIONS = 256;
const ORIGIN = /^(?:[^/]*:)?\/\/[^/]*/;
/** Strictly a relative path, but `api.example.com/v1` is never meant as one. */
const BARE_HOST = /^(?:localhost|[\w.-]+\.[a-z]{2,})(?::\d+)?(?=\/|$)/i;

function basePathOf(url: string): string {
  const path = url.replace(ORIGIN.test(url) ? ORIGIN : BARE_HOST, "").replace(/[?#].*/, "");
  const segments = path.split("/").filter((segment) => !["", ".", ".."].includes(segment));
  return segments.map((segment) => `/${segment}`).join("");
}

function expand(url: string, variables: Node[]): string[] {
  let urls = [url];
  for (const variable of variables) {
    const values = [field(variable, "default") ?? [], field(variable, "enum") ?? []].flat().map(String);
    if (values.length === 0) continue;
    const filled = urls.flatMap((each) => values.map((value) => each.split(`{${variable.key}}`).join(value)));
    urls = [...new Set(filled)].slice(0, MAX_EXPANSIONS);
  }
  return urls.map(basePathOf);
}

export function serverBasePaths(servers: Node): BasePaths {
  const listed = new Set<string>();
  const open = new Set<string>();
  for (const server of members(servers)) {
    const url = (textField(server, "url") ?? "").replace(ORIGIN, "");
    const variables = members(child(server, "variables"));
    for (const path of expand(url, variables)) listed.add(path);
    // A variable at the very start stands for an origin.
    const fixed = variables.filter((each) => field(each, "enum") !== undefined || url.startsWith(`{${each.key}}`));
    for (const path of expand(url, fixed)) if (!listed.has(path)) open.add(path);
  }
  return { listed: listed.size > 0 ? [...listed] : [""], open: [...open] };
}

export const swaggerBasePaths = (root: Node): BasePaths => ({
  listed: [basePathOf(`/${textField(root, "basePath") ?? ""}`.replace(/^\/+/, "/"))],
  open: [],
});
