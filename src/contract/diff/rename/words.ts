import { RecentMap } from "../../../model/maps.ts";

/** Each name is judged against many others. */
function remembered(work: (text: string) => string[]): (text: string) => string[] {
  const known = new RecentMap<string, string[]>(5000);
  return (text) => {
    const words = known.get(text) ?? work(text);
    known.set(text, words);
    return words;
  };
}

const singular = (word: string): string =>
  word
    .replace(/(?<=..)ies$/, "y")
    .replace(/(?<=ss|x|ch|sh|tus)es$/, "")
    .replace(/(?<=.[^su])s$/, "");

/** The words of a name as written: `userIDs`, `user_ids` and `User-Ids` all give "user" and "ids". */
export const spelledWords = remembered(
  (text) =>
    text
      .replace(/(\p{Ll}|\d)(\p{Lu})|(\p{Lu})(\p{Lu}(?!s\b)\p{Ll})/gu, "$1$3 $2$4")
      .toLowerCase()
      .match(/\p{L}+|\d+/gu) ?? [],
);

export const wordsOf = remembered((text) => spelledWords(text).map(singular));

/** The share of their members that two lists have in common. */
export function overlap(one: readonly string[], other: readonly string[]): number {
  const [mine, theirs] = [new Set(one), new Set(other)];
  const shared = [...mine].filter((member) => theirs.has(member)).length;
  return shared / (mine.size + theirs.size - shared || 1);
}

/** Each line has ways to say one thing. The first stands for the others. */
const SYNONYMS = [
  "email, e mail, mail, email address, email addr, mail address",
  "phone, tel, telephone, phone number, phone no, phone num, telephone number",
  "postcode, zip, zipcode, zip code, postal code, post code",
  "first name, firstname, given name, forename",
  "last name, lastname, family name, surname",
  "username, user name, login name",
  "birthday, dob, date of birth, birth date, birthdate",
  "created, created at, created on, created date, created time, creation date, creation time, create time, date created",
  "updated, updated at, updated on, updated date, updated time, update time, modified, modified at, last modified, last updated",
  "expiry, expire, expire at, expiration, expiration date, expiry date, expiration time",
  "limit, per page, page size, pagesize, max result, page limit",
  "page, page number, page no, page num",
  "offset, skip",
  "query, q, search, search query, search term, keyword",
  "sort, sort by, order by",
  "id, identifier",
  "url, uri, href, link",
  "quantity, qty",
  "amount, amt",
  "description, desc, descr",
  "message, msg",
  "number, num, nr",
  "address, addr",
  "currency, currency code, ccy",
  "country, country code",
  "language, lang, language code",
  "latitude, lat",
  "longitude, lng, lon",
  "password, passwd, pwd",
  "organization, organisation, org",
  "reference, ref",
  "image, img, picture, photo",
  "metadata, meta, meta data",
  "configuration, config",
  "information, info",
  "account, acct",
  "customer, cust",
  "transaction, txn, tx",
  "minimum, min",
  "maximum, max",
  "color, colour",
  "canceled, cancelled",
  "timezone, time zone, tz",
  "ip, ip address",
  "type, kind",
].map((line) => line.split(", "));

const STANDS_FOR = new Map(SYNONYMS.flatMap((line) => line.map((phrase) => [phrase, line[0] as string])));
const PHRASES = new RegExp(
  `(?<=^| )(${[...STANDS_FOR.keys()].sort((one, other) => other.length - one.length).join("|")})(?= |$)`,
  "g",
);

const wordSet = (text: string): ReadonlySet<string> => new Set(text.split(" "));

/** Words that say how a name is built, and not what it is of. */
const FILLER = wordSet("x is has the of value list str string text flag");

/** What a name means, as words. */
export const meaningOf = remembered((name) => {
  const words = wordsOf(name)
    .join(" ")
    .replace(PHRASES, (phrase) => STANDS_FOR.get(phrase) as string)
    .split(" ");
  const telling = words.filter((word) => !FILLER.has(word));
  return telling.length > 0 ? telling : words;
});

/** Added to a name, these leave it the name of the same thing. */
export const HARMLESS = wordSet(
  "user customer account contact full display primary main current item information detail data",
);

/** Objects that only group fields. */
export const WRAPPERS = wordSet(
  "data attribute metadata detail information result payload body option setting param parameter profile pagination paging filter",
);

/** Names that say little without their owner. */
export const VAGUE = wordSet(
  "id name type status state url code key title description value count total created updated date number at time by",
);

/** Someone other than whom an object is about: a user's `email` is not that of the `manager`. */
export const PARTIES = wordSet(
  "manager supervisor owner admin author reviewer approver assignee agent parent guardian spouse partner emergency " +
    "employer company organization vendor supplier merchant seller buyer sender recipient referrer beneficiary support",
);

/** Words of one line may name the same thing, if something else says so too. */
export const NEIGHBOURS = [
  "status state",
  "total amount sum price cost",
  "name title label",
  "note comment remark description",
  "count quantity",
  "customer client buyer user",
].map(wordSet);

export const UNITS = wordSet(
  "cent minor dollar ms milli millisecond second sec minute hour day byte kb mb gb gram kg lb cm mm km mile percent bp",
);

/** Two words of one line name different things, however alike all else is. */
export const CONTRASTS = [
  "billing shipping mailing home work",
  "first last middle next previous prev",
  "start end",
  "from to",
  "minimum maximum",
  "before after",
  "old new",
  "source target destination",
  "sender recipient receiver",
  "buyer seller",
  "payer payee",
  "created updated deleted expiry",
  "enabled disabled",
  "active inactive",
  "public private",
  "visible hidden",
  "include exclude",
  "allow deny",
  "net gross",
  "input output",
  "request response",
  "primary secondary backup",
  "parent child",
  "latitude longitude",
  "width height",
  "debit credit",
].map(wordSet);
