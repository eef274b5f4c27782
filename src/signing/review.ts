import { readDocument } from "../fixture/document.ts";
import { At } from "../fixture/located.ts";
import { choice, record, type Schema, text } from "../fixture/schema/parts.ts";
import { type Json, mapScalars, withPlainNumbers } from "../model/json.ts";
import { replaceSecrets } from "../redact/patterns.ts";

/** The fifth grader: a person who read the candidate's code. */
export interface Review {
  reviewer: string;
  verdict: "approve" | "reject";
  findings: Json[];
  checklist?: Record<string, Json>;
  /** The candidate's revision that was read. */
  candidate?: string;
  date?: string;
  notes?: string;
}

const CHECKLIST = {
  rounding: "Does it round, truncate and convert units as the legacy does, in every branch?",
  authorization: "Does every authorization branch of the legacy have its twin, with refusal as the default?",
  timeouts: "Do timeouts and upstream failures map to the same answers?",
  secrets: "Is no secret in the code, the logs or an error?",
  assumptions: "What does it assume that the schema does not say?",
};

export const reviewSchema: Schema = {
  title: "Cutover review",
  ...record(
    {
      reviewer: text("Who read the code."),
      verdict: choice(["approve", "reject"], "Either approve or reject."),
      findings: { type: ["array", "string", "null"], description: "What the reviewer found." },
      checklist: { type: "object", description: "An answer to each question." },
      candidate: text("The candidate's revision that was read."),
      date: text("When."),
      notes: text("Anything else."),
    },
    ["reviewer", "verdict"],
  ),
};

/** It cannot be signed until a person has filled it in. */
export const checklistFor = (candidate?: string): string =>
  [
    'reviewer: ""',
    'verdict: "" # approve or reject',
    ...(candidate ? [`candidate: ${JSON.stringify(candidate)}`] : []),
    "checklist:",
    ...Object.entries(CHECKLIST).flatMap(([name, question]) => [`  # ${question}`, `  ${name}: ""`]),
    "findings: []",
    "",
  ].join("\n");

export function readReview(file: string): Review {
  const document = readDocument(file);
  const at = new At(document);
  at.validate(document.value, reviewSchema);
  // The review goes into the packet, and a finding may well quote the secret that it is about.
  const clean = mapScalars(withPlainNumbers(document.value), (value) =>
    typeof value === "string" ? replaceSecrets(value, () => "REDACTED") : value,
  );
  const review = clean as unknown as Review;
  const reviewer = String(review.reviewer).trim();
  if (reviewer === "") at.in("reviewer").fail("the reviewer has no name");
  for (const [name, answer] of review.verdict === "approve" ? Object.entries(review.checklist ?? {}) : [])
    if (String(answer ?? "").trim() === "")
      at.in("checklist", name).fail(`"${name}" has no answer`, "An approval answers every question.", "key");
  const candidate =
    review.candidate === undefined ? undefined : String((document.value as { candidate: Json }).candidate);
  return { ...review, reviewer, candidate, findings: ([] as Json[]).concat(review.findings ?? []) };
}
