import { join } from "node:path";
import { parseBody } from "../../compare/body/parse.ts";
import { select } from "../../compare/tree.ts";
import { readLines } from "../../io/lines.ts";
import type { ChangeSite, ContractChange } from "../../model/change.ts";
import type { ContractSource } from "../../model/contract.ts";
import { ANONYMOUS, type Answer, type Exchange, type SentRequest } from "../../model/evidence.ts";
import { isScalar, type Json, own } from "../../model/json.ts";
import { ensure } from "../../model/maps.ts";
import { ANY_MEMBER, tryParsePlace } from "../../model/place.ts";
import { statusMatches } from "../../model/rules.ts";
import { decodeTrial } from "../../model/trial-line.ts";
import { FILES } from "../../packet/format.ts";
import { listOperations } from "../operations.ts";
import { References } from "../references.ts";
import { Router } from "../router.ts";
import { type Both, mapBoth } from "./finding.ts";

type Message = SentRequest | Answer;

/** For these, a message without the element is as much a test as one with it. */
const TESTED_BY_ABSENCE = /^(became-required|required-\w+-added|(parameter-)?default-\w+)$/;
const TESTED_ANONYMOUSLY = /^security-(removed|anonymous-allowed)$/;

const bodies = new WeakMap<Message, Json | undefined>();

/** What a message has at a place. With `orHolder`, what would hold it is enough. */
function valuesAt(message: Message, place: string, orHolder: boolean): unknown[] {
  const [part, ...rest] = tryParsePlace(place) ?? [];
  if (part !== "body") {
    const name = String(rest[0]).replace(/\[\*\]$/, "");
    if (orHolder || part === undefined || part === "path") return [undefined];
    if (part === "header") return [own<string | string[]>(message.headers, name) ?? []].flat();
    const pairs =
      part === "cookie"
        ? String(message.headers.cookie).replace(/; */g, "&")
        : (message as SentRequest).path.replace(/^[^?]*/, "");
    return new URLSearchParams(pairs).getAll(name);
  }
  if (rest.length === 0 && orHolder) return [undefined];
  const pattern = orHolder && rest.at(-1) !== ANY_MEMBER ? rest.slice(0, -1) : rest;
  if (!bodies.has(message)) bodies.set(message, parseBody(message)?.value);
  const body = bodies.get(message);
  return body === undefined ? [] : select(body, pattern).map(({ value }) => value);
}

function isShown({ rule, element }: ContractChange, site: ChangeSite, exchange: Exchange): boolean {
  if (site.direction === "operation") return !TESTED_ANONYMOUSLY.test(rule) || exchange.caller === ANONYMOUS;
  const { request, candidateRequest = [], legacy = [], candidate } = exchange;
  const { status = "default" } = site;
  const fits = (answer: Answer) =>
    status === "default" ? answer.status >= 400 : statusMatches(status.toLowerCase(), answer.status);
  const messages: Message[] =
    site.direction === "request" ? [request, candidateRequest].flat() : [legacy, candidate].flat().filter(fits);
  const isOfType = ({ headers }: Message) =>
    !rule.startsWith("media-type") ||
    String(headers["content-type"]).startsWith(site.mediaType?.replace(/[;*].*/, "") ?? "");
  const orHolder = site.direction === "request" && TESTED_BY_ABSENCE.test(rule);
  const places = site.newPlace ? [site.place, site.newPlace] : [site.place];
  const values = messages
    .filter(isOfType)
    .flatMap((message) => places.flatMap((place) => valuesAt(message, place, orHolder)));
  if (rule === "became-nullable" || rule === "became-not-nullable") return values.includes(null);
  if (element.kind !== "value") return values.length > 0;
  return values.some((value) => value !== undefined && isScalar(value as Json) && String(value) === element.name);
}

/** Marks each change by whether a graded exchange of the packet touched what changed. */
export function markCoverage(changes: ContractChange[], sources: Both<ContractSource>, packet: string): void {
  const routers = mapBoth(sources, (source) => new Router(listOperations(new References(source)), () => undefined));
  const waiting = new Map<string, [ContractChange, ChangeSite][]>();
  for (const change of changes) {
    change.coverage = "untested";
    for (const site of change.sites) ensure(waiting, site.operation, () => []).push([change, site]);
  }
  const visit = (exchange: Exchange, router: Router, { method, path }: SentRequest, isNew: boolean) => {
    const found = router.find(method, path);
    const operation = `${found?.method} ${found?.template}`;
    const open = waiting.get(operation)?.filter(([change, site]) => {
      if (
        (change.rule === "operation-added") === isNew &&
        change.coverage === "untested" &&
        isShown(change, site, exchange)
      )
        change.coverage = "exercised";
      return change.coverage === "untested";
    });
    if (open?.length) waiting.set(operation, open);
    else waiting.delete(operation);
  };
  for (const line of readLines(join(packet, FILES.exchanges))) {
    if (waiting.size === 0) break;
    const { kind, exchanges } = decodeTrial(line);
    for (const exchange of kind === "context" ? [] : exchanges) {
      if (exchange.candidate.failure || exchange.respelled) continue;
      visit(exchange, routers.old, exchange.request, false);
      visit(exchange, routers.new, exchange.candidateRequest ?? exchange.request, true);
    }
  }
}
