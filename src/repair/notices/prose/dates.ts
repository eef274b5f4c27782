const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");
const MONTH =
  "(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t(?:ember)?)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)";
const NUMBERS = "one two three four five six seven eight nine ten eleven twelve".split(" ");
const DAY_MS = 86_400_000;

type Reading = (parts: string[], published: string | undefined) => string | undefined;

function day(year: unknown, month: unknown, date: unknown): string | undefined {
  const number = Number(month) || MONTHS.indexOf(String(month).slice(0, 3).toLowerCase()) + 1;
  const time = new Date(Date.UTC(Number(year), number - 1, Number(date)));
  return time.getUTCMonth() === number - 1 ? time.toISOString().slice(0, 10) : undefined;
}

/** A day with no year is the first that lies no more than three months before the announcement. */
function near(published: string | undefined, month: unknown, date: unknown): string | undefined {
  if (!published) return undefined;
  const earliest = Date.parse(published) - 92 * DAY_MS;
  return [-1, 0, 1]
    .map((offset) => day(Number(published.slice(0, 4)) + offset, month, date))
    .find((each) => each && Date.parse(each) >= earliest);
}

function after(published: string, count: string, unit: string): string {
  const amount = Number(count) || NUMBERS.indexOf(count.toLowerCase()) + 1;
  const time = new Date(published);
  if (/^[dw]/i.test(unit)) time.setUTCDate(time.getUTCDate() + amount * (/^w/i.test(unit) ? 7 : 1));
  else time.setUTCMonth(time.getUTCMonth() + amount * (/^y/i.test(unit) ? 12 : 1));
  return time.toISOString().slice(0, 10);
}

/** A month or a quarter stands for its first day, so that nobody is warned late. */
const FORMS = (
  [
    [String.raw`(\d{4})[-/.](\d\d?)[-/.](\d\d?)`, ([year, month, date]) => day(year, month, date)],
    [
      String.raw`(\d\d?)(?:st|nd|rd|th)?[ -](?:of )?(${MONTH})\b\.?(?:,?[ -](\d{4}))?`,
      ([date, month, year], published) => (year ? day(year, month, date) : near(published, month, date)),
    ],
    [
      String.raw`(${MONTH})\.? (\d\d?)(?:st|nd|rd|th)?\b(?:,? ?(\d{4}))?`,
      ([month, date, year], published) => (year ? day(year, month, date) : near(published, month, date)),
    ],
    [String.raw`(${MONTH})\.?,? (?:of )?(\d{4})`, ([month, year]) => day(year, month, 1)],
    [String.raw`Q([1-4]),? (?:of )?(\d{4})`, ([quarter, year]) => day(year, Number(quarter) * 3 - 2, 1)],
    [
      String.raw`(\d\d?)([/.])(\d\d?)[/.](\d{4})`,
      ([first, mark, second, year]) => {
        const [dayFirst, monthFirst] = [day(year, second, first), mark === "/" ? day(year, first, second) : undefined];
        return dayFirst && monthFirst && dayFirst !== monthFirst ? undefined : (dayFirst ?? monthFirst);
      },
    ],
    [String.raw`(\d{4})-(\d\d)(?!-)`, ([year, month]) => day(year, month, 1)],
    [
      String.raw`in (\d{1,3}|${NUMBERS.join("|")}) (day|week|month|year)s?`,
      ([count = "", unit = ""], published) => published && after(published, count, unit),
    ],
    ["today|effective immediately", (_, published) => published],
    [String.raw`(?<=\b(?:in|of|during|early|late|mid)[ -])(2\d{3})(?![-/.]\d)`, ([year]) => day(year, 1, 1)],
  ] as [string, Reading][]
).map(([source, read]) => ({ source, read, whole: new RegExp(source, "iy") }));
const ANY_DATE = new RegExp(String.raw`\b(?:${FORMS.map(({ source }) => source).join("|")})(?!\d)`, "gi");

/** The days that a text names, with their offsets. `03/04/2025` names none, since it has two readings. */
export function datesIn(text: string, published?: string): { day: string; at: number }[] {
  return [...text.matchAll(ANY_DATE)].flatMap(({ index }) => {
    for (const { whole, read } of FORMS) {
      whole.lastIndex = index;
      const parts = whole.exec(text);
      if (!parts) continue;
      const found = read(parts.slice(1), published);
      return found ? [{ day: found, at: index }] : [];
    }
    return [];
  });
}

/** The day in a field, which may also hold seconds or milliseconds since 1970. */
export function dayOf(text: string | undefined): string | undefined {
  const epoch = /^@?(\d{9,13})$/.exec(text ?? "")?.[1];
  if (epoch) return new Date(Number(epoch) * (epoch.length > 11 ? 1 : 1000)).toISOString().slice(0, 10);
  return text ? datesIn(text.replace(/^(\d{4})(\d\d)(\d\d)$/, "$1-$2-$3"))[0]?.day : undefined;
}
