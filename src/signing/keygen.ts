import { generateKeyPairSync } from "node:crypto";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { CutoverError, messageOf } from "../model/errors.ts";
import { keyFingerprint, publicKeyOf } from "./public-key.ts";
import { NAMESPACE, PASSPHRASE_VARIABLE } from "./variables.ts";

export interface KeygenOptions {
  /** The private key's file. The public one gets `.pub` added. */
  out: string;
  /** Whose key it is, as `allowed_signers` will say. */
  principal?: string;
  /** By default CUTOVER_KEY_PASSPHRASE. Without one the key is not encrypted. */
  passphrase?: string;
  cwd?: string;
  env?: NodeJS.ProcessEnv;
}

export interface KeygenResult {
  key: string;
  publicKey: string;
  fingerprint: string;
  encrypted: boolean;
  /** The line for `allowed_signers`. */
  allowedSigner: string;
}

export function keygen(options: KeygenOptions): KeygenResult {
  const {
    principal = "owner",
    cwd = process.cwd(),
    env = process.env,
    passphrase = env[PASSPHRASE_VARIABLE],
  } = options;
  if (!/^[^\s"#,][^\s",]*$/.test(principal))
    throw new CutoverError("usage", "a principal is one word, such as an email address");
  const file = resolve(cwd, options.out);
  const taken = [file, `${file}.pub`].find(existsSync);
  if (taken) throw new CutoverError("usage", `${taken} is already there, and a key is never overwritten`);
  const { privateKey } = generateKeyPairSync("ed25519");
  const publicKey = publicKeyOf(privateKey);
  const pem = privateKey.export({
    type: "pkcs8",
    format: "pem",
    ...(passphrase && { cipher: "aes-256-cbc", passphrase }),
  });
  try {
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, pem, { flag: "wx", mode: 0o600, flush: true });
    writeFileSync(`${file}.pub`, `${publicKey} ${principal}\n`, { flag: "wx" });
  } catch (error) {
    throw new CutoverError("usage", `the key could not be written: ${messageOf(error)}`);
  }
  const allowedSigner = `${principal} namespaces="${NAMESPACE}" ${publicKey}`;
  return {
    key: file,
    publicKey,
    fingerprint: keyFingerprint(publicKey),
    encrypted: Boolean(passphrase),
    allowedSigner,
  };
}
