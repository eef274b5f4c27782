import { ensure } from "../../model/maps.ts";
import { listSome } from "../../model/words.ts";
import { child, textField } from "../node.ts";
import type { Comparer } from "./comparer.ts";
import { type Endpoint, nameOf } from "./endpoints.ts";
import type { Both } from "./finding.ts";
import { parametersOf } from "./parameter.ts";
import type { Doubt } from "./rename/fields.ts";
import { anonymous, matchOperations } from "./rename/operations.ts";
import { bodyOf } from "./request.ts";
import { responseContent, responsesOf } from "./responses.ts";
import type { Views } from "./schema/view.ts";

export interface Pairing {
  /** `evidence` is there for one that moved. */
  kept: (Both<Endpoint> & { evidence?: string[] })[];
  gone: (Partial<Doubt> & { endpoint: Endpoint })[];
  added: Endpoint[];
}

export const fullPath = ({ basePaths, template }: Endpoint): string => (basePaths?.[0] ?? "") + template;

function routeOf(endpoint: Endpoint, views: Views) {
  const answers = [...responsesOf(endpoint)].filter(([status]) => status.startsWith("2"));
  const content = [bodyOf(endpoint)?.content ?? [], ...answers.map(([, node]) => responseContent(node, endpoint))];
  const fields = content.flatMap(([media], index) => {
    const view = views.of(media ? [child(media.node, "schema")] : []);
    const names = [...view.properties.keys(), ...view.of(view.all("items")).properties.keys()];
    return names.map((name) => `${index === 0 ? "request" : "response"}.${name}`);
  });
  const parameters = [...parametersOf(endpoint).keys()].filter((place) => /^(query|header)/.test(place));
  const [operationId, summary] = ["operationId", "summary"].map((key) => textField(endpoint.node, key));
  return {
    endpoint,
    method: endpoint.method,
    path: fullPath(endpoint),
    operationId,
    summary,
    shape: [...parameters, ...fields],
  };
}

const urlsOf = ({ basePaths = [""], template }: Endpoint): string[] => basePaths.map((base) => base + template);

/** From the surest to the least sure. The last two pair operations whose servers differ. */
const KEYS: ((endpoint: Endpoint) => string[])[] = [
  urlsOf,
  (endpoint) => urlsOf(endpoint).map(anonymous),
  ({ template }) => [template],
  ({ template }) => [anonymous(template)],
];

export function pairEndpoints(comparer: Comparer, endpoints: Both<Endpoint[]>): Pairing {
  const [heirs, added] = [new Map<Endpoint, Pairing["kept"][number]>(), new Set(endpoints.new)];
  const unpaired = () => endpoints.old.filter((endpoint) => !heirs.has(endpoint));
  for (const keysOf of KEYS) {
    const keys = (endpoint: Endpoint) => keysOf(endpoint).map((key) => `${endpoint.method} ${key}`);
    const index = new Map<string, Endpoint[]>();
    for (const endpoint of added) for (const key of keys(endpoint)) ensure(index, key, () => []).push(endpoint);
    for (const old of unpaired()) {
      const now = keys(old)
        .flatMap((key) => index.get(key) ?? [])
        .find((endpoint) => added.has(endpoint));
      if (!now) continue;
      const hasMoved = KEYS.indexOf(keysOf) > 1 && old.basePaths && now.basePaths;
      heirs.set(old, { old, new: now, ...(hasMoved && { evidence: ["only the servers' base path changed"] }) });
      added.delete(now);
    }
  }
  const routes = (some: Endpoint[], views: Views) =>
    some.filter(({ reversed }) => !reversed).map((each) => routeOf(each, views));
  const { taken, open } = matchOperations(
    routes(unpaired(), comparer.views.old),
    routes([...added], comparer.views.new),
  );
  for (const { old, new: now, evidence } of taken) {
    heirs.set(old.endpoint, { old: old.endpoint, new: now.endpoint, evidence });
    added.delete(now.endpoint);
  }
  const gone = unpaired().map((endpoint) => {
    const candidates = open.filter(({ old }) => old.endpoint === endpoint).map((match) => nameOf(match.new.endpoint));
    const refusal = `it may have become ${listSome(candidates)}, but ${candidates.length > 1 ? "that is ambiguous" : "too little shows it"}`;
    return { endpoint, ...(candidates.length > 0 && { candidates, refusal }) };
  });
  return { kept: endpoints.old.flatMap((endpoint) => heirs.get(endpoint) ?? []), gone, added: [...added] };
}
