import type { Decision } from "../../model/result.ts";
import type { VerifyResult } from "../../signing/verify.ts";
import { escapeXml } from "../ci/xml.ts";
import type { Section } from "./outline.ts";
import { signedSections } from "./sections.ts";

const STYLE = `:root { color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif; }
main { max-width: 56rem; margin: 2rem auto; padding: 0 1rem; overflow-wrap: anywhere; }
h1 { padding: 0.5rem 1rem; border-left: 0.5rem solid #b3261e; font-size: 1.6rem; }
h1.go { border-color: #1b7f3b; }
h1.hold { border-color: #b26a00; }
h2 { margin-top: 2rem; font-size: 1.15rem; }
pre { white-space: pre-wrap; font-size: 0.85rem; }
table { border-collapse: collapse; }
th, td { padding: 0.25rem 1rem 0.25rem 0; border-bottom: 1px solid #8886; text-align: left; vertical-align: top; }
@media (min-width: 48rem) { td { min-width: 6rem; } }`;

const element = (tag: string, text: string): string => `<${tag}>${escapeXml(text)}</${tag}>`;

/** `code` is shown as it is, in a fixed-width block. */
type Listing = Section & { code?: string };

function sectionHtml({ title, lines = [], table = [], code }: Listing): string {
  const rows = table.map(
    (cells, row) => `<tr>${cells.map((cell) => element(row === 0 ? "th" : "td", cell)).join("")}</tr>`,
  );
  return [
    element("h2", title),
    lines.length > 0 ? `<ul>${lines.map((line) => element("li", line)).join("")}</ul>` : "",
    rows.length > 0 ? `<table>${rows.join("\n")}</table>` : "",
    ...(code ? [`<pre>${code.split(/\r?\n/).map(escapeXml).join("\n")}</pre>`] : []),
  ].join("\n");
}

/** One page with no script. It is no proof by itself. */
export const renderPage = (
  title: string,
  tone: Decision,
  notes: string[],
  sections: Listing[],
): string => `<!doctype html>
<!-- cutover -->
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
${element("title", title)}
<style>${STYLE}</style>
<main>
<h1 class="${tone}">${escapeXml(title)}</h1>
${notes.map((note) => element("p", `Note: ${note}.`)).join("\n")}
${sections.map(sectionHtml).join("\n")}
<p>This page is not signed. To rely on it, run <code>cutover verify</code> on the packet.</p>
</main>
</html>
`;

/** The signed record as a page, which shows a verification. */
export function renderSignedPage(result: VerifyResult): string {
  const { notes } = result;
  const signed = result.signed ?? result.migration;
  const title = signed
    ? `${signed.record.revision}: signed ${signed.decision}${signed.scope ? " for a narrower scope" : ""}`
    : "This packet did not verify";
  const tone =
    !signed || signed.decision === "reject" ? "reject" : signed.decision === "go" && notes.length === 0 ? "go" : "hold";
  return renderPage(title, tone, notes, signedSections({ ...result, notes: [] }));
}
