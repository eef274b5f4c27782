import { child, field, members, type Node, textField } from "../contract/node.ts";
import { listOperations } from "../contract/operations.ts";
import { References } from "../contract/references.ts";
import type { ContractSource } from "../model/contract.ts";
import { type JsonObject, setOwn } from "../model/json.ts";

export interface ProposedIdentity {
  name: string;
  /** The legacy's security schemes that it meets. */
  schemes: string[];
  written: JsonObject;
  /** The environment variables that it reads. */
  variables: string[];
}

type Slot = { part: "headers" | "query" | "cookies"; name: string; prefix: string; noun: string };

const MOST_IDENTITIES = 4;

function slotOf(scheme: Node): Slot | undefined {
  const [type, name = "", place] = ["type", "name", "in"].map((key) => textField(scheme, key));
  if (type === "apiKey") {
    const part = place === "query" ? "query" : place === "cookie" ? "cookies" : "headers";
    return /^[\w.-]+$/.test(name)
      ? { part, name: part === "headers" ? name.toLowerCase() : name, prefix: "", noun: "KEY" }
      : undefined;
  }
  if (type === undefined || type === "mutualTLS") return undefined;
  const isBasic = type === "basic" || textField(scheme, "scheme")?.toLowerCase() === "basic";
  return {
    part: "headers",
    name: "authorization",
    prefix: isBasic ? "Basic " : "Bearer ",
    noun: isBasic ? "BASIC_TOKEN" : "TOKEN",
  };
}

/** Each set of schemes that some operation accepts together, with where their credentials go. */
function waysIn(source: ContractSource): { schemes: string[]; slots: Slot[] }[] {
  const references = new References(source);
  const { root } = references;
  const declared =
    references.version === "2.0" ? child(root, "securityDefinitions") : child(root, "components", "securitySchemes");
  const options = listOperations(references)
    .flatMap(({ node }) => members(child(Array.isArray(field(node, "security")) ? node : root, "security")))
    .map((option) => members(option).map(({ key }) => String(key)));
  const sets = options.length > 0 ? options : members(declared).map(({ key }) => [String(key)]);
  return [...new Map(sets.map((schemes) => [schemes.join(), schemes])).values()]
    .map((schemes) => ({
      schemes,
      slots: schemes.flatMap((name) => slotOf(references.chain(child(declared, name)).at(-1) as Node) ?? []),
    }))
    .filter(({ slots }) => slots.length > 0)
    .slice(0, MOST_IDENTITIES);
}

/** An identity for each way in. Its secrets come from the environment, and until they are set a replay holds. */
export function proposeIdentities(legacy: ContractSource, candidate: ContractSource | undefined): ProposedIdentity[] {
  const theirs = candidate ? waysIn(candidate) : [];
  return waysIn(legacy).map(({ schemes, slots }, index) => {
    const name = index === 0 ? "user" : `user${index + 1}`;
    const variables: string[] = [];
    const credentials = (some: Slot[]): JsonObject => {
      const parts: Record<string, JsonObject> = {};
      for (const { part, name: key, prefix, noun } of some) {
        const stem = `${name.toUpperCase()}_${noun}`;
        const variable = variables.includes(stem) ? `${name.toUpperCase()}_${variables.length + 1}_${noun}` : stem;
        variables.push(variable);
        parts[part] ??= {};
        setOwn(parts[part], key, `${prefix}\${${variable}:-${variable.toLowerCase().replaceAll("_", "-")}-is-not-set}`);
      }
      return parts;
    };
    const isKept = theirs.length === 0 || theirs.some((way) => JSON.stringify(way.slots) === JSON.stringify(slots));
    const moved = isKept
      ? undefined
      : (theirs.find((way) => way.schemes.join() === schemes.join()) ?? theirs[index] ?? theirs[0]);
    const written = moved ? { legacy: credentials(slots), candidate: credentials(moved.slots) } : credentials(slots);
    return { name, schemes, written, variables };
  });
}
