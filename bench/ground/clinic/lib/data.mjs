// The clinic's state at start. Every person here is invented.
import { hex, nextSerial } from "./noise.mjs";

export const people = {
  nora: {
    id: "p-4107",
    role: "patient",
    fullName: "Nora Testwood",
    email: "nora.testwood@patients.example",
    address: "4 Placeholder Lane",
    insuranceNumber: "INS-5520-8841-NT",
    diagnosis: "Seasonal allergic rhinitis",
    clinicianNote: "Suspect missed doses; raise it gently at the next visit",
    allergies: ["Penicillin", "Nuts & seeds"],
  },
  omar: {
    id: "p-5233",
    role: "patient",
    fullName: "Omar Sampleton",
    email: "omar.sampleton@patients.example",
    address: "91 Dummy Crescent",
    insuranceNumber: "INS-7713-0296-OS",
    diagnosis: "Iron deficiency anaemia",
    clinicianNote: "Refer to haematology if ferritin stays <15",
    allergies: ["Latex"],
  },
  doctor: { id: "d-12", role: "doctor", fullName: "Dr Zoë Mockford", email: "mockford@clinic.example", address: null },
  desk: { id: "s-31", role: "receptionist", fullName: "Rex Stubbs", email: "desk@clinic.example", address: null },
  lab: { id: "l-2", role: "lab" },
};

export const patients = [people.nora, people.omar];
export const findPatient = (id) => patients.find((patient) => patient.id === id);

export const freeSlots = ["09:00", "09:20", "09:40", "10:00", "10:20"].map((time, index) => ({
  slot: `mon-${index + 1}`,
  doctor: "d-12",
  startsAt: `2041-05-06T${time}:00Z`,
}));

export const appointments = [
  ["p-4107", "2041-04-02T11:00:00Z", "Sneezing since the spring", "booked", null],
  ["p-4107", "2041-04-23T14:40:00Z", "Review of the nasal spray", "booked", "B2"],
  ["p-5233", "2024-11-18T08:20:00Z", "Breathless on the stairs at work", "done", "A1"],
].map(([patient, startsAt, reason, stage, room]) => ({
  id: nextSerial(),
  patient,
  doctor: "d-12",
  startsAt,
  reason,
  stage,
  room,
  bookedAt: 1_730_000_000_000,
}));

export const prescriptions = [
  ["p-4107", "Cetirizine", 10],
  ["p-4107", "Montelukast", 5],
  ["p-4107", "Fexofenadine", 120],
  ["p-5233", "Ferrous fumarate", 210],
].map(([patient, drug, doseMg]) => ({
  id: `rx_${hex(20)}`,
  patient,
  drug,
  doseMg,
  issuedAt: 1_731_900_000,
  validUntil: 1_734_492_000,
}));

export const specimens = [
  { specimen: "sp-88104", patient: "p-4107", panel: "IgE", fasting: false, result: null },
  { specimen: "sp-88167", patient: "p-5233", panel: "Ferritin", fasting: true, result: null },
  { specimen: "sp-88190", patient: "p-5233", panel: "B12", fasting: true, result: null },
];
