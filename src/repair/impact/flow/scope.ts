import { either, type Names, NOTHING, type Value } from "./values.ts";

type Binding = Value | (() => Value);
type Change = [scope: Scope, name: string, before: Value | undefined];

/** The changes of the branch that is running, so that they can be taken back for the next one. */
export interface Journal {
  changes?: Change[];
}

export class Scope implements Names {
  readonly file: string;
  readonly #parent: Names | undefined;
  readonly #journal: Journal;
  readonly #bindings = new Map<string, Binding>();
  /** The branch in which it was made, whose end it does not outlive. */
  readonly #bornIn: Change[] | undefined;

  constructor(parent: Names, journal: Journal) {
    this.file = parent.file;
    this.#parent = parent;
    this.#journal = journal;
    this.#bornIn = journal.changes;
  }

  own(name: string): Value | undefined {
    const binding = this.#bindings.get(name);
    if (typeof binding !== "function") return binding;
    // A definition may refer to itself.
    this.#bindings.set(name, NOTHING);
    const value = binding();
    this.#bindings.set(name, value);
    return value;
  }

  find(name: string): Value | undefined {
    return this.own(name) ?? this.#parent?.find(name);
  }

  declare(name: string, binding: Binding): void {
    const { changes } = this.#journal;
    if (changes && changes !== this.#bornIn && typeof binding !== "function")
      changes.push([this, name, this.own(name)]);
    this.#bindings.set(name, binding);
  }

  update(name: string, value: Value): boolean {
    if (!this.#bindings.has(name)) return this.#parent?.update(name, value) ?? false;
    this.declare(name, value);
    return true;
  }

  /** Runs each branch from the same state. Afterwards a name may hold what any of them left in it. */
  static fork(journal: Journal, branches: (() => Value)[]): Value {
    const outer = journal.changes;
    const outcomes = new Map<Scope, Map<string, Value[]>>();
    const results = branches.map((run) => {
      const changes: Change[] = [];
      journal.changes = changes;
      const result = run();
      const seen = new Set<Value[]>();
      for (const [scope, name, before] of changes) {
        const names = outcomes.get(scope) ?? new Map<string, Value[]>();
        const values = names.get(name) ?? [];
        outcomes.set(scope, names.set(name, values));
        if (seen.has(values)) continue;
        seen.add(values);
        values.push(scope.own(name) ?? NOTHING);
        if (before) scope.#bindings.set(name, before);
        else scope.#bindings.delete(name);
      }
      return result;
    });
    journal.changes = outer;
    for (const [scope, names] of outcomes) {
      for (const [name, values] of names)
        scope.declare(name, either(values.length < branches.length ? [scope.own(name) ?? NOTHING, ...values] : values));
    }
    return either(results);
  }
}
