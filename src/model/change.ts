import type { SourcePosition } from "./errors.ts";

export type ChangeLevel = "breaking" | "warning" | "info";

/** Where a change shows in one operation. A change to a shared schema has several. */
export interface ChangeSite {
  /** `POST /orders`, with the path as the old contract declares it. An added operation has the new one's. */
  operation: string;
  operationId?: string;
  /** What the contract's servers put before the path, such as `/v1`; empty if nothing. */
  basePath: string;
  direction: "operation" | "request" | "response";
  /** A place as rules write it (`$.items[*].sku`, `query.limit`, `header.x-key`, `path.id`); empty for none. */
  place: string;
  /** For a renamed field, parameter or header: the place that it has here in the new contract. */
  newPlace?: string;
  /** The level here. The change has the highest of its sites'. */
  level?: ChangeLevel;
  /** Set for a webhook or a callback, where the API sends the request and the client answers. */
  reversed?: true;
  status?: string;
  mediaType?: string;
}

/** What client code would have to write to touch the change. */
export interface ChangedElement {
  kind: "operation" | "parameter" | "header" | "property" | "value" | "other";
  /** The old name: a key, a parameter, an enum value, or `METHOD /path`. The new one for something added. */
  name: string;
  effect: "added" | "removed" | "replaced" | "became-required" | "altered";
}

/** What took the place of a moved operation or of a renamed field, parameter or header. */
export interface Replacement {
  /** The new name, or `METHOD /path`. */
  name: string;
  /** For a field: its new place at the first site. It may lie at another depth. */
  place?: string;
  operationId?: string;
  basePath?: string;
  /** Why the two are taken for one. */
  evidence: string[];
}

/** One difference between two contracts. */
export interface ContractChange {
  /** The same for the same change, whatever else changed and wherever its lines are. */
  id: string;
  rule: string;
  level: ChangeLevel;
  kind: "compatibility" | "security";
  /** The first site's operation. */
  operation: string;
  at: string;
  message: string;
  sites: ChangeSite[];
  element: ChangedElement;
  replacement?: Replacement;
  /** For something removed: what was added beside it and could each be its new name, so that none is taken. */
  candidates?: string[];
  /** For something removed: why nothing that was added beside it is taken for its new name. */
  refusal?: string;
  source: { old?: SourcePosition; new?: SourcePosition };
  /** Only when a packet was given. */
  coverage?: "exercised" | "untested";
}

export function countLevels(changes: readonly ContractChange[]): Record<ChangeLevel, number> {
  const counts = { breaking: 0, warning: 0, info: 0 };
  for (const { level } of changes) counts[level]++;
  return counts;
}
