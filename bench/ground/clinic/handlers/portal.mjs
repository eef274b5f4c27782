// The pages that a browser sees, and the signed-in caller's own account.
import { requireRole } from "../lib/access.mjs";
import { people } from "../lib/data.mjs";
import { element, html } from "../lib/markup.mjs";
import { duration, epochSeconds, hex } from "../lib/noise.mjs";
import { json, problem, redirect } from "../lib/replies.mjs";
import { shape } from "../lib/shapes.mjs";
import { changed } from "../lib/switches.mjs";

const FAKE_HASH = "$argon2id$v=19$m=65536,t=3,p=4$ZmFrZS1zYWx0LWZha2U$ZmFrZS1oYXNoLWZha2UtaGFzaC1mYWtlLWhhc2gtZmE";
const csrfTokens = new Set();

function formPage(title, action, field) {
  const csrf = hex(32);
  csrfTokens.add(csrf);
  const form = element("form", { method: "post", action }, [
    !changed("csrf-field-lost") &&
      element("div", {}, [element("input", { type: "hidden", name: "csrf", value: csrf })]),
    element("div", {}, [element("input", { type: "text", ...field })]),
    element("div", {}, [element("button", { type: "submit" }, "Continue")]),
  ]);
  const footer = element("footer", {}, `Rendered at ${new Date().toISOString()} in ${duration()} ms`);
  return html(title, [element("h1", {}, title), form, footer], { headers: { "x-csrf-token": csrf } });
}

export const landing = () => html("Clinic", [element("p", {}, "Loading the clinic app")]);

export const signIn = () => formPage("Sign in", changed("html-form-action") ? "/login" : "/sign-in", { name: "email" });

export function home(call) {
  const { fullName, address } = requireRole(call, "patient");
  return formPage(`Welcome, ${fullName}`, "/portal/address", { name: "address", value: address });
}

export function saveAddress(call) {
  const patient = requireRole(call, "patient");
  const form = new URLSearchParams(call.body);
  if (!csrfTokens.has(form.get("csrf"))) throw problem(400, "stale-form");
  const address = form.get("address") ?? "";
  patient.address = changed("form-accents-lost") ? address.replace(/[^ -~]/g, "?") : address;
  return redirect(changed("see-other-becomes-307") ? 307 : 303, "/portal?saved=address");
}

export function profile(call) {
  const caller = requireRole(call, "patient", "doctor", "receptionist");
  const { id, role, fullName, email, address } = caller;
  const extra = {
    ...(changed("password-hash") && { verifier: FAKE_HASH }),
    ...(changed("secret-sounding-field") && { passwordExpired: false }),
  };
  const headers =
    changed("patient-in-header") && caller === people.nora ? { "x-previous-user": people.omar.email } : {};
  return json(shape.profile({ id, role, fullName, email, address, ...extra }), { headers });
}

export function rememberDevice(call) {
  requireRole(call, "patient", "doctor", "receptionist");
  const attributes = [
    "Path=/",
    `Max-Age=${changed("cookie-shorter") ? 600 : 3600}`,
    "HttpOnly",
    "SameSite=Strict",
    ...(changed("cookie-not-secure") ? [] : ["Secure"]),
  ];
  if (changed("cookie-attribute-order")) attributes.reverse();
  const cookie = [`clinic_device=${hex(32)}`, ...attributes].join("; ");
  const expiresAt = epochSeconds() + (changed("lifetime-shorter") ? 3000 : 3600);
  return json({ remembered: true, expiresAt }, { status: 201, headers: { "set-cookie": cookie } });
}
