import { child, field, members, type Node, textField } from "../node.ts";
import { type Endpoint, lookUpIn, resolved } from "./endpoints.ts";
import { type Both, type Finding, mapBoth, wentFrom } from "./finding.ts";
import type { RuleId } from "./rules.ts";

interface Need {
  name: string;
  /** What the caller sends. A scheme that was only renamed keeps it. */
  credential: string;
  scopes: string[];
  scheme: Node;
}

/** One way in: all of its needs have to be met. */
type Way = Need[];

const SWAGGER_FLOWS: Record<string, string> = { application: "clientCredentials", accessCode: "authorizationCode" };

function credentialOf(scheme: Node, name: string): string {
  const [type, location, key] = ["type", "in", "name"].map((keyword) => textField(scheme, keyword));
  if (type === "apiKey") return `${location} ${location === "header" ? key?.toLowerCase() : key}`;
  return type === "http" ? String(textField(scheme, "scheme")).toLowerCase() : (type ?? name);
}

const securityOf = ({ node, references, reversed }: Endpoint): Node =>
  child(reversed || Array.isArray(field(node, "security")) ? node : references.root, "security");

function waysOf(endpoint: Endpoint): Way[] {
  const { root, version } = endpoint.references;
  const schemes = version === "2.0" ? child(root, "securityDefinitions") : child(root, "components", "securitySchemes");
  const ways = members(securityOf(endpoint)).map((way) =>
    members(way).map((need) => {
      const name = String(need.key);
      const scheme = resolved(child(schemes, name), endpoint.references);
      return {
        name,
        scheme,
        credential: credentialOf(scheme, name),
        scopes: members(need).map(({ value }) => String(value)),
      };
    }),
  );
  return ways.length > 0 ? ways : [[]];
}

/** Two names that one contract has side by side are two credentials, even if they are sent alike. */
const isSameScheme = (one: Need, other: Need): boolean =>
  one.credential === other.credential &&
  (one.name === other.name ||
    (field(one.scheme.parent as Node, other.name) === undefined &&
      field(other.scheme.parent as Node, one.name) === undefined));

const meets = (held: Way, asked: Way): boolean =>
  asked.every((need) =>
    held.some((own) => isSameScheme(own, need) && need.scopes.every((scope) => own.scopes.includes(scope))),
  );

const describe = (ways: Way[]): string =>
  ways
    .map(
      (way) =>
        way
          .map(({ name, credential, scopes }) => `${name} (${scopes.toSorted().join(", ") || credential})`)
          .sort()
          .join(" and ") || "no credentials",
    )
    .sort()
    .join(" or ");

/** What a client is set up with, by a name for each. */
function settingsOf(scheme: Node): Map<string, Node> {
  const flow = textField(scheme, "flow");
  const flows = flow ? [{ ...scheme, key: SWAGGER_FLOWS[flow] ?? flow }] : members(child(scheme, "flows"));
  const settings = [
    ...["openIdConnectUrl", "bearerFormat"].map((key) => [key, child(scheme, key)] as const),
    ...flows.flatMap((each) =>
      ["authorizationUrl", "tokenUrl", "refreshUrl"].map(
        (key) => [`the ${each.key} flow's ${key}`, child(each, key)] as const,
      ),
    ),
  ];
  return new Map(settings.filter(([, { value }]) => value !== undefined));
}

function compareSchemes(ways: Both<Way[]>): Finding[] {
  return ways.old.flat().flatMap((need) => {
    const heir = ways.new.flat().find((other) => isSameScheme(need, other));
    const now = heir && settingsOf(heir.scheme);
    return [...settingsOf(need.scheme)].flatMap(([name, old]): Finding[] => {
      if (!now || now.get(name)?.value === old.value) return [];
      const text = `uses ${need.name}, which ${wentFrom(name, old.value, now.get(name)?.value)}`;
      return [{ rule: "security-scheme-changed", text, old, new: now.get(name) }];
    });
  });
}

export function compareSecurity(endpoints: Both<Endpoint>): Finding[] {
  const ways = mapBoth(endpoints, waysOf);
  const nodes = mapBoth(endpoints, (endpoint) => lookUpIn(securityOf(endpoint).parent as Node)("security"));
  const findings = compareSchemes(ways);
  const tell = (rule: RuleId, text: string) => findings.push({ rule, text, ...nodes });
  const shutOut = ways.old.filter((held) => !ways.new.some((asked) => meets(held, asked)));
  const letIn = ways.new.filter((held) => !ways.old.some((asked) => meets(held, asked)));
  const before = describe(ways.old);
  if (shutOut.length > 0)
    tell("security-tightened", `no longer accepts ${describe(shutOut)}: it needs ${describe(ways.new)}`);
  if (letIn.some((way) => way.length === 0)) {
    if (ways.new.length === 1) tell("security-removed", `needs no credentials, and needed ${before}`);
    else tell("security-anonymous-allowed", `now accepts anonymous callers, and needed ${before}`);
    return findings;
  }
  const usesKnownSchemes = (way: Way) =>
    way.every((need) => ways.old.flat().some((other) => isSameScheme(need, other)));
  const isWeaker = (way: Way) => usesKnownSchemes(way) || ways.old.every((asked) => asked.length > way.length);
  const [weaker, others] = [letIn.filter(isWeaker), letIn.filter((way) => !isWeaker(way))];
  if (weaker.length > 0) tell("security-weakened", `now accepts ${describe(weaker)}, and needed ${before}`);
  if (others.length > 0 && shutOut.length === 0)
    tell("security-alternative-added", `now also accepts ${describe(others)}`);
  return findings;
}
