import { secretRemover } from "../model/secrets.ts";
import { Scrubber } from "../sandbox/output.ts";

/** The fields that hold code, output or a person's words. Ids, paths and digests stay as they are. */
const FREE_TEXT =
  /^(context|before|after|suffix|answer|output|error|reason|message|summary|text|name|risks|doubts|unresolved|prompt)$/;

export interface Redaction {
  data<Value>(value: Value): Value;
  /** Line by line, so that it is still a diff. */
  patch(patch: string): string;
  /** Only the named secrets. */
  named(text: string): string;
}

/** Takes the named secrets, and whatever looks like one, out of what goes into a report. */
export function redaction(names: string[], env: NodeJS.ProcessEnv, sources: Iterable<string>): Redaction {
  const scrubber = new Scrubber(Object.fromEntries(names.map((name) => [name, env[name] ?? ""])));
  const remove = secretRemover(env);
  // A secret that is assigned in a file is then known wherever else it shows.
  for (const text of sources) remove(text);
  const clean = (text: string): string => remove(scrubber.scrub(text));
  const field = (key: string, member: unknown): unknown => {
    if (!FREE_TEXT.test(key)) return member;
    const cleaned = (each: unknown): unknown => (typeof each === "string" ? clean(each) : each);
    return Array.isArray(member) ? member.map(cleaned) : cleaned(member);
  };
  return {
    named: (text) => scrubber.scrub(text),
    data: (value) => JSON.parse(JSON.stringify(value, field)),
    patch: (patch) => patch.replace(/(?<=(?:^|\n)(?!--- "?a\/|\+\+\+ "?b\/)[-+ ])[^\n]*/g, clean),
  };
}
