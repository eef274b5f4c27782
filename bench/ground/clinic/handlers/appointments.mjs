// Booking, reading and cancelling appointments.
import { maySee, requireRole } from "../lib/access.mjs";
import { audited } from "../lib/audit.mjs";
import { appointments, freeSlots } from "../lib/data.mjs";
import { duration, epochSeconds, nextSerial, shuffle } from "../lib/noise.mjs";
import { json, parseJson, problem } from "../lib/replies.mjs";
import { shape } from "../lib/shapes.mjs";
import { changed } from "../lib/switches.mjs";

const TRACE = [
  "java.lang.IllegalArgumentException: no such slot",
  "\tat example.clinic.visits.SlotBook.reserve(SlotBook.java:88)",
  "\tat example.clinic.visits.VisitController.create(VisitController.java:41)",
  "\tat java.base/java.lang.Thread.run(Thread.java:1583)",
].join("\n");

function view(appointment, caller) {
  const shown = { ...appointment, reminders: shuffle(changed("member-repeated") ? ["sms", "sms"] : ["email", "sms"]) };
  if (changed("null-room-omitted") && shown.room === null) delete shown.room;
  if (changed("common-word-of-another") && shown.room === "B2") shown.stage = "done";
  if (changed("own-email-added") && caller.id === shown.patient) shown.email = caller.email;
  return shape.appointment(shown);
}

const find = ({ id }) => appointments.find((appointment) => String(appointment.id) === id);

export function listAppointments(call) {
  const caller = requireRole(call, "patient", "doctor", "receptionist");
  const visible = appointments.filter(({ patient }) => maySee(caller, patient) || changed("list-unfiltered"));
  return json({ appointments: visible.map((appointment) => view(appointment, caller)), searchMs: duration() });
}

export function readAppointment(call) {
  const caller = requireRole(call, "patient", "doctor", "receptionist");
  if (changed("doctor-locked-out") && caller.role === "doctor") throw problem(403, "not-allowed");
  const appointment = find(call);
  if (!appointment || !maySee(caller, appointment.patient)) throw problem(404, "no-such-appointment");
  return json(view(changed("later-id-wrong") ? { ...appointment, id: appointment.id + 5000 } : appointment, caller));
}

export function book(call) {
  const caller = requireRole(call, "patient");
  const { slot, reason } = shape.booking(parseJson(call.body));
  const free = freeSlots.find((candidate) => candidate.slot === slot);
  if (!free) {
    const code = changed("problem-renamed") ? "invalid-input" : "no-such-slot";
    throw problem(422, code, changed("stack-trace") ? { cause: TRACE } : {});
  }
  const appointment = {
    id: nextSerial(),
    patient: caller.id,
    doctor: free.doctor,
    startsAt: changed("nested-value") ? free.startsAt.replace("T09", "T08") : free.startsAt,
    reason: reason ?? null,
    stage: "booked",
    room: null,
    bookedAt: changed("milliseconds-to-seconds") ? epochSeconds() : Date.now(),
  };
  appointments.push(appointment);
  const location = `${shape.appointmentsPath}/${appointment.id - (changed("location-id-wrong") ? 5000 : 0)}`;
  const shown = changed("serial-as-text") ? { ...appointment, id: String(appointment.id) } : appointment;
  return json(view(shown, caller), { status: 201, headers: { location } });
}

export const cancel = audited("cancel", (call) => {
  const caller = requireRole(call, "patient", "receptionist");
  const appointment = find(call);
  if (appointment && !maySee(caller, appointment.patient) && changed("refused-yet-cancelled")) {
    appointment.stage = "cancelled";
  }
  if (!appointment || !(maySee(caller, appointment.patient) || changed("cancel-anothers"))) {
    throw problem(404, "no-such-appointment");
  }
  if (appointment.stage !== "booked") throw problem(409, "not-booked");
  if (!changed("cancellation-unsaved")) appointment.stage = "cancelled";
  return json({ id: appointment.id, stage: "cancelled" });
});
