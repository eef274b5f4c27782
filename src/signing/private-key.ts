import { createPrivateKey, type KeyObject } from "node:crypto";
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { readText } from "../fixture/document.ts";
import { CutoverError } from "../model/errors.ts";
import { KEY_VARIABLE, PASSPHRASE_VARIABLE } from "./variables.ts";

export interface KeyOptions {
  /** A PEM or OpenSSH file, or `env:NAME`. By default, the text in CUTOVER_SIGNING_KEY. */
  key?: string;
  /** Asked only for an encrypted key, and only if CUTOVER_KEY_PASSPHRASE is not set. */
  passphrase?: string | (() => Promise<string>);
}

// No message here quotes the key, or what was given in its place.
const mistake = (message: string, mend?: string): CutoverError => new CutoverError("input", message, { mend });
const BLOCK = /-----BEGIN ([A-Z ]*PRIVATE KEY)-----([^-]+)-----END \1-----/;
const MAKE_ONE = "Make one with cutover keygen or ssh-keygen -t ed25519.";

function keyText(key: string, cwd: string, env: NodeJS.ProcessEnv): string {
  const variable = /^env:(\w+)$/.exec(key)?.[1];
  if (variable && env[variable]) return env[variable];
  if (variable) throw mistake(`there is no key: ${variable} is not set`, "Set it, or give --key FILE.");
  if (existsSync(resolve(cwd, key))) return readText(resolve(cwd, key));
  const mayBeSecret = /PRIVATE KEY|[A-Za-z0-9+=]{40}/.test(key);
  throw mistake(
    `there is no key file${mayBeSecret ? " of that name" : ` ${key}`}`,
    "Give --key FILE or --key env:NAME.",
  );
}

/** CI systems flatten a secret's lines, or want it in base64, so the block is put together again. */
function readBlock(text: string): { label: string; pem: string } {
  const [, label, body = ""] =
    BLOCK.exec(text.replace(/\\[rn]/g, "\n")) ?? BLOCK.exec(Buffer.from(text, "base64").toString()) ?? [];
  if (!label && /PUBLIC KEY|^ssh-/.test(text)) throw mistake("this is a public key", "Signing needs the private one.");
  if (!label) throw mistake("the key is neither a PEM nor an OpenSSH Ed25519 private key", MAKE_ONE);
  const lines = body.replace(/\s/g, "").match(/.{1,64}/g) ?? [];
  return { label, pem: [`-----BEGIN ${label}-----`, ...lines, `-----END ${label}-----`, ""].join("\n") };
}

/** Undefined for a key of another kind. */
async function openSshKey(pem: string, passphrase: string | undefined): Promise<KeyObject | undefined> {
  const { default: sshpk } = await import("sshpk");
  const key = sshpk.parsePrivateKey(pem, "openssh", { passphrase });
  if (key.type !== "ed25519") return undefined;
  // Its own PKCS#8 export is one that Node 20 cannot read.
  const part = (name: string): string | undefined =>
    key.parts.find((each) => each.name === name)?.data.toString("base64url");
  return createPrivateKey({ key: { kty: "OKP", crv: "Ed25519", d: part("k"), x: part("A") }, format: "jwk" });
}

const isEncrypted = (label: string, pem: string): boolean =>
  label.startsWith("ENCRYPTED") || Buffer.from(pem.split("\n")[1] ?? "", "base64").includes("bcrypt");

export async function readPrivateKey(options: KeyOptions, cwd: string, env: NodeJS.ProcessEnv): Promise<KeyObject> {
  const { label, pem } = readBlock(keyText(options.key ?? `env:${KEY_VARIABLE}`, cwd, env));
  const locked = isEncrypted(label, pem);
  const given = options.passphrase;
  const passphrase =
    typeof given === "string" ? given : env[PASSPHRASE_VARIABLE] || (locked ? await given?.() : undefined);
  if (locked && !passphrase) throw mistake("the key has a passphrase", `Put it in ${PASSPHRASE_VARIABLE}.`);
  let key: KeyObject | undefined;
  try {
    key = label.startsWith("OPENSSH") ? await openSshKey(pem, passphrase) : createPrivateKey({ key: pem, passphrase });
  } catch {
    throw locked
      ? mistake("the passphrase does not open the key")
      : mistake("the key is damaged, or of a kind that Cutover cannot read", MAKE_ONE);
  }
  if (key?.asymmetricKeyType !== "ed25519") throw mistake("the key is not an Ed25519 key", MAKE_ONE);
  return key;
}
