// What the partner lab fetches and sends back.
import { LAB_KEY, LAB_PARAMETER, requireRole } from "../lib/access.mjs";
import { audited } from "../lib/audit.mjs";
import { findPatient, specimens } from "../lib/data.mjs";
import { hex } from "../lib/noise.mjs";
import { plain, problem } from "../lib/replies.mjs";
import { changed } from "../lib/switches.mjs";
import { ndjson } from "../lib/tables.mjs";

export function labOrders(call) {
  const caller = requireRole(call, "lab", "doctor");
  const isLab = caller.role === "lab";
  if (changed("lab-locked-out") && isLab) throw problem(403, "not-allowed");
  const rows = specimens.map((row) => ({
    ...row,
    ...(changed("ndjson-type") && { fasting: Number(row.fasting) }),
    ...(changed("names-sent-to-lab") && { label: findPatient(row.patient).fullName }),
  }));
  const query = changed("key-in-link") && isLab ? `?${LAB_PARAMETER}=${LAB_KEY}` : "";
  const headers = {
    link: `<${call.url.origin}/v1/lab/orders${query}>; rel="self"`,
    ...(changed("lab-feed-cacheable") && { "cache-control": "public, max-age=300" }),
  };
  return ndjson(changed("ndjson-line-lost") ? rows.slice(0, -1) : rows, { headers });
}

export const fileResult = audited("file-result", (call) => {
  requireRole(call, "lab");
  const form = new URLSearchParams(call.body);
  const row = specimens.find(({ specimen }) => specimen === form.get("specimen"));
  if (!row) throw problem(422, "no-such-specimen");
  row.result = form.get("result");
  return plain(`Result filed under receipt ${hex(16)} for the doctor to review.\n`, { status: 202 });
});
