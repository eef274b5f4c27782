// A patient's medical record. To another patient it does not exist.
import { maySee, requireRole, toSignIn } from "../lib/access.mjs";
import { findPatient } from "../lib/data.mjs";
import { element, xml } from "../lib/markup.mjs";
import { problem } from "../lib/replies.mjs";
import { changed } from "../lib/switches.mjs";

const record = (patient, withNote) =>
  xml(
    element("record", { patient: patient.id, version: "3" }, [
      element("name", {}, patient.fullName),
      element("insuranceNumber", {}, patient.insuranceNumber),
      element("diagnosis", {}, patient.diagnosis),
      element(
        "allergies",
        {},
        patient.allergies.slice(0, changed("xml-element-lost") ? 1 : undefined).map((to) => element("allergy", {}, to)),
      ),
      withNote && element("clinicianNote", {}, patient.clinicianNote),
    ]),
  );

function hidden(id, patient) {
  if (patient && changed("hidden-becomes-403")) return problem(403, "not-allowed");
  return problem(404, "no-such-record", {
    ...(changed("refusal-echoes-request") && { requested: id }),
    ...(changed("refusal-names-insurance") && patient && { hint: patient.insuranceNumber }),
  });
}

export function readRecord(call) {
  const patient = findPatient(call.id);
  if (patient && call.method === "HEAD" && changed("head-skips-guard")) return record(patient, false);
  if (patient && !call.caller) {
    if (changed("record-without-sign-in")) return record(patient, false);
    if (changed("redirect-carries-record")) return { ...record(patient, false), ...toSignIn(call) };
  }
  const caller = requireRole(call, "patient", "doctor");
  if (!patient || !(maySee(caller, patient.id) || changed("record-of-another"))) throw hidden(call.id, patient);
  return record(patient, caller.role === "doctor" || changed("note-shown-to-patient"));
}
