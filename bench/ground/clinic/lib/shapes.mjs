// Where the candidate's JSON differs from the legacy's. The fixture's mapping says the same from outside.
import { NEXT_API } from "./switches.mjs";

const LEGACY = {
  slotsPath: "/v1/slots",
  appointmentsPath: "/v1/appointments",
  booking: ({ slot, reason }) => ({ slot, reason }),
  appointment: (appointment) => appointment,
  profile: (profile) => profile,
  slotPage: (page) => page,
  prescriptionList: (list) => list,
};

const NEXT = {
  slotsPath: "/api/availability",
  appointmentsPath: "/api/visits",
  booking: ({ booking, complaint }) => ({ slot: booking?.slot, reason: complaint }),
  appointment: ({ doctor, startsAt, reason, ...rest }) => ({
    ...rest,
    clinician: { code: doctor },
    schedule: { startsAt },
    complaint: reason,
  }),
  profile: ({ fullName, email, address, ...rest }) => ({ ...rest, displayName: fullName, contact: { email, address } }),
  slotPage: ({ nextCursor, ...rest }) => ({ ...rest, page: { next: nextCursor } }),
  prescriptionList: ({ prescriptions, ...rest }) => ({ ...rest, medication: { items: prescriptions } }),
};

export const shape = NEXT_API ? NEXT : LEGACY;
