const MONTH = "(?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)";
const CLOCK = String.raw`\d{2}:\d{2}:\d{2}(?:[.,]\d+)?`;
const ISO = String.raw`\d{4}[-/]\d{2}[-/]\d{2}[T ]\d{2}:\d{2}(?::\d{2}(?:[.,]\d+)?)?(?: ?(?:Z|UTC|[+-]\d{2}:?\d{2}))?`;
const HTTP_DATE = String.raw`(?:[A-Z][a-z]{2}, )?\d{1,2}[ -]${MONTH}[ -]\d{4} ${CLOCK}(?: (?:GMT|UTC|[+-]\d{4}))?`;
const DATE_STRING = String.raw`[A-Z][a-z]{2} ${MONTH} \d{2} \d{4} ${CLOCK} GMT[+-]\d{4}`;
const COMPACT = String.raw`\d{8}T\d{6}Z`;

/** Finds the times inside a text. */
export const TIME_SOURCE = [ISO, HTTP_DATE, DATE_STRING, COMPACT, CLOCK].join("|");
const WHOLE_TIME = new RegExp(`^(?:${TIME_SOURCE})$`);
const EPOCH = /^[1-4]\d{9}(?:(\d{3}){1,3}|\.\d+)?$/;

export interface Time {
  /** Epoch milliseconds. A time without a zone is read as UTC. */
  instant: number;
  /** Its spelling without its digits and its fraction. */
  format: string;
  fraction: string;
  /** The step of its last field in milliseconds, or 0 below a second. */
  resolution: number;
}

/** `now` supplies the day of a time that has none. */
export function parseTime(token: string, now: number): Time | undefined {
  if (EPOCH.test(token)) {
    const [whole = "", fraction = ""] = token.split(".");
    const instant = Number(token) * 10 ** (13 - whole.length);
    return { instant, format: `epoch of ${whole.length} digits`, fraction, resolution: token.length === 10 ? 1000 : 0 };
  }
  if (!WHOLE_TIME.test(token)) return undefined;
  const fraction = /[.,](\d+)/.exec(token)?.[1] ?? "";
  const zone = /(?<=:\d\d(?:[.,]\d+)?) ?(?:Z|UTC|GMT|(?:GMT)?[+-]\d{2}:?\d{2})$/.exec(token)?.[0] ?? "";
  const local = token.slice(0, token.length - zone.length);
  const instant = Date.parse(standardSpelling(local, zone.trim(), now));
  if (Number.isNaN(instant)) return undefined;
  const format =
    local
      .replace(/[.,]\d+/, "")
      .replace(/\d+/g, "0")
      .replace(/[A-Z][a-z]{2}/g, "A") + zone;
  const hasSeconds = /:\d\d:\d\d|T\d{6}/.test(local);
  return { instant, format, fraction, resolution: fraction ? 0 : hasSeconds ? 1000 : 60_000 };
}

function standardSpelling(local: string, zone: string, now: number): string {
  if (/[a-z]/.test(local)) return `${local} ${zone || "GMT"}`;
  if (local.endsWith("Z")) return local.replace(/(....)(..)(..)T(..)(..)/, "$1-$2-$3T$4:$5:");
  const dated = local[2] === ":" ? `${new Date(now).toISOString().slice(0, 10)}T${local}` : local;
  return dated.replaceAll("/", "-").replace(" ", "T").replace(",", ".") + (zone === "UTC" ? "Z" : zone || "Z");
}

/** Some servers trim the zeros that end a fraction, so that its length varies by a digit or two. */
export function sameFraction({ fraction: left, format }: Time, { fraction: right }: Time): boolean {
  if (left.length === right.length) return true;
  const mayBeTrimmed = !left.endsWith("0") && !right.endsWith("0") && left !== "" && right !== "";
  return mayBeTrimmed && (format.startsWith("epoch") || Math.abs(left.length - right.length) <= 2);
}
