import { basename } from "node:path";
import { type Language, languageOf, parseSource } from "../../source/languages.ts";
import { ofKinds } from "../../source/literals.ts";

type Range = [start: number, end: number];

const DOUBLE = String.raw`"(?:\\.|[^"\\\n])*"`;
const SINGLE = String.raw`'(?:\\.|[^'\\\n])*'`;
const TRIPLE = String.raw`"""[\s\S]*?"""|'''[\s\S]*?'''`;
const QUOTED = `${DOUBLE}|${SINGLE}`;
/** Where values need no quotes, an apostrophe inside a word opens nothing. */
const LOOSELY_QUOTED = String.raw`(?<!\w)(?:${DOUBLE}|'[^'\n]*')`;
const block = (open: string, close: string): string => String.raw`${open}[\s\S]*?(?:${close}|$(?![\s\S]))`;
const LINE = String.raw`(?<!\b(?:https?|wss?):)//.*`;
const STAR = block(String.raw`/\*`, String.raw`\*/`);
const HASH = String.raw`(?<!\S)#.*`;
const MARKUP = block("<!--", "-->");
const TEMPLATE = [
  block(String.raw`\{#`, String.raw`#\}`),
  block(String.raw`\{\{-? ?(?:/\*|!)`, String.raw`\}\}`),
  block("<%(?:#|--)", "%>"),
].join("|");

/** For files with no parser here: by extension or name, what is a string, and what is a comment outside one. */
const SYNTAXES = (
  [
    [/\.(?:toml|ex|exs|jl|r|graphql|gql|bzl|bazel|nim|coffee)$/, `${TRIPLE}|${QUOTED}`, "#.*"],
    [
      /\.(?:rb|rake|gemspec|cr|pl|pm)$|^(?:gem|rake|vagrant)file$/,
      QUOTED,
      `(?<!\\$)#(?!\\{).*|${block("^=(?:begin|pod|head)", "^=(?:end|cut)")}|${block("^__END__", "(?!)")}`,
    ],
    [/\.(?:tf|tfvars|hcl|nix)$/, DOUBLE, `#.*|${LINE}|(?<![\\w/:])${STAR}`],
    [/\.php$/, QUOTED, `#(?!\\[).*|${LINE}|${STAR}|${MARKUP}`],
    [
      /\.(?:rs|c|h|cc|cpp|hpp|cs|kt|kts|swift|scala|m|mm|zig|fs)$/,
      `"""[\\s\\S]*?"""|${DOUBLE}|'\\\\?.'`,
      `${LINE}|${STAR}`,
    ],
    [
      /\.(?:dart|groovy|gradle|json[c5]?|proto|prisma|bicep|css|scss|less|sol|cue|jsonnet|cls)$|^(?:jenkinsfile|go\.mod)$/,
      `${TRIPLE}|${QUOTED}`,
      `${LINE}|${STAR}`,
    ],
    [
      /\.(?:html?|vue|svelte|astro|cshtml|razor|jsp|erb|ejs|hbs)$/,
      LOOSELY_QUOTED,
      `${MARKUP}|${TEMPLATE}|(?<![^\\s;])(?:${LINE}|${STAR})`,
    ],
    [/\.(?:xml|plist|config|csproj|props|xaml)$/, "(?!)", MARKUP],
    [/\.(?:sql|lua|hs|elm)$/, QUOTED, `${block("--\\[\\[", "\\]\\]")}|--.*|${STAR}|${block("\\{-", "-\\}")}`],
    [/\.(?:clj[sc]?|edn|el|lisp|scm|rkt)$/, DOUBLE, ";.*"],
    [/\.(?:erl|hrl)$/, DOUBLE, "%.*"],
    [/\.mli?$/, DOUBLE, block("\\(\\*", "\\*\\)")],
    [/\.(?:vb|vbs|bas)$/, DOUBLE, "'.*"],
    [/\.(?:bat|cmd)$/, "(?!)", "^[ \\t@]*(?:[Rr][Ee][Mm]\\b|::).*"],
    [/\.psm?1$/, LOOSELY_QUOTED, `${block("<#", "#>")}|${HASH}`],
    [/\.(?:ini|cfg|conf|properties|service)$/, LOOSELY_QUOTED, `(?<!\\S)[#;].*|^[ \\t]*!.*`],
    [
      /\.(?:ya?ml|(?:ba|z|k)?sh|env|mk|j2|tpl)$|^\.env|dockerfile|^makefile$/,
      LOOSELY_QUOTED,
      `${TEMPLATE.replace("\\{#", "(?<!\\$)\\{#")}|(?<![^\\s;"'])#.*`,
    ],
    [/^/, LOOSELY_QUOTED, `${HASH}|(?<![^\\s;])(?:${LINE}|/\\*\\s${block("", "\\*/")})`],
  ] as const
).map(([names, strings, comments]) => ({ names, pattern: new RegExp(`(${comments})|${strings}`, "gm") }));

const COMMENT_KINDS: Record<Language, string[]> = {
  javascript: ["comment"],
  python: ["comment"],
  go: ["comment"],
  java: ["line_comment", "block_comment"],
};

function parsedComments(file: string, text: string, language: Language): Range[] {
  const root = parseSource(file, text);
  if (!root) return [];
  const docstring = { rule: { kind: "string", inside: { kind: "expression_statement" } } };
  return [...ofKinds(root, COMMENT_KINDS[language]), ...(language === "python" ? root.findAll(docstring) : [])]
    .map((node): Range => [node.range().start.index, node.range().end.index])
    .sort(([left], [right]) => left - right);
}

/** All of a notebook but the code of its code cells, whose lines are JSON strings. */
function notebookComments(text: string): Range[] {
  const ranges: Range[] = [];
  let done = 0;
  for (const cell of text.matchAll(/"cell_type":\s*"code"[\s\S]*?"source":\s*\[?((?:\s*"(?:\\.|[^"\\])*",?)*)/dg)) {
    const [start, end] = cell.indices?.[1] ?? [0, 0];
    ranges.push([done, start]);
    for (const { 0: comment, index } of (cell[1] as string).matchAll(/(?<=[ "]|\\n)#(?:\\[^n]|[^"\\])*/g))
      ranges.push([start + index, start + index + comment.length]);
    done = end;
  }
  return [...ranges, [done, text.length]];
}

function commentsOf(file: string, text: string): Range[] {
  const language = languageOf(file);
  if (language) return parsedComments(file, text, language);
  const name = basename(file)
    .toLowerCase()
    .replace(/(?<=.)\.(?:example|sample|template|dist)$/, "");
  if (name.endsWith(".ipynb")) return notebookComments(text);
  const { pattern } = SYNTAXES.find(({ names }) => names.test(name)) as (typeof SYNTAXES)[number];
  return [...text.replace(/^\ufeff/, " ").matchAll(pattern)].flatMap(({ 1: comment, index }): Range[] =>
    comment ? [[index, index + comment.length]] : [],
  );
}

const FEW = 20;

/** Whether a place is in a comment, where that is plain to see. Parsing is by far the slowest step. */
function atAGlance(text: string, offset: number, language: Language): boolean | undefined {
  const before = text.slice(0, offset);
  const line = before.slice(before.lastIndexOf("\n") + 1);
  const isOpen = (quote: string): boolean => before.split(quote).length % 2 === 0;
  if (language === "python") {
    if (isOpen('"""') || isOpen("'''") || /^\s*\w?["']/.test(line)) return undefined;
    return line.includes("#") ? /^[^"']*#/.test(line) || undefined : false;
  }
  const inBlock = before.lastIndexOf("/*") > before.lastIndexOf("*/");
  if (!inBlock && !/(?<!\b(?:https?|wss?):)\/\//.test(line)) return false;
  if (isOpen("`") || isOpen('"""')) return undefined;
  return (inBlock ? /^\s*\/?\* /.test(line) : /^[^"'`/<>]*(?<!:)\/\//.test(line)) || undefined;
}

/** The places that lie in no comment and no docstring, in the file's order. */
export function outsideComments<Place extends { start: number }>(file: string, text: string, places: Place[]): Place[] {
  if (places.length === 0) return places;
  const language = languageOf(file);
  const sorted = places.toSorted((left, right) => left.start - right.start);
  const seen = language && places.length <= FEW && sorted.map(({ start }) => atAGlance(text, start, language));
  if (seen && !seen.includes(undefined)) return sorted.filter((_, index) => !seen[index]);
  const comments = commentsOf(file, text);
  let next = 0;
  return sorted.filter(({ start }) => {
    while ((comments[next]?.[1] ?? Infinity) <= start) next++;
    return (comments[next]?.[0] ?? Infinity) > start;
  });
}
