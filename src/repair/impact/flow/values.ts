import type { Routine, Site, TypeDeclaration } from "../syntax/tree.ts";

/** A stretch of a string literal. */
export interface Piece {
  is: "piece";
  site: Site;
  start: number;
  text: string;
}

/** A string: what is known of it, and the values that fill its holes. */
export interface Text {
  is: "text";
  parts: (Piece | Value)[];
}

export interface Slot {
  /** Where its key is written. */
  sites: Site[];
  value: Value;
}

/** An object, a map or an instance. */
export interface Bag {
  is: "bag";
  slots: Map<string, Slot>;
  /** Where keys that it does not list come from. */
  rest: Value[];
  type?: Type;
  /** Members of its type that it does not have. */
  without?: ReadonlySet<string>;
  /** The opening brace, if a literal made it. */
  brace?: Site;
}

export interface Closure {
  is: "closure";
  routine: Routine;
  overloads?: Routine[];
  scope: Names;
  self?: Value;
  /** The type that declares it, for a method. */
  owner?: Type;
}

/** Without a declaration, it comes from a library. */
export interface Type {
  is: "type";
  name: string;
  args: Type[];
  scope: Names;
  declaration?: TypeDeclaration;
  origin?: string;
}

/** Whatever the repository's code does not make: a library's value, an argument that nobody gives, a response. */
export interface Outside {
  is: "outside";
  /** How the code got at it, such as `this.http.post`. */
  name: string;
  /** The package or global that it comes from. */
  origin?: string;
  /** Its last name. */
  site?: Site;
  /** What it is a member of. */
  holder?: Outside;
  request?: Request;
  /** It is that part of its request, such as `req.Header`. */
  part?: "header" | "query";
  /** What the code has stored on it. */
  stored?: Bag;
}

export const EACH = "[*]";
export type Step = Site | typeof EACH;

/** A response's body, or something inside it. */
export interface Answer {
  is: "answer";
  request: Request;
  path: Step[];
  /** It is a member of the response instead, if an unknown client turns out to hand back a response. */
  unless?: Read["unless"];
}

export type Value =
  | Text
  | Bag
  | Closure
  | Type
  | Outside
  | Answer
  | { is: "nothing" }
  | { is: "list"; items: Value[] }
  | { is: "either"; options: Value[] }
  | { is: "namespace"; find(name: string): Value | undefined }
  | { is: "super"; base: Type | undefined; self: Value }
  | { is: "native"; call(args: Value[]): Value };

export interface Names {
  readonly file: string;
  find(name: string): Value | undefined;
  /** Stores a value under a name that is known here or above; false if it is not. */
  update(name: string, value: Value): boolean;
}

/** `any` is for an SDK's arguments, which do not say where they go. */
export type Part = "body" | "query" | "header" | "any";

/** A request as the code builds it, or a client's settings for all its requests. */
export interface Request {
  parent?: Request;
  base?: Value;
  url?: Value;
  method?: Value;
  operationId?: string;
  sent: { part: Part; value: Value }[];
  /** Set once it is known to be made. */
  made?: { call: Site; outermost: Site; client: Outside };
  /** It takes options that are not known, which may name a method. */
  isOpenEnded?: boolean;
  bodyType?: Type;
  /** A variable that the client is to decode the body into. */
  result?: Value;
  /** The key that was taken for the response's body, although the body may have such a key too. */
  unwrapped?: string;
  /** What the code takes an unknown client's result for. */
  shows?: "body" | "envelope";
  reads: Read[];
}

/** Something that is done with a response. */
export interface Read {
  part: "body" | "header";
  path: Step[];
  /** It is in code that handles an error. */
  failing: boolean;
  type?: Type;
  comparedWith?: Site;
  /** It is no read of the body if the client hands back an envelope; or, for `unproven`, if it may. */
  unless?: "envelope" | "unproven";
}

export const NOTHING: Value = { is: "nothing" };
/** A number such as 404. Nothing is known of it but that, which shows only by its identity. */
export const STATUS: Value = { is: "nothing" };
const MOST_OPTIONS = 12;

export const optionsOf = (value: Value): Value[] => (value.is === "either" ? value.options : [value]);

export function either(values: readonly Value[]): Value {
  if (values.length === 1) return values[0] as Value;
  const options = [...new Set(values.flatMap(optionsOf))].filter(({ is }) => is !== "nothing");
  return options.length > 1 ? { is: "either", options: options.slice(0, MOST_OPTIONS) } : (options[0] ?? NOTHING);
}

export const each = (value: Value, map: (option: Value) => Value): Value =>
  value.is === "either" ? either(value.options.map(map)) : map(value);

export const bag = (more: Partial<Bag> = {}): Bag => ({ is: "bag", slots: new Map(), rest: [], ...more });
export const list = (items: Value[]): Value => ({ is: "list", items });
export const unknown = (name = "", origin?: string): Outside => ({ is: "outside", name, origin });
export const newRequest = (parent?: Request): Request => ({ parent, sent: [], reads: [] });

export const textAt = (site: Site): Text => ({
  is: "text",
  parts: [{ is: "piece", site, start: site.start, text: site.text }],
});

/** The literal that a value is, if it is just one. */
export function siteOf(value: Value | undefined): Site | undefined {
  const [part, more] = value?.is === "text" ? value.parts : [];
  return part?.is === "piece" && !more && part.text === part.site.text ? part.site : undefined;
}

/** Each literal that a value may be. */
export const sitesOf = (value: Value = NOTHING): Site[] => optionsOf(value).flatMap((option) => siteOf(option) ?? []);

/** A client's members share its request, so that `session.headers` and `session.get` meet. */
export function requestOf(outside: Outside): Request {
  outside.request ??= outside.holder ? requestOf(outside.holder) : newRequest();
  return outside.request;
}
