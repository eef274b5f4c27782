import type { ContractChange } from "../../model/change.ts";
import type { ContractSource } from "../../model/contract.ts";
import { child, members, textField } from "../node.ts";
import { References } from "../references.ts";
import { Comparer } from "./comparer.ts";
import { type Endpoint, listCallbacks, listEndpoints, listWebhooks, lookUpIn, nameOf, siteOf } from "./endpoints.ts";
import { type Both, type Finding, mapBoth, type Site, wentFrom } from "./finding.ts";
import type { FoundChange } from "./ledger.ts";
import { afterDeprecation, compareLifecycle, isUnstable } from "./lifecycle.ts";
import { compareRequests } from "./request.ts";
import { compareResponses } from "./responses.ts";
import { fullPath, pairEndpoints } from "./routes.ts";
import { compareSecurity } from "./security.ts";

function compareLabels(endpoints: Both<Endpoint>): Finding[] {
  const ids = mapBoth(endpoints, ({ node }) => child(node, "operationId"));
  const lists = mapBoth(endpoints, ({ node }) => child(node, "tags"));
  const tags = mapBoth(
    lists,
    (list) =>
      members(list)
        .map(({ value }) => value)
        .sort()
        .join(", ") || undefined,
  );
  const findings: Finding[] = [];
  if (ids.old.value !== ids.new.value)
    findings.push({
      rule: "operation-id-changed",
      text: wentFrom("operationId", ids.old.value, ids.new.value),
      ...ids,
    });
  if (tags.old !== tags.new)
    findings.push({ rule: "tags-changed", text: wentFrom("tags", tags.old, tags.new), ...lists });
  return findings;
}

function moved({ old, new: now }: Both<Endpoint>, evidence: string[]): Finding {
  const operationId = textField(now.node, "operationId");
  const { basePath } = siteOf(now);
  const isRebased = siteOf(old).basePath !== basePath;
  return {
    rule: "operation-moved",
    text: isRebased ? `moved from ${fullPath(old)} to ${now.method} ${fullPath(now)}` : `moved to ${nameOf(now)}`,
    old: old.node,
    new: now.node,
    element: { effect: "replaced" },
    replacement: { name: nameOf(now), ...(operationId && { operationId }), basePath, evidence },
  };
}

const promiseOf = (endpoint: Endpoint): Site => ({
  ...siteOf(endpoint),
  ...(isUnstable(lookUpIn(endpoint.node)) && { ceiling: "info" }),
});

function compareEndpoints(comparer: Comparer, endpoints: Both<Endpoint[]>): void {
  const { kept, gone, added } = pairEndpoints(comparer, endpoints);
  for (const { endpoint, ...doubt } of gone) {
    const rule = endpoint.reversed ? "webhook-removed" : "operation-removed";
    const excuse = afterDeprecation(lookUpIn(endpoint.node), comparer.today);
    comparer.tell(promiseOf(endpoint), {
      rule,
      text: "was removed",
      old: endpoint.node,
      element: { effect: "removed" },
      ...doubt,
      ...excuse,
    });
  }
  for (const { evidence, ...pair } of kept) {
    const site = promiseOf(pair.old);
    if (evidence) comparer.tell(site, moved(pair, evidence));
    // Even a draft must not open up unnoticed.
    comparer.tell(siteOf(pair.old), ...compareSecurity(pair));
    comparer.tell(
      site,
      ...compareLifecycle(
        mapBoth(pair, ({ node }) => lookUpIn(node)),
        comparer.today,
      ),
      ...compareLabels(pair),
    );
    compareRequests(comparer, pair, site);
    compareResponses(comparer, pair, site);
    if (!pair.old.reversed) compareEndpoints(comparer, mapBoth(pair, listCallbacks));
  }
  for (const endpoint of added) {
    const rule = endpoint.reversed ? "webhook-added" : "operation-added";
    comparer.tell(siteOf(endpoint), { rule, text: "was added", new: endpoint.node, element: { effect: "added" } });
  }
}

/** `today` is the day that sunset dates are held against. */
export function findChanges(
  sources: Both<ContractSource>,
  today = new Date().toISOString().slice(0, 10),
): FoundChange[] {
  const references = mapBoth(sources, (source) => new References(source));
  const comparer = new Comparer(references, today);
  compareEndpoints(comparer, mapBoth(references, listEndpoints));
  compareEndpoints(comparer, mapBoth(references, listWebhooks));
  return comparer.ledger.changes();
}

/** What changed between two contracts, the gravest first. Each source names a file, but no line. */
export function diffContracts(old: ContractSource, now: ContractSource, today?: string): ContractChange[] {
  return findChanges({ old, new: now }, today).map(({ change, nodes }) => ({
    ...change,
    source: {
      ...(nodes.old && { old: { file: nodes.old.file } }),
      ...(nodes.new && { new: { file: nodes.new.file } }),
    },
  }));
}
