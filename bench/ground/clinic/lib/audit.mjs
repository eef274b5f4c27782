// The audit log: one entry for each attempt at an audited write, allowed or denied.
import { Refusal } from "./replies.mjs";
import { changed } from "./switches.mjs";

export const entries = [];

function log(call, action, verdict) {
  if (changed("prescribing-unaudited") && action === "prescribe" && verdict === "allowed") return;
  if (changed("denials-unaudited") && verdict === "denied") return;
  const entry = { loggedAt: Date.now(), actor: call.caller?.id ?? null, action, verdict };
  if (changed("audit-reworded") && verdict === "allowed") entry.verdict = "ok";
  if (changed("audit-late")) setTimeout(() => entries.push(entry), 40);
  else entries.push(entry);
}

export const audited = (action, handler) => (call) => {
  try {
    const reply = handler(call);
    log(call, action, "allowed");
    return reply;
  } catch (error) {
    if (error instanceof Refusal && [403, 404].includes(error.reply.status)) log(call, action, "denied");
    throw error;
  }
};
