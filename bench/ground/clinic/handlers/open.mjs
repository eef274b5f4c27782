// What anyone may read: the notice, the directory of doctors and the free slots.
import { freeSlots, people } from "../lib/data.mjs";
import { element, xml } from "../lib/markup.mjs";
import { duration, hex, opaque } from "../lib/noise.mjs";
import { json, plain, problem } from "../lib/replies.mjs";
import { shape } from "../lib/shapes.mjs";
import { changed } from "../lib/switches.mjs";

const PAGE_SIZE = 2;
const offsets = new Map();

export const openingNotice = () =>
  plain(`We are open today. Quote ${hex(16)} ${changed("word-beside-token") ? "unless" : "when"} you ring the desk.\n`);

export function directory() {
  const doctors = [
    element("doctor", { code: "d-12", accepting: "yes" }, [
      element("name", {}, people.doctor.fullName),
      element("speciality", {}, "Ear, nose & throat"),
      element("hours", { from: "09:00", until: changed("xml-attribute-value") ? "16:00" : "17:00" }),
    ]),
    element("doctor", { code: "d-15", accepting: "no" }, [
      element("name", {}, "Dr Ivo Fakeley"),
      element("speciality", {}, changed("xml-double-escaped") ? "Children &lt;12" : "Children <12"),
      element("hours", { from: "08:00", until: "12:00" }),
    ]),
  ];
  if (changed("xml-element-order")) doctors.reverse();
  const etag = changed("etag-scheme") ? 'W/"9f31c2"' : '"directory-7"';
  return xml(element("directory", { generated: new Date().toISOString() }, doctors), { headers: { etag } });
}

function cursorFor(offset) {
  const cursor = opaque();
  offsets.set(cursor, changed("cursor-skips-row") && offset > PAGE_SIZE ? offset + 1 : offset);
  return cursor;
}

export function slots({ url }) {
  const cursor = url.searchParams.get("cursor");
  const start = cursor === null ? 0 : offsets.get(cursor);
  if (start === undefined) throw problem(400, "unknown-cursor");
  const end = start + PAGE_SIZE;
  const nextCursor = end < freeSlots.length ? cursorFor(end) : null;
  const relation = changed("link-relation") ? "prev" : "next";
  const headers = {
    "x-slot-count": changed("count-header") ? PAGE_SIZE : freeSlots.length,
    ...(nextCursor && { link: `<${url.origin}${shape.slotsPath}?cursor=${nextCursor}>; rel="${relation}"` }),
  };
  const searchMs = changed("duration-as-text") ? String(duration()) : duration();
  return json(shape.slotPage({ slots: freeSlots.slice(start, end), nextCursor, searchMs }), { headers });
}
