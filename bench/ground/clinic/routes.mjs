// Which handler answers which request, on each side.
import { book, cancel, listAppointments, readAppointment } from "./handlers/appointments.mjs";
import { billing, readAudit } from "./handlers/desk.mjs";
import { fileResult, labOrders } from "./handlers/lab.mjs";
import { directory, openingNotice, slots } from "./handlers/open.mjs";
import { home, landing, profile, rememberDevice, saveAddress, signIn } from "./handlers/portal.mjs";
import { listPrescriptions, prescribe, readPrescription } from "./handlers/prescriptions.mjs";
import { readRecord } from "./handlers/records.mjs";
import { problem } from "./lib/replies.mjs";
import { changed, NEXT_API } from "./lib/switches.mjs";

const BILLING = "/v1/reports/billing";

/** The handler, its legacy operation and, where it moved, its candidate operation. */
const OPERATIONS = [
  [openingNotice, "GET /notice"],
  [directory, "GET /directory"],
  [slots, "GET /v1/slots", "GET /api/availability"],
  [signIn, "GET /sign-in"],
  [home, "GET /portal"],
  [saveAddress, "POST /portal/address"],
  [rememberDevice, "POST /v1/devices"],
  [profile, "GET /v1/me", "GET /api/profile"],
  [listAppointments, "GET /v1/appointments", "GET /api/visits"],
  [book, "POST /v1/appointments", "POST /api/visits"],
  [readAppointment, "GET /v1/appointments/{id}", "GET /api/visits/{id}"],
  [cancel, "POST /v1/appointments/{id}/cancel", "PUT /api/visits/{id}/cancellation"],
  [readRecord, "GET /v1/patients/{id}/record", "GET /api/records/{id}"],
  [listPrescriptions, "GET /v1/patients/{id}/prescriptions", "GET /api/records/{id}/medication"],
  [prescribe, "POST /v1/prescriptions"],
  [readPrescription, "GET /v1/prescriptions/{id}"],
  [labOrders, "GET /v1/lab/orders"],
  [fileResult, "POST /v1/lab/results"],
  [billing, `GET ${BILLING}`],
  [readAudit, "GET /v1/audit"],
];

const routes = OPERATIONS.map(([handler, legacy, next = legacy]) => ({
  handler,
  pattern: new RegExp(`^${(NEXT_API ? next : legacy).replace("{id}", "([^/]+)")}$`),
}));

function slipsPastGuard(path) {
  if (changed("slash-skips-guard")) return path === `${BILLING}/`;
  return changed("capitals-skip-guard") && path !== BILLING && path.toLowerCase() === BILLING;
}

export function route(method, path) {
  const verb = method === "HEAD" ? "GET" : method;
  if (verb === "GET" && slipsPastGuard(path)) return { handler: billing, unguarded: true };
  const operation = `${verb} ${changed("slash-tolerated") ? path.replace(/(?<=.)\/$/, "") : path}`;
  for (const { handler, pattern } of routes) {
    const match = pattern.exec(operation);
    if (match) return { handler, id: match[1] };
  }
  if (verb === "GET" && changed("catch-all-page")) return { handler: landing };
  throw problem(404, "no-such-page");
}
