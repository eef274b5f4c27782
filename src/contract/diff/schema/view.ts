import { isObject, type JsonObject } from "../../../model/json.ts";
import { ensure } from "../../../model/maps.ts";
import { child, field, members, type Node, textField } from "../../node.ts";
import type { References } from "../../references.ts";
import { isAssertion, isOnlyNull } from "./keywords.ts";

export interface Union {
  node: Node;
  /** Without the one that only allows null. */
  branches: Node[];
}

function byKey(maps: Node[]): Map<string, Node[]> {
  const index = new Map<string, Node[]>();
  for (const map of maps) for (const member of members(map)) ensure(index, String(member.key), () => []).push(member);
  return index;
}

/** All that is asked of one value: its schemas, with `$ref` and `allOf` unfolded. Equal sets of parts share a view. */
export class View {
  readonly id: number;
  readonly #views: Views;
  /** The outermost first. */
  readonly parts: Node[];
  #index: Map<string, Node[]> | undefined;
  #properties: Map<string, Node[]> | undefined;
  #unions: Union[] | undefined;

  constructor(id: number, parts: Node[], views: Views) {
    this.id = id;
    this.parts = parts;
    this.#views = views;
  }

  get #keywords(): Map<string, Node[]> {
    this.#index ??= byKey(this.parts);
    return this.#index;
  }

  get keywords(): Iterable<string> {
    return this.#keywords.keys();
  }

  all(keyword: string): Node[] {
    return this.#keywords.get(keyword) ?? [];
  }

  readonly find = (keyword: string): Node | undefined => this.#keywords.get(keyword)?.[0];

  is(keyword: string): boolean {
    return this.all(keyword).some(({ value }) => value === true);
  }

  /** The view of schemas in the same contract. */
  of(nodes: Node[]): View {
    return this.#views.of(nodes);
  }

  /** The schemas under a keyword that maps names to them. */
  named(keyword: string): Map<string, Node[]> {
    return byKey(this.all(keyword));
  }

  get properties(): Map<string, Node[]> {
    this.#properties ??= this.named("properties");
    return this.#properties;
  }

  /** The choices that are still open: a union with a branch among the parts is already met. */
  get unions(): Union[] {
    this.#unions ??= [...this.all("oneOf"), ...this.all("anyOf")]
      .map((node) => ({ node, branches: this.#views.branchesOf(node) }))
      .filter(({ branches }) => branches.length > 1 && !branches.some((branch) => this.#includes(branch)));
    return this.#unions;
  }

  /** Whether null was let in beside the schema, and not by its own `type`. */
  get hasNullBranch(): boolean {
    const unions = [...this.all("oneOf"), ...this.all("anyOf")];
    return unions.some((node) => this.#views.branchesOf(node).length < members(node).length);
  }

  get allowsNothing(): boolean {
    return this.parts.some(({ value }) => value === false);
  }

  get allowsAnything(): boolean {
    return !this.allowsNothing && this.dangling.length === 0 && ![...this.keywords].some(isAssertion);
  }

  get dangling(): Node[] {
    return this.all("$ref").filter((reference) => !this.#views.targetOf(reference.parent as Node));
  }

  /** Its name among the contract's schemas, if it has one. */
  get name(): string | undefined {
    const named = this.parts.find(({ parent }) => /^(schemas|definitions|\$defs)$/.test(String(parent?.key)));
    return named && String(named.key);
  }

  #includes(branch: Node): boolean {
    const { value } = this.#views.bare(branch);
    return this.parts.some((part) => part.value === value);
  }
}

/** The views of one contract. */
export class Views {
  readonly #references: References;
  readonly #ids = new Map<unknown, number>();
  readonly #views = new Map<string, View>();
  readonly #targets = new Map<unknown, Node | undefined>();

  constructor(references: References) {
    this.#references = references;
  }

  of(nodes: Node[]): View {
    const parts: Node[] = [];
    const ids = new Set<number>();
    const pending = nodes.toReversed();
    for (let node = pending.pop(); node; node = pending.pop()) {
      const part = this.bare(node);
      if (!isObject(part.value) && part.value !== false) continue;
      const id = ensure(this.#ids, part.value === false ? part : part.value, () => this.#ids.size);
      if (ids.has(id)) continue;
      ids.add(id);
      parts.push(part);
      if (part.value !== false) pending.push(...this.#conjunctsOf(part).reverse());
    }
    const key = [...ids].sort((one, other) => one - other).join();
    return ensure(this.#views, key, () => new View(this.#views.size, parts, this));
  }

  targetOf(node: Node): Node | undefined {
    const reference = textField(node, "$ref") ?? textField(node, "$dynamicRef");
    if (reference === undefined) return undefined;
    return ensure(this.#targets, node.value, () => this.#references.find(reference, node));
  }

  /** What a schema that is only a reference leads to. */
  bare(node: Node): Node {
    const target = this.targetOf(node);
    return target && Object.keys(node.value as JsonObject).length === 1 ? target : node;
  }

  branchesOf(union: Node): Node[] {
    return members(union).filter((branch) => !isOnlyNull(this.bare(branch)));
  }

  #conjunctsOf(part: Node): Node[] {
    const target = this.targetOf(part);
    const conjuncts = target ? [target] : [];
    if (field(part, "allOf")) conjuncts.push(...members(child(part, "allOf")));
    for (const keyword of ["oneOf", "anyOf"]) {
      const branches = field(part, keyword) ? this.branchesOf(child(part, keyword)) : [];
      if (branches.length === 1) conjuncts.push(...branches);
    }
    return conjuncts;
  }
}
