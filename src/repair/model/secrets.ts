import { looksRandom } from "../../compare/noise/ids.ts";
import { PLACEHOLDER_MARK, withoutDigests } from "../../model/placeholder.ts";
import { isCredentialName, isSecretName, isSecretVariable, replaceSecrets } from "../../redact/patterns.ts";
import { Vault } from "../../redact/vault.ts";

/** Forms that turn up in source code and logs. A key block may have lost an end to an excerpt. */
const FORMS = new RegExp(
  [
    /(?<=-----BEGIN [A-Z ]{0,20}PRIVATE KEY[A-Z ]{0,6}-----)(?:(?!-----END)[\w\s+/=\\:,"'-]){20,8000}/,
    /(?<=^[ \t"']{0,40})(?=[\w+/]{0,80}[a-z][A-Z])[A-Za-z0-9+/]{60,}={0,2}(?=[\\n"'+,; \r]{0,8}$)/,
    /\b(?:sk|pk|rk|gsk|xai|hf|npm|pypi|whsec|shpat|github_pat|dop_v1)[-_](?=[\w-]{0,200}(?:\d|[a-z][A-Z]))[\w-]{16,}/,
    /\bSG\.[\w-]{16,}\.[\w-]{16,}/,
    /(?<=\bBasic )(?=[a-z]?[A-Z0-9][A-Za-z0-9+/]{0,200}[A-Z0-9=])[A-Za-z0-9+/]{8,}={0,2}/,
    /(?<=hooks\.slack\.com\/services\/|discord\.com\/api\/webhooks\/)[\w/-]{16,}/,
    /(?<=:\/\/)[\w-]{16,}(?=@\w)/,
    /(?<=:_(?:authToken|auth|password) ?= ?["']?)[^\s"'$]{6,}/,
    /(?<=(?:\bauth ?= ?|[a-z]Auth)\(["'][^"'\n]{1,80}["'], ?["'])[^"'\n]{3,}/,
    /(?<=\s(?:-u|--user) ["']?[\w.@-]{1,64}:)[^\s"'$]{3,}/,
  ]
    .map(({ source }) => source)
    .join("|"),
  "gm",
);

const NAME = String.raw`(?<![\w.-])(?<name>[\w.-]{1,80})`;
const LITERAL = String.raw`[rbfu@]?(?<quote>["'\x60])(?<value>(?:\\.|(?!\k<quote>)[^\\\n]){1,4000})(?=\k<quote>)`;
/** Each ends with the value. */
const ASSIGNMENTS = [
  // key = "v", "key": 'v', key: str = "v", var key string = "v", env.KEY ?? "v"
  String.raw`${NAME}["'\x60]?[\])]?(?:(?:: {0,2}&?[\w.]{1,20}| string)(?= ?=))?\s{0,40}(?::=|=>|[=!]==?|[:=]|\|\||\?\?|\bor\b)\s{0,40}${LITERAL}`,
  // set("x-api-key", "v"), getenv("KEY", "v")
  String.raw`\(["']${NAME}["'], ?${LITERAL}`,
  // setPassword("v")
  String.raw`${NAME}\(${LITERAL}`,
  // KEY=v in .env and properties files, key: v in YAML, ENV KEY v in a Dockerfile
  String.raw`^[ \t#>+-]{0,40}(?:\d{1,6}[:| ]{1,40})?(?:export |ENV |ARG )?${NAME}(?: ?= ?|: +|(?<=ENV \w{1,80}) )(?<bare>)(?<value>[^\s"'\x60$<{[|>&*].{0,4000}?)(?= +#|\r?$)`,
  // name: KEY, then value: v, in Kubernetes
  String.raw`name: ["']?${NAME}["']?\s{1,60}value: ["']?(?<value>[^\s"']+)`,
  String.raw`[?&]${NAME}=(?<value>[^\s&"'\x60<>$#{]+)`,
].map((source) => new RegExp(source, "gm"));

/** Code that reads a secret is no secret, and a model needs it whole. */
const EXPRESSION = /^(?:[A-Za-z_][A-Za-z_.]*[,;)]*|[\w.]+[([].*|(?:await|new) .*|[a-z]+\.[\w.]+[ ,;)].*|\$.*)$/;
const NO_SECRET = /^(?:\w+ )?(?:\$?\{.*\}|%s|<.*>)?$|^[A-Z]+(?:_[A-Z]+)+$|^(?:true|false|null|none|str|string)$/i;

function namesSecret(name: string, value: string): boolean {
  const asVariable = name.replace(/(?<=[a-z])(?=[A-Z])|[.-]/g, "_");
  if (isSecretName(name) || /(?:^|_)(?:pass|pwd)$/i.test(asVariable)) return true;
  // `sortKey` and `max_tokens` are as common as `stripeKey`, so here the value must look the part too.
  const mayBe = isCredentialName(asVariable) || isSecretVariable(asVariable, value);
  return mayBe && (looksRandom(value) || (/[A-Z]{3}$/.test(name) && /^(?=.*\D)\S{8,}$/.test(value)));
}

function isCode(name: string, value: string, bare: boolean): boolean {
  if (!bare) return NO_SECRET.test(value) && !/^[a-z]+(?:_[a-z]+)+$/.test(value);
  // A lone word may be a variable or a password. It is taken for a variable only if it is named like one.
  const isWord = /^\w+$/.test(value);
  return EXPRESSION.test(value) && (!isWord || value === name || isCredentialName(value) || NO_SECRET.test(value));
}

/** Takes secrets out of source code, configuration and logs. It remembers each, and takes it out of later texts too. */
export function secretRemover(env: NodeJS.ProcessEnv = process.env): (text: string) => string {
  const vault = new Vault([], undefined);
  for (const [name, value = ""] of Object.entries(env))
    if (value.length >= 8 && isSecretVariable(name, value)) vault.add(value, "secret");
  const hide = (value: string): string => vault.addHeader(value);
  const assigned = (whole: string, ...rest: unknown[]): string => {
    const { name, value, bare } = rest.at(-1) as { name: string; value: string; bare?: string };
    const isSecret = namesSecret(name, value) && !isCode(name, value, bare !== undefined);
    return isSecret ? whole.slice(0, -value.length) + hide(value) : whole;
  };
  return (text) => {
    const byForm = replaceSecrets(vault.replaceKnown(text).replace(FORMS, hide), (value, _, name) =>
      name && (isCode(name, value, true) || NO_SECRET.test(value)) ? value : hide(value),
    );
    const byName = ASSIGNMENTS.reduce((clean, pattern) => clean.replace(pattern, assigned), byForm);
    const byLook = byName.replace(/(?<=["'`])[\w+=-]{32,}(?=["'`])/g, (value) =>
      /[A-Za-z0-9]{24}/.test(value) && /\d.*\d.*\d/.test(value) && looksRandom(value) ? hide(value) : value,
    );
    return withoutDigests(vault.replaceKnown(byLook));
  };
}

export const removeSecrets = (text: string, env?: NodeJS.ProcessEnv): string => secretRemover(env)(text);

/** A proposal with such text would write the placeholder over the secret. */
export const holdsPlaceholder = (text: string): boolean => text.includes(PLACEHOLDER_MARK);
