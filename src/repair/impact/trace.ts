import { ensure } from "../../model/maps.ts";
import { isTestFile } from "../verdict/weakened-tests.ts";
import type { Request } from "./flow/values.ts";
import type { Api } from "./match/api.ts";
import { type Call, CallMatcher } from "./match/calls.ts";
import { settleReads } from "./match/envelopes.ts";
import { type Group, groupSites } from "./match/groups.ts";
import { hostJudge } from "./match/hosts.ts";
import { type Holder, type Touch, touchesOf } from "./match/touches.ts";
import { explore } from "./project/explore.ts";
import { Interpreter } from "./project/interpreter.ts";
import type { Project } from "./project/project.ts";
import type { Site } from "./syntax/tree.ts";
import type { Wanted } from "./wanted.ts";

/** What following a project's code has shown of its requests. */
export interface Trace {
  matcher: CallMatcher;
  calls: Call[];
  /** By operation. */
  callsOf: Map<string, Call[]>;
  touchesOf: Map<Call, Touch[]>;
  holdersOf: Map<Call, Holder[]>;
  groups: Map<Site, Group>;
  cutShort: Set<string>;
}

/** A call to another service's host is no call of the contract's operation, though it has the same path. */
function doubtOtherHosts(calls: Call[], api: Api): void {
  const fitting = calls.filter(
    ({ route, url, doubt, request }) => route && url && !doubt && !isTestFile(request.made?.outermost.file ?? ""),
  );
  // A wrapper that was also entered on its own has no host there, which is no evidence of a second client.
  const hosted = new Set(fitting.filter(({ url }) => url?.host).map(({ site }) => site));
  const evidence = fitting.filter(({ url, site }) => url?.host || !hosted.has(site));
  const isOwn = hostJudge(
    api.hosts,
    evidence.map(({ url, route }) => [url?.host, route?.name ?? ""]),
  );
  for (const call of calls) {
    const isInTest = isTestFile(call.request.made?.outermost.file ?? "") && !isTestFile(call.site.file);
    if (call.route && !call.doubt && !isInTest && !isOwn(call.url?.host))
      call.doubt = `it goes to ${call.url?.host}, which the contract does not name`;
  }
}

export async function trace(project: Project, api: Api, wanted: Wanted): Promise<Trace> {
  const interpreter = new Interpreter(project, wanted);
  const matcher = new CallMatcher(api);
  const leadsOf = (request: Request): Site[] => {
    const calls = matcher
      .callsOf(request)
      .filter(({ route, url, doubt, isLookalike }) => route && !isLookalike && (url || !doubt));
    const [call] = calls.filter(({ route }) => wanted.operations.has(route?.name ?? ""));
    if (!call || !request.made) return calls.length > 0 && request.made ? [request.made.outermost] : [];
    return [request.made.outermost, call.site, ...touchesOf(interpreter, call).touches.map(({ site }) => site)];
  };
  // Paths come first, so that a function of the repository is known before its name could be taken for an SDK's.
  for (const anchors of [wanted.paths, wanted.ids])
    await explore(project, interpreter, { anchors, fields: wanted.fields, leadsOf });

  const calls = interpreter.facts.requests.flatMap((request) => matcher.callsOf(request));
  doubtOtherHosts(calls, api);
  settleReads(api, calls);
  const found: Trace = {
    matcher,
    calls,
    callsOf: new Map(),
    touchesOf: new Map(),
    holdersOf: new Map(),
    groups: new Map(),
    cutShort: interpreter.cutShort,
  };
  for (const call of calls) {
    if (call.route) ensure(found.callsOf, call.route.name, () => []).push(call);
    const { touches, holders } = call.isLookalike ? { touches: [], holders: [] } : touchesOf(interpreter, call);
    found.touchesOf.set(call, touches);
    found.holdersOf.set(call, holders);
  }
  return { ...found, groups: groupSites(interpreter.facts, [...found.touchesOf.values()].flat()) };
}
