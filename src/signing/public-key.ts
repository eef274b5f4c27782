import { createHash, createPublicKey, type KeyObject, verify } from "node:crypto";

/** An Ed25519 key as OpenSSH writes it: `ssh-ed25519 AAAA...`. It is also a signature's `keyid`. */
export type PublicKey = string;

/** In SSH's wire format: the type's name, and the length of the 32 bytes that follow. */
const PREFIX = Buffer.from("\0\0\0\x0bssh-ed25519\0\0\0\x20", "latin1");
const FORM = /^ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAI[A-P][A-Za-z0-9+/]{42}$/;

const wireBytes = (key: PublicKey): Buffer => Buffer.from(key.split(" ")[1] as string, "base64");

export const isPublicKey = (text: string): boolean => FORM.test(text);

export function publicKeyOf(privateKey: KeyObject): PublicKey {
  const point = Buffer.from(createPublicKey(privateKey).export({ format: "jwk" }).x as string, "base64url");
  return `ssh-ed25519 ${Buffer.concat([PREFIX, point]).toString("base64")}`;
}

/** As `ssh-keygen -l` prints it. */
export const keyFingerprint = (key: PublicKey): string =>
  `SHA256:${createHash("sha256").update(wireBytes(key)).digest("base64").replace(/=+$/, "")}`;

export function isSignedBy(key: PublicKey, message: Buffer, signature: string): boolean {
  const jwk = { kty: "OKP", crv: "Ed25519", x: wireBytes(key).subarray(PREFIX.length).toString("base64url") };
  return verify(null, message, createPublicKey({ key: jwk, format: "jwk" }), Buffer.from(signature, "base64"));
}
