import { ensure } from "../../../model/maps.ts";
import type { Node } from "../../node.ts";
import type { References } from "../../references.ts";
import type { Both } from "../finding.ts";

/** Two values that are written alike are the same if what they refer to is. */
interface Text {
  nodes: Both<Node | undefined>;
  refers?: Text[];
  isSame?: boolean;
}

/** Whether two values are equal. It collects their references, and gives up at one whose meaning depends on its place. */
function isWrittenAlike(old: unknown, now: unknown, references: Set<string>): boolean {
  if (typeof old !== "object" || typeof now !== "object" || old === null || now === null) return old === now;
  const keys = Object.keys(old);
  if (Array.isArray(old) !== Array.isArray(now) || keys.length !== Object.keys(now).length) return false;
  for (const key of keys) {
    const member = (old as Record<string, unknown>)[key];
    if (key === "$id" || key === "$dynamicRef" || !Object.hasOwn(now, key)) return false;
    if (key === "$ref" && typeof member === "string") references.add(member);
    if (!isWrittenAlike(member, (now as Record<string, unknown>)[key], references)) return false;
  }
  return true;
}

/** Most of two contracts is the same letter for letter, which is far quicker to see than to work out. */
export class Sameness {
  readonly #references: Both<References>;
  readonly #targets = new Map<unknown, Map<unknown, Text>>();

  constructor(references: Both<References>) {
    this.#references = references;
  }

  /** False only says that the two have to be compared. */
  readonly holds = ({ old, new: now }: Both<Node[]>): boolean =>
    old.length === now.length && old.every((node, at) => this.#holdsFor({ old: node, new: now[at] }));

  #holdsFor(nodes: Both<Node | undefined>): boolean {
    const cameFrom = new Map<Text, Text | undefined>([[{ nodes }, undefined]]);
    for (const text of cameFrom.keys()) {
      if (text.isSame === undefined) text.refers ??= this.#read(text);
      if (text.isSame) continue;
      if (text.isSame === false) {
        for (let user = cameFrom.get(text); user; user = cameFrom.get(user)) user.isSame = false;
        return false;
      }
      for (const target of text.refers ?? []) if (!cameFrom.has(target)) cameFrom.set(target, text);
    }
    for (const text of cameFrom.keys()) text.isSame = true;
    return true;
  }

  #read(text: Text): Text[] {
    const { old, new: now } = text.nodes;
    const written = new Set<string>();
    if (!old || !now || !isWrittenAlike(old.value, now.value, written)) {
      text.isSame = false;
      return [];
    }
    return [...written].map((reference) => {
      const found = { old: this.#references.old.find(reference, old), new: this.#references.new.find(reference, now) };
      const byNew = ensure(this.#targets, found.old?.value, () => new Map());
      return ensure(byNew, found.new?.value, () => ({ nodes: found }));
    });
  }
}
