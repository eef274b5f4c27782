// Prescriptions: a doctor writes them; the doctor and their patient read them.
import { maySee, requireRole, toSignIn } from "../lib/access.mjs";
import { audited } from "../lib/audit.mjs";
import { findPatient, prescriptions } from "../lib/data.mjs";
import { epochSeconds, hex, shuffle } from "../lib/noise.mjs";
import { json, parseJson, problem } from "../lib/replies.mjs";
import { shape } from "../lib/shapes.mjs";
import { changed } from "../lib/switches.mjs";

const THIRTY_DAYS = 30 * 86_400;

export function listPrescriptions(call) {
  const caller = requireRole(call, "patient", "doctor");
  if (changed("served-becomes-redirect") && caller.role === "patient") return toSignIn(call);
  if (!findPatient(call.id) || !maySee(caller, call.id)) throw problem(404, "no-such-record");
  const rows = prescriptions
    .filter(({ patient }) => patient === call.id)
    .map((row) => (changed("shuffled-row-value") && row.drug === "Montelukast" ? { ...row, doseMg: 50 } : row));
  return json(shape.prescriptionList({ patient: call.id, prescriptions: shuffle(rows) }));
}

export function readPrescription(call) {
  const caller = requireRole(call, "patient", "doctor");
  const prescription = prescriptions.find(({ id }) => id === call.id);
  const lost = changed("served-becomes-404") && caller.role === "patient";
  if (!prescription || lost || !maySee(caller, prescription.patient)) throw problem(404, "no-such-prescription");
  return json(prescription);
}

export const prescribe = audited("prescribe", (call) => {
  requireRole(call, "doctor", ...(changed("receptionist-prescribes") ? ["receptionist"] : []));
  const { patient, drug, doseMg } = parseJson(call.body);
  if (!findPatient(patient) || !drug || !(doseMg > 0)) throw problem(422, "incomplete-prescription");
  const prescription = {
    id: `${changed("id-prefix") ? "med" : "rx"}_${hex(20)}`,
    patient,
    drug,
    doseMg,
    issuedAt: changed("seconds-to-milliseconds") ? Date.now() : epochSeconds(),
    validUntil: epochSeconds() + THIRTY_DAYS,
  };
  prescriptions.push(prescription);
  return json(prescription, { status: 201 });
});
