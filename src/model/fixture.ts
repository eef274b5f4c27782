import type { CaseRequest } from "./case.ts";
import type { Json } from "./json.ts";
import type { Rules } from "./rules.ts";

export type Side = "legacy" | "candidate";

export interface TlsSettings {
  ca?: string;
  cert?: string;
  key?: string;
  passphrase?: string;
}

export type TargetSource =
  | { kind: "url"; url: string; tls: TlsSettings }
  | { kind: "command"; command: string }
  | { kind: "module" | "msw"; file: string }
  | { kind: "recorded"; packet: string };

export interface TargetSpec {
  source: TargetSource;
  env: Record<string, string>;
  ready?: string;
  startTimeoutMs: number;
  contract?: string;
  /** May receive writes that no frozen case holds. */
  disposable: boolean;
  /** A url off this machine, which other runs may be using too. */
  remote: boolean;
  /** Requests a second, in place of the fixture's. */
  rate?: number;
  /** May receive the frozen writes. */
  writes: boolean;
  /** Puts back state that lives outside the process. */
  reset?: { command: string } | { request: CaseRequest };
  /** Globs of the files that a candidate is made of. */
  sourceGlobs?: string[];
  /** What a `url` candidate says it is, or where to ask it. */
  revision?: string | { path: string; at?: string };
}

export interface Credentials {
  headers: Record<string, string>;
  query: Record<string, string>;
  cookies: Record<string, string>;
}

export interface LoginStep {
  request: CaseRequest;
  /** Where the request goes if not to the target, as for a token service. */
  origin?: string;
  /** Variable name to the place in the login's answer. The credentials use it as `{{name}}`. */
  capture: Record<string, string>;
}

export interface SideIdentity extends Credentials {
  login: LoginStep[];
  /** The login is written in the legacy's terms, so that the mapping applies to it. */
  mapsLogin: boolean;
}

export type Identity = Record<Side, SideIdentity>;

export interface SweepSettings {
  identities: boolean;
  damaged: boolean;
  respelled: boolean;
  writes: boolean;
}

export interface Fixture {
  /** Absolute, like every path here. */
  file: string;
  folder: string;
  /** The project that holds the fixture. Contracts read no file outside it. */
  root: string;
  /** The file as written, before the environment fills it. */
  written: Json;
  revision: string;
  owner: string | undefined;
  legacy: TargetSpec | undefined;
  candidate: TargetSpec;
  /** A second legacy, for learning noise. */
  control: TargetSpec | undefined;
  timeoutMs: number;
  settleMs: number;
  concurrency: number;
  /** The most requests that each service gets in a second. */
  rate: number | undefined;
  stateless: boolean;
  sweep: SweepSettings;
  identities: Map<string, Identity>;
  variables: Record<string, Json>;
  rules: Rules;
  mappingModule: string | undefined;
  graderModules: string[];
  /** Further places whose values are secret. */
  redact: string[];
  caseFiles: string[];
  provenance: Record<string, unknown>;
  /** The environment variables that the file read, with their values. */
  environment: Record<string, string>;
}
