import { createHash } from "node:crypto";
import { printable } from "./printable.ts";
import { script, style, templates } from "./templates.ts";
import { pageOf } from "./view/page.ts";

const pinned = (source: string): string => `'sha256-${createHash("sha256").update(source).digest("base64")}'`;

/** The whole of `report.html`. It follows from the packet's files alone. */
export function renderReport(packet: string): string {
  const { view, map, traces } = pageOf(packet);
  const policy = [
    "default-src 'none'",
    `style-src ${pinned(style)}`,
    `script-src ${pinned(script)}`,
    "base-uri 'none'",
    "form-action 'none'",
    "require-trusted-types-for 'script'",
  ].join("; ");
  const render = (name: string, context: object): string => templates[name]?.(context, { partials: templates }) ?? "";
  const body = printable(render("body", view), true);
  const title = printable(`${view.revision}: ${view.overview.decision}`);
  return render("page", { title, policy, style, script, body, map, traces });
}
