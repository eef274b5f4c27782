import { leaves } from "../compare/tree.ts";
import type { Credentials, Fixture } from "../model/fixture.ts";
import type { Json } from "../model/json.ts";
import { fieldName } from "../model/place.ts";
import { isCredentialName, isSecretVariable } from "./patterns.ts";
import { Redactor } from "./redactor.ts";
import { Vault } from "./vault.ts";

export interface CredentialField {
  part: keyof Credentials;
  name: string;
  value: string;
}

const PARTS = ["headers", "query", "cookies"] as const;
const DESCRIBES_CALLER =
  /^(accept.*|content-type|user-agent|origin|referer|host)$|tenant|org|account|locale|lang|version|region/i;

/** Behind a gateway, a caller's bare name is all that a service gets. It is also ordinary data in its answers. */
const NAMES_CALLER = /(?:user|customer|client|member)[_-]?(?:id|name)?$|email|role/i;

/** The fields of an identity that prove who it is. A tenant or a language beside them is no secret. */
export function credentialFields(credentials: Credentials): CredentialField[] {
  const fields = PARTS.flatMap((part) =>
    Object.entries(credentials[part]).map(([name, value]) => ({ part, name, value })),
  );
  const proves = ({ name, value }: CredentialField): boolean =>
    isCredentialName(name) || (!DESCRIBES_CALLER.test(name) && !NAMES_CALLER.test(name) && value.length >= 8);
  return fields.some(proves) ? fields.filter(proves) : fields.filter(({ name }) => !DESCRIBES_CALLER.test(name));
}

/** `mark` tells damaged credentials from the real ones. */
export function registerCredentials(redactor: Redactor, identity: string, credentials: Credentials, mark = ""): void {
  for (const [index, { part, name, value }] of credentialFields(credentials).entries()) {
    if (part !== "cookies") redactor.credentialNames[part === "headers" ? "header" : "query"].add(name);
    const values =
      name === "cookie"
        ? (value.match(/(?<==)[^;]+/g) ?? []).filter((each, _, all) => all.length === 1 || each.length >= 8)
        : [value];
    const isBareName = NAMES_CALLER.test(name) && !isCredentialName(name) && value.length < 37;
    for (const each of values) {
      if (!each.includes("{{")) redactor.vault.addCredential(identity, each, `${index + 1}${mark}`, !isBareName);
    }
  }
}

/** A redactor that knows every secret that the fixture and the environment hold. */
export function redactorFor(fixture: Fixture, environment: NodeJS.ProcessEnv): Redactor {
  const vault = new Vault(fixture.identities.keys(), environment.CUTOVER_REDACTION_KEY);
  const redactor = new Redactor(vault, fixture.redact);
  for (const [name, sides] of fixture.identities) {
    for (const side of Object.values(sides)) {
      registerCredentials(redactor, name, side);
      const sent = side.login.flatMap(({ request }) => leaves(JSON.parse(JSON.stringify(request)) as Json, []));
      const secrets = sent.filter(
        ({ path }) => isCredentialName(fieldName(path)) || /^(pass|pwd|pin|otp)$/i.test(fieldName(path)),
      );
      for (const [index, { value }] of secrets.entries())
        if (!String(value).includes("{{")) vault.addCredential(name, String(value), `l${index + 1}`);
      for (const { request } of side.login) redactor.written(`${request.path} ${request.text ?? ""}`);
    }
  }
  // A variable may hold a list of secrets, or a word such as "required" that only says how they are used.
  const addVariable = (value: string): void => {
    const listed = value.split(",").filter((each) => each.length >= 8);
    for (const secret of [value, ...listed]) vault.add(secret, "secret", !/^[a-z]{1,8}$/.test(secret));
  };
  const targets = [fixture.legacy, fixture.candidate, fixture.control];
  const chosen = [fixture.environment, fixture.variables, ...targets.map((target) => target?.env ?? {})].flatMap(
    Object.entries,
  );
  for (const [name, value] of chosen) {
    if (isCredentialName(name) || isSecretVariable(name, String(value))) addVariable(String(value));
    else redactor.text(String(value));
  }
  // Each process that Cutover starts inherits these, and may print them.
  for (const [name, value = ""] of Object.entries(environment)) {
    if (value.length >= 8 && isSecretVariable(name, value)) addVariable(value);
  }
  for (const target of targets) if (target?.source.kind === "command") redactor.written(target.source.command);
  for (const target of targets)
    if (target?.source.kind === "url" && target.source.tls.passphrase)
      vault.add(target.source.tls.passphrase, "secret");
  return redactor;
}
