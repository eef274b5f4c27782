import type { Violation } from "../../model/contract.ts";
import { CutoverError, messageOf } from "../../model/errors.ts";
import type { Json } from "../../model/json.ts";
import type { Path } from "../../model/place.ts";
import { mistakeAt, type Node, type NoteUnchecked } from "../node.ts";
import { withDoubles } from "../numbers.ts";
import type { References } from "../references.ts";
import { Converter } from "./convert.ts";
import { linkTo } from "./converted.ts";
import { Discriminators } from "./discriminator.ts";
import { explain } from "./explain.ts";
import { Validators } from "./validators.ts";
import { WriteOnlySearch } from "./write-only.ts";
import { writeOnlyReach } from "./write-only-reach.ts";

/** The paths of its violations start at the value. */
export type SchemaCheck = (value: Json) => Violation[];

function leaksAt(paths: Path[]): Violation[] {
  const distinct = new Map(paths.map((path) => [JSON.stringify(path), path]));
  const message = "is write-only, and must not be in an answer";
  return [...distinct.values()].map((path) => ({ rule: "write-only-shown", path, message }));
}

/** Checks values against the schemas of one contract. */
export class Schemas {
  readonly references: References;
  readonly note: NoteUnchecked;
  readonly #converter: Converter;
  readonly #validators: Validators;
  readonly #writeOnly: WriteOnlySearch;

  constructor(references: References, note: NoteUnchecked) {
    const discriminators = new Discriminators(references);
    this.references = references;
    this.note = note;
    this.#converter = new Converter(references, discriminators, note);
    this.#validators = new Validators(note);
    this.#writeOnly = new WriteOnlySearch(this.#validators, writeOnlyReach(references, discriminators));
  }

  /** Nothing is converted or compiled until the check is first called. */
  checkFor(schema: Node): SchemaCheck {
    let check: SchemaCheck | undefined;
    return (value) => {
      try {
        check ??= this.#prepare(schema);
        return check(withDoubles(value));
      } catch (error) {
        if (error instanceof CutoverError) throw error;
        if (!(error instanceof RangeError)) {
          throw mistakeAt(schema, `could not be checked: ${messageOf(error)}`, "Correct this schema.");
        }
        const mend = "Look for a schema that contains itself, or an answer nested thousands deep.";
        throw mistakeAt(schema, "could not be checked: the nesting is too deep", mend);
      }
    };
  }

  #prepare(node: Node): SchemaCheck {
    const link = linkTo(node, () => this.#converter.convert(node));
    const accepts = this.#validators.compileLink(link);
    const search = this.#writeOnly.for(link());
    return (value) => {
      const faults = accepts(value) ? [] : explain(link(), value, this.#validators);
      if (!search) return faults;
      const shown: Path[] = [];
      search(value, [], shown);
      return shown.length === 0 ? faults : [...leaksAt(shown), ...faults];
    };
  }
}
