/** What the matcher knows of a field, parameter or header. Only the path is needed. */
export interface Field {
  /** The keys from the object being compared. The last is the name. */
  path: string[];
  types?: string[] | undefined;
  itemTypes?: string[] | undefined;
  format?: string | undefined;
  pattern?: string | undefined;
  /** Its enum, as JSON texts. */
  values?: string[] | undefined;
  description?: string | undefined;
  example?: unknown;
  /** The names of its own fields, or of its items' fields. */
  members?: string[] | undefined;
  schemaName?: string | undefined;
  /** It is nested in something that has an id, and so is a fact about that. */
  isInEntity?: boolean;
}
