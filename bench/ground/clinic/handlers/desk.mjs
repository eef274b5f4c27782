// The receptionist's reports.
import { requireRole } from "../lib/access.mjs";
import { entries } from "../lib/audit.mjs";
import { people } from "../lib/data.mjs";
import { json } from "../lib/replies.mjs";
import { changed } from "../lib/switches.mjs";
import { csv } from "../lib/tables.mjs";

const CHARGES = [
  [people.nora, "Consultation, 20 minutes", "48.50"],
  [people.omar, 'Blood draw ("fasting")', changed("csv-amount") ? "19.00" : "19.75"],
];

export function billing(call) {
  if (!call.unguarded) requireRole(call, "receptionist", ...(changed("patient-reads-billing") ? ["patient"] : []));
  const rows = CHARGES.map(([patient, service, amount]) => ({
    patient: patient.id,
    name: patient.fullName,
    service,
    amount,
    ...(changed("diagnosis-in-billing") && { diagnosis: patient.diagnosis }),
  }));
  const filename = changed("download-name") ? "export.csv" : "billing.csv";
  return csv(rows, { headers: { "content-disposition": `attachment; filename="${filename}"` } });
}

export function readAudit(call) {
  requireRole(call, "receptionist");
  return json({ entries });
}
