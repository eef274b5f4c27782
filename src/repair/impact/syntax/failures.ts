const STATUS = String.raw`status_?(?:code)?(?:\(\))? *(?:\/+ *100 *)?`;
const IS_OK = String.raw`[\w?]\.(?:ok|is_?success(?:ful)?|is2xxSuccessful)\b`;
const GOOD = String.raw`[([{ ]*(?:2(?:\d\d)?\b|[\w.]*(?:ok|created)\b)`;
const BAD = String.raw`(?:[45]|(?:http\w*|codes)\.(?![\w.]*(?:ok|created|accepted|no_?content)\b))`;
const FAILS = new RegExp(
  [
    String.raw`(?:!|not )[\w.?]*${IS_OK}|${IS_OK} *(?:===?|is) false|is_(?:client_|server_)?error`,
    // A status that is compared with a word is the body's own.
    String.raw`${STATUS}(?:>(?!=? *(?:1|200))|(?:!=|not in)(?![=([{ ]*["'\x60]|=? *${BAD})|(?:===?|in)[([{ ]*${BAD})`,
  ].join("|"),
  "i",
);
const SUCCEEDS = new RegExp(`${IS_OK}|${STATUS}(?:<=? *[2-5]|(?:===?|in)${GOOD}|!==? *${BAD})`, "i");

/** The branch of a condition that runs when a request has failed, if its text tells. */
export function failingBranch(test: string): "yes" | "no" | undefined {
  const negated = /^\(?(?:!|not )\(?([^()]*)\)*$/.exec(test)?.[1];
  if (negated && failingBranch(negated) === "no") return "yes";
  return FAILS.test(test) ? "yes" : SUCCEEDS.test(test) ? "no" : undefined;
}
