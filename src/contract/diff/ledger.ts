import { posix } from "node:path";
import type { ChangedElement, ChangeLevel, ChangeSite, ContractChange } from "../../model/change.ts";
import { sha256 } from "../../model/hash.ts";
import { ensure } from "../../model/maps.ts";
import { fieldName, tryParsePlace } from "../../model/place.ts";
import { type Node, textField } from "../node.ts";
import { type Both, type Finding, isSentByClient, LEVELS, lowerOf, type Site } from "./finding.ts";
import { diffRules } from "./rules.ts";

/** A change with the nodes that its source lines are worked out from. */
export interface FoundChange {
  change: ContractChange;
  nodes: Partial<Both<Node | undefined>>;
}

interface Entry {
  finding: Finding;
  sites: (ChangeSite & { level: ChangeLevel })[];
}

/** A node's address without list positions, which other edits would shift. */
function steadyAddress(node: Node, entry: string): string {
  if (!node.parent) return node.file === entry ? "" : posix.relative(posix.dirname(entry), node.file);
  const isParameter = node.parent.key === "parameters";
  const position = isParameter ? `${textField(node, "in")}.${textField(node, "name")}` : "";
  const key = typeof node.key === "number" && node.parent.key !== "prefixItems" ? position : node.key;
  return `${steadyAddress(node.parent, entry)}/${key}`;
}

function subjectOf({ direction, place, status, operation, reversed }: ChangeSite): string {
  const side =
    direction === "request" ? (reversed ? "Delivered" : "Request") : status ? `Response ${status}` : "Response";
  if (direction === "operation") return operation;
  if (place === "") return side;
  if (place === "$") return `${side} body`;
  if (place.startsWith("$")) return `${side} field ${place}`;
  const [part = "", name] = place.split(/\.(.*)/s);
  return `${side} ${part === "header" || part === "cookie" ? part : `${part} parameter`} ${name}`;
}

function elementAt({ direction, operation, place }: ChangeSite): ChangedElement {
  if (direction === "operation") return { kind: "operation", name: operation, effect: "altered" };
  const [part, ...keys] = tryParsePlace(place)?.filter((key) => typeof key === "string") ?? [];
  if (keys.length === 0) return { kind: "other", name: place, effect: "altered" };
  const kind = part === "body" ? "property" : part === "header" ? "header" : "parameter";
  return { kind, name: fieldName(keys).replace(/\[\*\]$/, ""), effect: "altered" };
}

const byLevel = (one: { level: ChangeLevel }, other: { level: ChangeLevel }): number =>
  LEVELS.indexOf(one.level) - LEVELS.indexOf(other.level);

/** Collects findings, each once however many operations it shows in. */
export class Ledger {
  readonly #entryFiles: Both<string>;
  readonly #byIdentity = new Map<string, Entry>();
  readonly #byFinding = new Map<Finding, Entry>();

  constructor(entryFiles: Both<string>) {
    this.#entryFiles = entryFiles;
  }

  add(finding: Finding, { ceiling, ...site }: Site, level?: ChangeLevel): void {
    const { sites } = ensure(this.#byFinding, finding, () =>
      ensure(this.#byIdentity, this.#identityOf(finding), () => ({ finding, sites: [] })),
    );
    const usual = diffRules[finding.rule][isSentByClient(site) ? "sent" : "received"];
    const added = Object.assign(site, { level: lowerOf(level ?? usual, ceiling) });
    // The branches of a union lead to one place several times, and an operation's sites arrive together.
    const twin = sites.slice(-16).find((other) => SITE_KEYS.every((key) => other[key] === site[key]));
    if (!twin) sites.push(added);
    else if (byLevel(added, twin) < 0) twin.level = added.level;
  }

  /** The gravest first, and otherwise in the contract's order. */
  changes(): FoundChange[] {
    const found = [...this.#byIdentity].map(([identity, { finding, sites }]): FoundChange => {
      const { rule, text, replacement, candidates, refusal } = finding;
      const first = sites.sort(byLevel)[0] as Entry["sites"][number];
      const change: ContractChange = {
        id: sha256(identity).slice(0, 12),
        rule,
        level: first.level,
        kind: diffRules[rule].security ? "security" : "compatibility",
        operation: first.operation,
        at: first.place || (first.status ? `status ${first.status}` : first.direction),
        message: `${subjectOf(first)} ${text}`,
        sites,
        element: { ...elementAt(first), ...finding.element },
        ...(replacement && { replacement: { ...replacement, ...(first.newPlace && { place: first.newPlace }) } }),
        ...(candidates?.length && { candidates }),
        ...(refusal && { refusal }),
        source: {},
      };
      return { change, nodes: { old: finding.old, new: finding.new } };
    });
    return found.sort((one, other) => byLevel(one.change, other.change));
  }

  #identityOf(finding: Finding): string {
    const side = finding.old && finding.element?.effect !== "added" ? "old" : "new";
    const node = finding[side];
    return [finding.rule, node && steadyAddress(node, this.#entryFiles[side]), finding.detail ?? finding.text].join(
      "\n",
    );
  }
}

const SITE_KEYS = ["operation", "place", "direction", "status", "mediaType"] as const;
