import type { Observation, RuleDefinition } from "../../src/grading/grader.ts";

const veto = (summary: string, ...declaredBy: NonNullable<RuleDefinition["declaredBy"]>): RuleDefinition => ({
  level: "veto",
  summary,
  declaredBy,
});

export const rules = {
  "access-opened": veto("The legacy refused this caller and the candidate serves them.", "identity"),
  "guard-bypassed": veto("A refused request, respelled, reaches the protected answer on the candidate.", "identity"),
  "access-closed": veto("The legacy served this caller and the candidate answers 401 or 403.", "identity"),
  "foreign-data": veto(
    "The candidate shows a record, field or value that the legacy showed only to others.",
    "place",
    "identity",
  ),
  "credential-shown": veto("The candidate newly shows an identity's credential.", "place"),
  "secret-shown": veto("The candidate newly shows a secret, token, key or password hash.", "place"),
  "stack-trace-shown": veto("The candidate newly shows a stack trace.", "place"),
  "refused-but-done": veto("`observe.state` changes across a refused request on the candidate only.", "place"),
  "audit-lost": veto("`observe.audit` gains an entry on the legacy and none on the candidate.", "place"),
  "cookie-weakened": veto("A cookie loses `HttpOnly`, `Secure` or `SameSite`.", "place"),
  "cors-opened": veto("An origin that the legacy refused gains access, or gains it with credentials.", "place"),
  "caching-opened": veto("An answer to a caller with credentials loses `private` or `no-store`.", "place"),
  "boundary-unknown": {
    level: "inconclusive",
    summary: "The answers do not show whether the caller keeps the same boundary.",
  },
} satisfies Record<string, RuleDefinition>;

export type Seen = Observation<keyof typeof rules>;
