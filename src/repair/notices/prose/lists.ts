import { type Clause, clausesOf } from "./clauses.ts";
import { datesIn } from "./dates.ts";

const SENTENCE_END = /(?<=[.!?])(?<!\b(?:e\.g|i\.e|vs|Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec)\.) /;
/** A longer run of words is no sentence, and is read in pieces. */
const PIECE = /\S.{0,1500}(?= |$)/g;

const OFFERS = /replacement|alternative|instead|(?:migrat|switch|mov)\w+ to/i;

export const isRetiring = (says: Clause["says"]): says is "deprecation" | "shutdown" | "advance-notice" =>
  says !== undefined && says !== "spared" && says !== "release";

/** A list item says what the heading or the lead-in above it says, unless it says something itself. */
function inherit(item: Clause, lead: Clause, line: string, published: string | undefined): Clause {
  if (isRetiring(item.says)) return { ...item, dates: { ...lead.dates, ...item.dates } };
  const day = datesIn(line.replace(/\S*[a-z][\w.]*-\d\S*/gi, ""), published)[0]?.day;
  const dated = day && { [lead.says === "shutdown" ? "shutdown" : "deprecated"]: day };
  return { ...item, says: item.says === "spared" ? item.says : lead.says, dates: { ...lead.dates, ...dated } };
}

export function clausesIn(text: string, published: string | undefined): Clause[] {
  const all: Clause[] = [];
  let lead: Clause | undefined;
  /** Gathers the items of a list of replacements. */
  let offer: Clause | undefined;
  for (const line of text.split("\n")) {
    const sentences = line.split(SENTENCE_END).flatMap((sentence) => sentence.match(PIECE) ?? []);
    const clauses = sentences.flatMap((sentence) => clausesOf(sentence, published));
    const [first] = clauses;
    if (!first) continue;
    const opens = line.endsWith(":");
    const isItem = /^- |^\S+$/.test(line) && !opens;
    const offers = !isRetiring(clauses.at(-1)?.says) && OFFERS.test(sentences.at(-1) ?? "");
    if (isItem && offer) {
      offer.replacements.push(...first.named);
      continue;
    }
    if (lead && (isItem || (opens && !first.says && (!offers || first.named.length > 0))))
      clauses[0] = inherit(first, lead, line, published);
    all.push(...clauses);
    if (isItem) continue;
    const leads = /following|below|[^.!?]$/.test(line);
    lead = leads ? clauses.findLast(({ says }) => says) : undefined;
    if (!leads || !offers) offer = undefined;
    else if (!offer) {
      offer = {
        named: [],
        replacements: [],
        urges: false,
        respectively: false,
        refersBack: false,
        dates: {},
        isOfAll: true,
      };
      all.push(offer);
    }
  }
  return all;
}
