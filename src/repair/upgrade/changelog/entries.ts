import { compareNumbers, numbersOf, type Scheme } from "../versions.ts";

/** A changelog, or the notes of one release. */
export interface Notes {
  /** The package and file, or the release's URL. */
  source: string;
  text: string;
  /** Given for the notes of one release, which have no heading to say so. */
  version?: string;
}

/** A bullet or a paragraph, exactly as written. */
export interface Entry {
  text: string;
  version: string;
  source: string;
  line: number;
  /** The heading and the bullets that it stands under. */
  context: string;
}

const VERSION =
  /^\W*(?:(?:version|release|changes in|[@\w/.-]+)[\s@:]+)?\W*v?(\d+\.\d+(?:\.\d+)*(?:-[a-z][\w.]*|\.?(?:a|b|rc|dev)\d+)?)/i;
const ABOUT_A_RUNTIME = /^\W*(python|node(\.?js)?|java|go|rust|typescript|from|to) v?\d/i;
const BARE_VERSION = /^\W{0,2}(?:version )?v?\d+\.\d+\S*(?:\s+[-–/(].{0,30})?\s*$/i;
const UNDERLINE = /^(={3,}|-{3,}|~{3,}|\^{3,}|\+{3,})\s*$/;
const BULLET = /^(\s*)(?:[-*+•]|\d+\.)\s+/;

function headingOf(line: string, next: string): string | undefined {
  if (/^#{1,6}\s/.test(line)) return line.replace(/^#+\s*(<a [^>]*><\/a>)?/, "");
  if (BULLET.test(line)) return undefined;
  return (/^\S/.test(line) && UNDERLINE.test(next)) || BARE_VERSION.test(line) ? line : undefined;
}

export function entriesOf({ source, text, version: fixed }: Notes): Entry[] {
  const lines = text.replace(/^\ufeff/, "").split("\n");
  const entries: Entry[] = [];
  let [version, heading, isFenced] = [fixed, "", false];
  let open: Entry | undefined;
  let above: { indent: number; text: string }[] = [];
  for (const [index, line] of lines.entries()) {
    const isFence = /^\s*```/.test(line);
    if (isFence) isFenced = !isFenced;
    const title = isFenced ? undefined : headingOf(line, lines[index + 1] ?? "");
    if (title !== undefined) {
      const named = fixed || ABOUT_A_RUNTIME.test(title) ? undefined : VERSION.exec(title.slice(0, 200))?.[1];
      if (!fixed && (named || /unreleased/i.test(title))) version = named;
      [heading, above] = [named ? "" : title, []];
    }
    if (
      isFence ||
      isFenced ||
      title !== undefined ||
      !version ||
      /^\s*$|^\[.+\]: /.test(line) ||
      UNDERLINE.test(line)
    ) {
      open = undefined;
      continue;
    }
    const bullet = BULLET.exec(line);
    if (open && !bullet) {
      open.text += `\n${line}`;
      continue;
    }
    const indent = bullet?.[1]?.length ?? -1;
    above = above.filter((each) => each.indent < indent);
    const context = [heading, ...above.map((each) => each.text)].join("\n");
    open = { text: line.slice(bullet?.[0].length), version, source, line: index + 1, context };
    entries.push(open);
    if (bullet || /:\W*$/.test(line)) above.push({ indent, text: line });
  }
  return entries.map((entry) => ({ ...entry, text: entry.text.trim() }));
}

/** What the releases after `from`, up to `to`, say. */
export function entriesBetween(notes: Notes, scheme: Scheme, from: string, to: string): Entry[] {
  const compare = (left: string, right: string): number =>
    scheme.isValid(left) && scheme.isValid(right)
      ? scheme.compare(left, right)
      : compareNumbers(numbersOf(left), numbersOf(right));
  return entriesOf(notes).filter(({ version }) => compare(version, from) > 0 && compare(version, to) <= 0);
}
