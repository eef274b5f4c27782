// What all five languages are reduced to: only what carries URLs, payloads and answers from place to place.

export type Role =
  | "literal"
  | "key"
  | "assignment"
  | "property"
  | "destructuring"
  | "keyword"
  | "type"
  | "struct-tag"
  | "annotation"
  | "name";

/** A name or a piece of a string, at its place in a file. One place is always the same object. */
export interface Site {
  file: string;
  start: number;
  end: number;
  text: string;
  role: Role;
  /** `shorthand` names a variable too. `implied` is a Go or Java field whose name a serializer takes over. */
  written: "bare" | "quoted" | "shorthand" | "implied";
  /** A serializer may spell it in another case, or with underscores. */
  loose?: boolean;
  /** For a key: where its value ends. */
  valueEnd?: number;
  /** For a key: all the keys of its literal or type, in order. */
  among?: Site[];
  /** For a field: where its declaration starts (Java), or its type ends (Go). */
  markAt?: number;
}

/** `[]` is a list of its argument, and `|` is any or all of its arguments. */
export interface TypeRef {
  /** With its qualifiers: `models.Charge`. */
  name: string;
  args: TypeRef[];
  /** A type written in place. */
  inline?: TypeDeclaration;
}

export interface Argument {
  value: Expr;
  name?: Site;
  spread?: boolean;
}

export interface Annotation {
  name: Site;
  args: Argument[];
}

/** Without a key, the value is spread, or gathers the rest of a pattern. */
export interface Entry {
  key?: Expr;
  value: Expr;
}

export interface Parameter {
  target: Expr;
  type?: TypeRef;
  fallback?: Expr;
  gathers?: "list" | "keywords";
  annotations?: Annotation[];
  /** A TypeScript constructor's `private x`. */
  isField?: boolean;
}

export interface Signature {
  parameters: Parameter[];
  body?: Expr;
  returns?: TypeRef;
  typeParameters?: string[];
  /** What the body calls the object, where that is not `this`. */
  receiver?: string;
  annotations?: Annotation[];
}

export interface Routine {
  name: string;
  file: string;
  start: number;
  end: number;
  isGetter?: boolean;
  /** The type of a Go method. */
  owner?: string;
  /** Read when it is first called, since most are never. */
  signature(): Signature;
}

export interface Member {
  name: Site;
  /** Where its name on the wire stands: `name` itself, or a tag, an annotation or an alias. */
  wire?: Site;
  type?: TypeRef;
  value?: Expr;
}

export interface TypeBody {
  members: Member[];
  methods: Routine[];
  bases: TypeRef[];
  alias?: TypeRef;
  typeParameters?: string[];
  annotations?: Annotation[];
}

export interface TypeDeclaration {
  name: string;
  file: string;
  start: number;
  end: number;
  body(): TypeBody;
}

export interface Call {
  is: "call";
  callee: Expr;
  args: Argument[];
  types?: TypeRef[];
}

export interface Assignment {
  is: "assign";
  target: Expr;
  value?: Expr;
  type?: TypeRef;
  /** A hoisted name exists from the start of its block, and gets its value when that is first asked for. */
  declares?: "here" | "hoisted";
}

export type Expr =
  | { is: "nothing" }
  | { is: "status"; isFailure: boolean }
  | { is: "literal"; site: Site }
  | { is: "join"; parts: Expr[] }
  | { is: "name"; site: Site }
  | { is: "member"; of: Expr; site: Site }
  | { is: "index"; of: Expr; key: Expr }
  | { is: "element"; of: Expr }
  | { is: "object"; entries: Entry[]; type?: TypeRef; brace?: Site }
  | { is: "list"; items: Expr[] }
  | { is: "operator"; operator: string; left: Expr; right: Expr }
  | { is: "cast"; value: Expr; type: TypeRef }
  | { is: "function"; routine: Routine }
  | { is: "type"; type: TypeRef }
  | { is: "import"; from: string; name?: string }
  | { is: "if"; test: Expr; yes: Expr; no: Expr }
  | { is: "failing"; body: Expr }
  | { is: "return"; value: Expr }
  | { is: "block"; items: Expr[]; scoped?: boolean }
  | Call
  | Assignment;
