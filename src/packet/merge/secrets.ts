import { ensure } from "../../model/maps.ts";
import { placeholdersIn, type SecretKind } from "../../model/placeholder.ts";
import { Vault } from "../../redact/vault.ts";
import { markOf } from "./secret-marks.ts";

const SHORTEST = 8;
/** A secret may hold the marks that part a URL or a sentence, or stand between them. */
const WORDS = [/[\w+/.~@-]{8,}={0,2}/g, /[\w-]{8,}/g];

/**
 * A shard hides only the secrets that it has met, so one that another shard knows by its name may be here in clear.
 * It is recognised by its placeholder with the shards' key, and else by its mark, and hidden as one run would have hidden it.
 */
export class CrossShardSecrets {
  /** Whether some shard hid a secret that cannot be recognised here. */
  someUnsought = false;
  readonly #key: string | undefined;
  readonly #found: Vault;
  readonly #marks: Map<string, string>;
  /** Placeholders with a key, and marks without. */
  readonly #sought = new Set<string>();
  readonly #kindsByLength = new Map<number, Set<SecretKind>>();

  /** `key` is undefined unless it is the one that every shard had. */
  constructor(key: string | undefined, marks: Map<string, string>) {
    this.#marks = marks;
    this.#key = key;
    this.#found = new Vault([], key);
  }

  /** Takes each line of exchanges, in the order of one run. */
  hideInTrial(line: string): string {
    for (const { text, kind, label } of placeholdersIn(line)) {
      if (kind === "credential" || Number(label) < SHORTEST) continue;
      const sign = this.#key ? text : this.#marks.get(text);
      if (!sign) {
        this.someUnsought = true;
        continue;
      }
      this.#sought.add(sign);
      ensure(this.#kindsByLength, Number(label), () => new Set()).add(kind);
    }
    if (this.#sought.size === 0) return line;
    this.#recognise(line);
    return this.hide(line);
  }

  /** A line of JSON without the secrets that were recognised so far. */
  hide(line: string): string {
    const found = this.#found;
    if (found.replaceKnown(line) === line) return line;
    return JSON.stringify(JSON.parse(line), function (this: { base64?: boolean }, name, value: unknown) {
      if (typeof value !== "string" || (name === "body" && this.base64)) return value;
      return found.replaceKnown(value, name === "body" && /^[{[]/.test(value));
    });
  }

  #recognise(line: string): void {
    // A vault remembers what it is asked, so this one lasts for one line.
    let probe: Vault | undefined;
    const placeholderOf = (word: string, kind: SecretKind): string => {
      probe = probe && !probe.known(word) ? probe : new Vault([], this.#key);
      return probe.add(word, kind, false);
    };
    for (const word of new Set(WORDS.flatMap((pattern) => line.match(pattern) ?? []))) {
      for (const kind of this.#kindsByLength.get(word.length) ?? []) {
        if (this.#sought.has(this.#key ? placeholderOf(word, kind) : markOf(word))) this.#found.add(word, kind);
      }
    }
  }
}
