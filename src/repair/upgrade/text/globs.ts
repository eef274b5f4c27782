import { posix } from "node:path";

/** `*` stands for any text. With `separator`, it stops there and `**` does not. */
export function wildcard(pattern: string, separator?: "/"): RegExp {
  const source = pattern.replace(/\*\*\/|\*+|[^\w]/g, (part) => {
    if (part[0] !== "*") return `\\${part}`;
    if (part === "**/") return "(?:.*/)?";
    return separator && part === "*" ? "[^/]*" : ".*";
  });
  return new RegExp(`^${source}$`, separator ? "" : "i");
}

/** The manifests that a workspace in `folder` takes in. A pattern that begins with `!` leaves out. */
export function members(folder: string, patterns: string[], manifests: string[]): string[] {
  const rules = patterns.map((pattern) => ({
    isOut: pattern[0] === "!",
    test: wildcard(posix.join(folder, pattern.replace(/^!/, "")).replace(/\/$/, ""), "/"),
  }));
  return manifests.filter((manifest) => {
    const home = posix.dirname(manifest);
    const matching = rules.filter(({ test }) => test.test(home) || test.test(`${home}/`));
    return home !== folder && matching.length > 0 && !matching.some(({ isOut }) => isOut);
  });
}
