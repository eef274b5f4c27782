import type { Assessment } from "../../grading/assessment.ts";
import { isExpired } from "../../grading/waivers.ts";
import type { RunRecord } from "../../packet/format.ts";
import { NOISE, ruleText } from "./rule-text.ts";
import { clip, count, firstOf } from "./text.ts";

const MOST_ENTRIES = 1000;
const MOST_NOISE = 200;

interface Entry {
  name: string;
  what: string;
  where?: string;
  why?: string;
  owner?: string;
  expired?: boolean;
}

/** All that let a difference through, with how often it did. */
export function rulesView({ rules, facts }: RunRecord, { uses, noise }: Assessment) {
  const group = (title: string, about: string, entries: Entry[], counts: number[], most = MOST_ENTRIES) => {
    const counted = entries.map((entry, index) => ({
      ...entry,
      what: clip(entry.what, 500),
      uses: counts[index] ? count(counts[index]) : undefined,
    }));
    return { title, about, ...firstOf(counted, most) };
  };
  const declarations = rules.declarations.map(({ operation, identity, at, owner, reason }, index) => ({
    name: `${index + 1}`,
    what: operation,
    where: [identity && `as ${identity}`, at && `at ${at}`].filter(Boolean).join(", "),
    why: reason,
    owner,
  }));
  const exceptions = rules.exceptions.map((exception, index) => ({
    name: `${index + 1}`,
    what: `${exception.at}: ${exception.legacy} → ${exception.candidate}`,
    where: exception.case
      ? `in ${exception.case}${exception.step ? `, step ${exception.step}` : ""}`
      : "in the whole run",
    why: exception.reason,
    owner: `${exception.owner}, until ${exception.expires}`,
    expired: isExpired(exception, Date.parse(facts.startedAt)),
  }));
  const written = rules.compare.map((rule, index) => ({
    name: `${index + 1}`,
    what: ruleText(rule),
    where: rule.operation && `in ${rule.operation}`,
    why: rule.reason,
  }));
  const learned = noise.map(({ at, kind }, index) => ({
    name: kind,
    what: at,
    why: kind === noise[index - 1]?.kind ? "As above." : NOISE[kind],
  }));
  const absorbed = noise.map((each) => each.absorbed);
  const groups = [
    group("Declarations", "intended changes of access", declarations, uses.declarations),
    group("Exceptions", "single differences, accepted for a time", exceptions, uses.exceptions),
    group("Comparison rules", "written in the fixture", written, uses.compare),
    group("Learned noise", "where the legacy differs from itself", learned, absorbed, MOST_NOISE),
  ];
  return {
    groups: groups.filter(({ shown }) => shown.length > 0),
    absent: groups.flatMap(({ title, shown }) => (shown.length > 0 ? [] : [`no ${title.toLowerCase()}`])).join(", "),
  };
}
