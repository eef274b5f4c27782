import type { CheckedAnswer, Violation } from "../model/contract.ts";
import { BodyCheck, missingBody } from "./body.ts";
import { faultsUnlessAnyFits } from "./coerce.ts";
import { essenceOf, isJsonType, parametersOf, rangesCovering } from "./media-types.ts";
import { child, field, members, type Node } from "./node.ts";
import type { References } from "./references.ts";
import type { Schemas } from "./schema/schemas.ts";

/** A response's media types, each with the node that holds its schema. */
export function mediaTypesOf(response: Node, operation: Node, references: References): [string, Node][] {
  if (references.version !== "2.0") {
    return members(child(response, "content")).map((media) => [String(media.key), references.follow(media)]);
  }
  if (field(response, "schema") === undefined) return [];
  const produces = [field(operation, "produces") ?? field(references.root, "produces") ?? []].flat();
  return (produces.length > 0 ? produces : ["*/*"]).map((mediaType) => [String(mediaType), response]);
}

/** Among entries that differ in their parameters, those that the answer's own parameters fit best. */
function byParameters(entries: BodyCheck[], { headers }: CheckedAnswer): BodyCheck[] {
  const sent = parametersOf(String(headers["content-type"] ?? ""));
  const scores = entries.map(({ declared }) => {
    const wanted = parametersOf(declared);
    return wanted.every((parameter) => sent.includes(parameter)) ? wanted.length : -1;
  });
  return entries.filter((_, index) => scores[index] === Math.max(...scores));
}

/** Checks an answer's media type and body against what one response declares. */
export class ContentCheck {
  readonly #byEssence = new Map<string, BodyCheck[]>();

  constructor(mediaTypes: [string, Node][], place: string, schemas: Schemas) {
    for (const [declared, media] of mediaTypes) {
      const others = this.#byEssence.get(essenceOf(declared)) ?? [];
      this.#byEssence.set(essenceOf(declared), [...others, new BodyCheck(declared, media, place, schemas)]);
    }
  }

  check(answer: CheckedAnswer): Violation[] {
    if (this.#byEssence.size === 0) return [];
    const entries = this.#entriesFor(answer.mediaType);
    if (entries?.length === 1) return (entries[0] as BodyCheck).check(answer);
    if (entries) return faultsUnlessAnyFits(byParameters(entries, answer), (entry) => entry.check(answer));
    if (!answer.body) return missingBody();

    const declared = [...this.#byEssence.keys()];
    const message = `must be ${declared.join(" or ")}`;
    // JSON under the wrong label is still held to the JSON schema, or one known violation would hide all others.
    const json = answer.body.kind === "json" ? this.#byEssence.get(declared.find(isJsonType) ?? "") : undefined;
    return [
      { rule: "undeclared-media-type", path: ["header", "content-type"], message },
      ...faultsUnlessAnyFits(json ?? [], (entry) => entry.check(answer)),
    ];
  }

  #entriesFor(mediaType: string | undefined): BodyCheck[] | undefined {
    const exact = this.#byEssence.get(mediaType ?? "");
    if (exact) return exact;
    for (const range of rangesCovering(mediaType)) if (this.#byEssence.has(range)) return this.#byEssence.get(range);
    return undefined;
  }
}
