import { parseBody } from "../compare/body/parse.ts";
import { splitPair } from "../compare/headers.ts";
import { looksRandom } from "../compare/noise/ids.ts";
import { leaves, select } from "../compare/tree.ts";
import type { Answer, HeaderValues, Payload, SentRequest } from "../model/evidence.ts";
import { type JsonObject, setOwn, stringifyJson } from "../model/json.ts";
import { percentDecoded } from "../model/percent.ts";
import { type PlacePattern, parsePlace } from "../model/place.ts";
import { PLACEHOLDER_MARK, type SecretKind } from "../model/placeholder.ts";
import { escapeRegExp } from "../model/words.ts";
import { isSecretName, isSessionName, replaceSecrets } from "./patterns.ts";
import type { Vault } from "./vault.ts";

type Message = Payload & { headers: HeaderValues };

/** In an answer, a field called `password` often holds a message about one. */
const isNoSecret = (value: string): boolean =>
  value.length < 6 ||
  /^(?:[a-z_.-]{1,19}|[A-Z_]{1,30}|[A-Z][a-z]+|\W+|\[\w+\]|\{\{.*\}\}|[\p{L}'.,!: -]+ [\p{L}\d'.,!: -]+)$/u.test(value);

/** Takes the secrets out of what was sent and received. Equal secrets get equal placeholders, and others never do. */
export class Redactor {
  readonly vault: Vault;
  /** The headers and query parameters that carry an identity's credentials. */
  readonly credentialNames = { header: new Set<string>(), query: new Set<string>() };
  /** The captures that some request sends as its credentials. */
  readonly credentialVariables = new Set<string>();
  /** Hears once of each secret that only its name gave away. */
  onNamedSecret: ((name: string, secret: string, placeholder: string) => void) | undefined;
  readonly #places: PlacePattern[];

  constructor(vault: Vault, places: readonly string[]) {
    this.vault = vault;
    this.#places = places.map(parsePlace);
    for (const [part, name] of this.#places)
      if (part === "header" || part === "query") this.credentialNames[part].add(name as string);
  }

  /** For text from anywhere: an answer, an error, a process's output. */
  text(text: string, inJson = false): string {
    return replaceSecrets(this.vault.replaceKnown(text, inJson), this.#inAnswer);
  }

  /** For text that the user wrote, where whatever has a secret's name is one. */
  written(text: string, inJson = false): string {
    return this.vault.replaceKnown(replaceSecrets(this.vault.replaceKnown(text, inJson), this.#inRequest), inJson);
  }

  readonly #inAnswer = (value: string, kind: SecretKind, name?: string): string =>
    name !== undefined && isNoSecret(value) && !(value.length >= 6 && this.vault.known(value))
      ? value
      : this.#hide(value, kind, name);

  readonly #inRequest = (value: string, kind: SecretKind, name?: string): string =>
    /^[^{}]{0,20}(?:\{\{[^}]*\}\}|\$\{\w+\})$/.test(value) ? value : this.#hide(value, kind, name);

  #hide(value: string, kind: SecretKind, name = ""): string {
    if (/authorization$/i.test(name)) return this.vault.addHeader(value);
    const isNew = name !== "" && !this.vault.known(value);
    const placeholder = this.vault.add(value, kind);
    if (isNew && placeholder !== value) this.onNamedSecret?.(name, value, placeholder);
    return placeholder;
  }

  isCredentialHeader(name: string): boolean {
    return (
      this.credentialNames.header.has(name) ||
      (name !== "content-type" && (isSecretName(name) || /(?:^|-)(?:auth|session|sid)$/.test(name)))
    );
  }

  isCredentialParameter(name: string): boolean {
    return this.credentialNames.query.has(name) || isSecretName(name);
  }

  request(request: SentRequest): SentRequest {
    const headers: Record<string, string> = {};
    for (const name in request.headers) {
      const value = request.headers[name] as string;
      const cookies =
        name === "cookie" &&
        value.replace(/(?<==)[^;]+/g, (cookie) => this.vault.add(cookie, "session", cookie.length >= 12));
      headers[name] = cookies || (this.isCredentialHeader(name) ? this.vault.addHeader(value) : this.text(value));
    }
    const path = request.path.replace(/(?<=[?&])([^=&]+)=([^&]+)/g, (pair, name, value) =>
      this.isCredentialParameter(name) ? `${name}=${this.vault.add(percentDecoded(value), "secret")}` : pair,
    );
    return {
      method: request.method,
      path: this.written(path),
      headers,
      body: this.#body(request, true),
      base64: request.base64,
    };
  }

  /**
   * The answers to one request. A secret that one of them gives away is taken out of all, so a second look follows
   * whenever the first found something. An answer with no secret is returned as it is.
   */
  answers(answers: Answer[]): Answer[] {
    const look = (): Answer[] => {
      let previous: [source: Answer, body: string | undefined] | undefined;
      return answers.map((answer) => {
        const body = previous && previous[0].body === answer.body ? previous[1] : this.#body(answer, false);
        previous = [answer, body];
        const headers = this.#headers(answer.headers);
        const detail = answer.detail && this.text(answer.detail);
        return body === answer.body && headers === answer.headers && detail === answer.detail
          ? answer
          : { ...answer, body, headers, detail };
      });
    };
    const redacted = look();
    return redacted.every((answer, index) => answer === answers[index]) ? redacted : look();
  }

  #headers(headers: HeaderValues): HeaderValues {
    let redacted = headers;
    for (const name in headers) {
      if (name === "content-type" || name === "content-length" || name === "date") continue;
      const value = headers[name] as string | string[];
      const secret = this.#places.some(([part, named]) => part === "header" && named === name)
        ? "private"
        : isSecretName(name) && !isNoSecret(String(value)) && "secret";
      const clean = Array.isArray(value)
        ? value.map((line) => this.#cookie(line))
        : secret
          ? this.#hide(value, secret, name)
          : this.text(value);
      if (String(clean) !== String(value)) redacted = { ...redacted, [name]: clean };
    }
    return redacted;
  }

  #cookie(line: string): string {
    const [pair = ""] = line.split(";", 1);
    const [name, value = ""] = splitPair(pair);
    const isSession = isSessionName(name) || /;\s*httponly/i.test(line);
    const hidden =
      this.vault.known(value) ??
      (isSession || looksRandom(value) ? this.vault.add(value, "session", isSession && value.length >= 10) : value);
    return hidden === value ? this.vault.replaceKnown(line) : `${name}=${hidden}${line.slice(pair.length)}`;
  }

  #body(message: Message, written: boolean): string | undefined {
    if (message.body === undefined) return undefined;
    if (message.base64) {
      const bytes = Buffer.from(message.body, "base64").toString("latin1");
      const clean = written ? this.written(bytes) : this.text(bytes);
      return clean === bytes ? message.body : Buffer.from(clean, "latin1").toString("base64");
    }
    const body = this.#places.length > 0 ? this.withoutNamedPlaces(message) : message.body;
    const inJson = body[0] === "{" || body[0] === "[";
    return written ? this.written(body, inJson) : this.text(body, inJson);
  }

  /** JSON is rewritten at the places that the fixture names. In other types their values are searched for. */
  withoutNamedPlaces(message: Message): string {
    const parsed = parseBody(message);
    const tree: JsonObject = { body: parsed?.value ?? null };
    const found = this.#places
      .flatMap((place) => select(tree, place))
      .flatMap(({ path, value }) => leaves(value, path));
    let text = message.body ?? "";
    for (const { path, value } of found) {
      if (value === null || value === "" || String(value).includes(PLACEHOLDER_MARK)) continue;
      // The type is part of the digest, so that redaction does not hide a number that became a string.
      const placeholder = this.vault.add(typeof value === "string" ? value : `${value}\0`, "private");
      setOwn(select(tree, path.slice(0, -1))[0]?.value as JsonObject, String(path.at(-1)), placeholder);
      if (parsed?.kind !== "json" && String(value).length < 6)
        text = text.replace(new RegExp(`(?<![\\w.])${escapeRegExp(String(value))}(?![\\w.])`, "g"), placeholder);
    }
    return found.length > 0 && parsed?.kind === "json" ? stringifyJson(tree.body ?? null) : text;
  }
}
