import type { Schema } from "../../fixture/schema/parts.ts";

const text = { type: "string" };
const offset = { type: "integer", minimum: 0 };
const listOf = (items: Schema): Schema => ({ type: "array", items });
const texts = listOf(text);
const record = (required: Record<string, Schema>, optional: Record<string, Schema> = {}): Schema => ({
  type: "object",
  required: Object.keys(required),
  properties: { ...required, ...optional },
});

const edit = { file: text, start: offset, end: offset, before: text, after: text };
const edits = listOf(record(edit));
const tied = { change: text, usages: texts };

const usage = record({
  id: text,
  change: text,
  file: text,
  line: offset,
  symbol: text,
  context: text,
  kind: text,
  confidence: { enum: ["high", "medium", "low"] },
  reason: text,
  fileHash: text,
  start: offset,
  end: offset,
});

const action = record({
  id: text,
  ...tied,
  summary: text,
  origin: { enum: ["rule", "model"] },
  risks: texts,
  edits,
  retires: texts,
});

const question = record(
  { id: text, ...tied, text },
  {
    choices: listOf(record({ answer: text, edits, retires: texts })),
    blanks: listOf(record({ ...edit, suffix: text, as: { enum: ["literal", "string", "text"] } })),
    edits,
    expects: record({}, { type: text, values: texts }),
  },
);

export const planSchema = record(
  {
    repository: record({ path: text }, { commit: { type: "string", pattern: "^[0-9a-f]{40,64}$" } }),
    files: { type: "object", additionalProperties: { type: "string", pattern: "^[0-9a-f]{64}$" } },
    changes: listOf(record({ id: text, message: text })),
    usages: listOf(usage),
    actions: listOf(action),
    questions: listOf(question),
    uncertain: listOf(record({ ...tied, reason: text })),
    provenance: record({ cutover: text, createdAt: text }, { model: { type: "object" } }),
  },
  { contracts: record({ old: text, new: text }), skipped: listOf(record({ file: text, reason: text })) },
);
