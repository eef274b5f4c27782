import { readFileSync } from "node:fs";
import { join } from "node:path";
import { once } from "../model/once.ts";
import { FILES } from "../packet/format.ts";
import { type AllowedSigner, objection } from "./allowed-signers.ts";
import { type Envelope, parseEnvelope, signedBytes } from "./dsse.ts";
import type { Examined } from "./examined.ts";
import { isPublicKey, isSignedBy, keyFingerprint, type PublicKey } from "./public-key.ts";
import type { SignedStatement, Signoff } from "./signoff.ts";

export interface Signer {
  fingerprint: string;
  /** From the trust file, never from the packet. */
  principals: string[];
  trusted: boolean;
  /** Why it is not. */
  objection?: string;
}

/** A packet's envelope, and whom the verifier trusts. */
export class Seal {
  readonly evidence: Examined;
  readonly #trust: readonly AllowedSigner[];

  constructor(evidence: Examined, trust: readonly AllowedSigner[]) {
    this.evidence = evidence;
    this.#trust = trust;
  }

  readonly envelope = once((): Envelope | undefined =>
    parseEnvelope(readFileSync(join(this.evidence.packet, FILES.envelope), "utf8")),
  );

  /** Parsed from the very bytes that the signatures cover. */
  readonly statement = once(
    (): SignedStatement => JSON.parse(Buffer.from(this.envelope()?.payload ?? "", "base64").toString()),
  );

  /** The key that made each signature, or undefined if it does not fit. A `keyid` says who, and never whether to trust. */
  readonly keys = once((): (PublicKey | undefined)[] => {
    const envelope = this.envelope() as Envelope;
    const message = signedBytes(envelope);
    return envelope.signatures.map(({ keyid, sig }) =>
      (keyid ? [keyid] : this.#trust.map(({ key }) => key)).find(
        (key) => isPublicKey(key) && isSignedBy(key, message, sig),
      ),
    );
  });

  signoff(): Signoff {
    return this.statement().predicate.signoff;
  }

  /** One for each distinct key, trusted if it was valid at some moment between `from` and `until`. */
  signers(from: number, until: number): Signer[] {
    return [...new Set(this.keys().filter((key) => key !== undefined))].map((key) => {
      const lines = this.#trust.filter((line) => line.key === key);
      const vouching = lines.filter((line) => !objection(line, from, until));
      const trusted = vouching.length > 0;
      return {
        fingerprint: keyFingerprint(key),
        principals: [...new Set((trusted ? vouching : lines).map(({ principals }) => principals))],
        trusted,
        objection: trusted ? undefined : lines[0] ? objection(lines[0], from, until) : "is not in the trust file",
      };
    });
  }

  /** A further signer adds no time of their own, so all that is known is that they signed between then and now. */
  signersSinceSigning(now: number): Signer[] {
    const signedAt = Date.parse(this.statement().predicate?.signoff?.signedAt);
    return this.signers(Number.isNaN(signedAt) ? now : signedAt, now);
  }
}

export const nameOf = ({ principals, fingerprint }: Signer): string =>
  principals.length > 0 ? `${principals.join(", ")} (${fingerprint})` : fingerprint;
