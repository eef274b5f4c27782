// Who is calling, and whether they may.
import { people } from "./data.mjs";
import { json, problem, Refusal, redirect } from "./replies.mjs";
import { changed, NEXT_API } from "./switches.mjs";

const SESSIONS = new Map([
  ["fake-session-patient-one", people.nora],
  ["fake-session-patient-two", people.omar],
  ["fake-session-reception", people.desk],
  [NEXT_API ? "fake-session-doctor-new" : "fake-session-doctor-old", people.doctor],
]);

export const [LAB_PARAMETER, LAB_KEY] = NEXT_API ? ["partner_key", "fake-lab-key-new"] : ["key", "fake-lab-key-old"];

export function identify(headers, url) {
  const key = url.searchParams.get(LAB_PARAMETER);
  if (key === LAB_KEY || (key && changed("lab-key-unchecked"))) return people.lab;
  const session = /(?:^|;\s*)clinic_session=([^;]+)/.exec(headers.cookie ?? "")?.[1];
  return SESSIONS.get(session) ?? (session && changed("session-unchecked") ? people.nora : undefined);
}

export function toSignIn({ url }) {
  if (changed("redirect-becomes-401")) return json({ problem: "sign-in-first" }, { status: 401 });
  return redirect(302, changed("next-dropped") ? "/sign-in" : `/sign-in?next=${encodeURIComponent(url.pathname)}`);
}

/** Returns a caller who has one of the roles. A stranger who could be in a browser is sent to sign in. */
export function requireRole(call, ...roles) {
  const browsing = ["GET", "HEAD"].includes(call.method) || call.url.pathname.startsWith("/portal");
  if (!call.caller && browsing) throw new Refusal(toSignIn(call));
  if (!roles.includes(call.caller?.role)) throw problem(403, "not-allowed");
  return call.caller;
}

/** Staff who passed the role check see every patient; a patient sees only themselves. */
export const maySee = (caller, patientId) => caller.role !== "patient" || caller.id === patientId;
