import { join } from "node:path";
import { readLines } from "../../../io/lines.ts";
import { type Answer, headerText, pathOnly } from "../../../model/evidence.ts";
import { decodeTrial } from "../../../model/trial-line.ts";
import { FILES } from "../../../packet/format.ts";
import { readRunRecord } from "../../../packet/read.ts";
import { describe, identify } from "../identifier.ts";
import { dayOf } from "../prose/dates.ts";
import type { Announcement } from "../types.ts";

/** The target of a `Link` header's entry with one of these relations. */
export const linked = (header: string | null | undefined, relations: string): string | undefined =>
  new RegExp(String.raw`<([^<>]*)>[^<]*?\brel="?(?:[\w-]+ )*(?:${relations})(?![\w-])`, "i").exec(header ?? "")?.[1];

/** The path as it was sent, with the operation's parameters in place of their values. */
function template(path: string, operation: string): string {
  const declared = operation.split("/").slice(1);
  const sent = path.split("/");
  return sent
    .map((segment, index) => {
      const parameter = declared[index - sent.length + declared.length];
      return parameter?.startsWith("{") ? parameter : segment;
    })
    .join("/");
}

function announcedBy({ headers }: Answer, method: string, path: string, operation: string): Announcement | undefined {
  const [deprecation, sunset, links] = ["deprecation", "sunset", "link"].map((name) => headerText(headers, name));
  if (!sunset && (!deprecation || /^(?:false|\?0)$/i.test(deprecation))) return undefined;
  const endpoint = identify(`${method} ${template(path, operation)}`);
  const successor = identify(linked(links, "successor-version") ?? "");
  return {
    title: `${method} ${template(path, operation)}`,
    kind: sunset ? "shutdown" : "deprecation",
    identifiers: endpoint ? [{ ...endpoint, value: endpoint.value.replace(/\/\*$/, "") }] : [],
    dates: { deprecated: dayOf(deprecation), shutdown: dayOf(sunset) },
    replacements: successor ? [describe({ ...successor, value: template(successor.value, operation) })] : [],
    link: linked(links, "deprecation|sunset"),
  };
}

/** What the `Deprecation` (RFC 9745) and `Sunset` (RFC 8594) headers in a packet say, once for each operation. */
export function readPacket(packet: string): Announcement[] {
  readRunRecord(packet);
  const found = new Map<string, Announcement>();
  for (const line of readLines(join(packet, FILES.exchanges))) {
    if (!/"(?:deprecation|sunset)":/.test(line)) continue;
    for (const { request, candidateRequest = request, operation, legacy, candidate, respelled } of decodeTrial(line)
      .exchanges) {
      for (const [answer, { method, path }] of [
        [legacy, request],
        [candidate, candidateRequest],
      ] as const) {
        const announcement = answer && !respelled && announcedBy(answer, method, pathOnly(path), operation);
        if (announcement && !found.has(announcement.title)) found.set(announcement.title, announcement);
      }
    }
  }
  return [...found.values()];
}
