import { ensure } from "../../../model/maps.ts";
import { languageOf } from "../../source/languages.ts";
import { isTestFile } from "../../verdict/weakened-tests.ts";
import { instanceOf } from "../flow/casts.ts";
import { evaluate } from "../flow/evaluate.ts";
import { invoke } from "../flow/invoke.ts";
import type { Arguments, Facts, Frame, Machine } from "../flow/machine.ts";
import type { Journal, Scope } from "../flow/scope.ts";
import { lineageOf, methodOf } from "../flow/types.ts";
import { type Closure, type Names, NOTHING, type Type, unknown, type Value } from "../flow/values.ts";
import type { Expr, Routine, Site, TypeDeclaration } from "../syntax/tree.ts";
import { Modules } from "./modules.ts";
import type { Project } from "./project.ts";

/** For one function that is entered, with all that it calls. */
const MOST_STEPS = 30_000;
const LONG = 500;
const MOST_NAMESAKES = 20;

export interface Interests {
  isWanted(name: string): boolean;
  operationNamed(method: string): string | undefined;
}

/** Enters chosen functions of a project with unknown arguments, and collects what they do with requests. */
export class Interpreter implements Machine {
  readonly facts: Facts = { requests: [], ties: [], follows: [], strays: new Set() };
  readonly journal: Journal = {};
  frames: Frame[] = [];
  steps = MOST_STEPS;
  failing = 0;
  /** The files with a function that was too long to follow to its end. */
  readonly cutShort = new Set<string>();
  readonly isWanted: Interests["isWanted"];
  readonly operationNamed: Interests["operationNamed"];
  readonly #modules: Modules;
  readonly #waiting = new Map<string, (Closure | Type)[]>();
  readonly #met = new Set<Routine | TypeDeclaration>();
  readonly #called = new Set<Routine>();
  /** Long functions that made no request. Far from where the code was entered, they are not followed again. */
  readonly #barren = new Set<Routine>();
  readonly #methods = new Map<string, Closure[]>();

  constructor(project: Project, interests: Interests) {
    this.isWanted = interests.isWanted;
    this.operationNamed = interests.operationNamed;
    this.#modules = new Modules(project, this, (file, run) => this.#apart(file, run));
  }

  evaluate(expr: Expr, scope: Scope): Value {
    return evaluate(this, expr, scope);
  }

  invoke(closure: Closure, args: Arguments, call?: Site): Value {
    this.#called.add(closure.routine);
    const isCarrying = args.values.some(({ is }) => is === "answer" || is === "closure") || this.frames.length < 2;
    if (!isCarrying && this.#barren.has(closure.routine)) return NOTHING;
    const [steps, requests] = [this.steps, this.facts.requests.length];
    const result = invoke(this, closure, args, call);
    if (steps - this.steps > LONG && requests === this.facts.requests.length) this.#barren.add(closure.routine);
    return result;
  }

  imported(from: string, name: string | undefined, scope: Names): Value {
    return this.#modules.imported(from, name, scope.file);
  }

  meet(value: Closure | Type): void {
    const code = value.is === "closure" ? value.routine : value.declaration;
    if (!code || this.#met.has(code)) return;
    this.#met.add(code);
    ensure(this.#waiting, code.file, () => []).push(value);
  }

  methodsNamed(name: string, file: string): Closure[] {
    const all = this.#methods.get(`${languageOf(file)} ${name}`) ?? [];
    return all.length > MOST_NAMESAKES ? [] : all;
  }

  /** Runs something as if nothing else were running. */
  #apart(file: string, run: () => void): void {
    const outer = { frames: this.frames, steps: this.steps, failing: this.failing };
    const { changes } = this.journal;
    Object.assign(this, { frames: [], steps: MOST_STEPS, failing: 0 });
    this.journal.changes = undefined;
    try {
      run();
    } catch (error) {
      // Code can import and nest deeper than the stack goes.
      if (!(error instanceof RangeError)) throw error;
      this.steps = -1;
    }
    if (this.steps < 0) this.cutShort.add(file);
    Object.assign(this, outer);
    this.journal.changes = changes;
  }

  #methodsOf(type: Type): Closure[] {
    const names = lineageOf(this, type).flatMap(
      ({ declaration }) => declaration?.body().methods.map(({ name }) => name) ?? [],
    );
    return [...new Set(names)].flatMap((name) => {
      const method = methodOf(this, type, name, NOTHING);
      return method?.overloads?.map((routine) => ({ ...method, routine, overloads: [routine], self: type })) ?? [];
    });
  }

  #run(waiting: Closure): Value {
    const { routine, scope } = waiting;
    const type = routine.owner ? scope.find(routine.owner) : waiting.self;
    const closure =
      type?.is === "type" ? { ...waiting, self: instanceOf(this, type), owner: waiting.owner ?? type } : waiting;
    const before = this.facts.requests.length;
    const result = this.invoke(closure, { values: [], keywords: unknown() });

    const isMethod = closure.self && routine.name && !isTestFile(routine.file);
    if (isMethod && this.facts.requests.length > before)
      ensure(this.#methods, `${languageOf(routine.file)} ${routine.name}`, () => []).push(closure);
    return result;
  }

  /**
   * Enters each function of a file that `holds` something, once. Gives those that return a string, which may be a path.
   * If it holds something outside its methods, such as a path in a field, all of a class's methods are entered.
   */
  enter(
    file: string,
    holds: (start: number, end: number) => boolean,
    isLead: (start: number, end: number) => boolean,
  ): Routine[] {
    this.#modules.load(file);
    const [givers, left] = [[] as Routine[], [] as (Closure | Type)[]];
    const queue = ensure(this.#waiting, file, () => []);
    for (const waiting of queue) {
      const code = waiting.is === "closure" ? waiting.routine : (waiting.declaration as TypeDeclaration);
      if (code.file === file && !holds(code.start, code.end)) left.push(waiting);
      else if (waiting.is === "type") {
        this.#apart(file, () => {
          const { members, methods } = (code as TypeDeclaration).body();
          for (const { name, value } of members) if (value?.is === "type") waiting.scope.find(name.text);
          const starts = [
            code.start,
            ...methods.flatMap(({ name, start, end }) => (/^(constructor|__init__)$/.test(name) ? [] : [start, end])),
            code.end,
          ];
          const isOfAll = starts.some((start, index) => index % 2 === 0 && isLead(start, starts[index + 1] as number));
          for (const method of this.#methodsOf(waiting)) {
            if (isOfAll) this.#apart(file, () => this.#run(method));
            else if (method.owner === waiting) queue.push(method);
          }
        });
      } else if (waiting.routine.name || !this.#called.has(waiting.routine)) {
        this.#apart(file, () => {
          if (this.#run(waiting).is === "text") givers.push(waiting.routine);
        });
      }
    }
    this.#waiting.set(file, left);
    return givers;
  }
}
