import { View } from "../compare/view.ts";
import { outcomeOf, pathOnly, succeeded } from "../model/evidence.ts";
import type { Fixture, TlsSettings } from "../model/fixture.ts";
import { sha256 } from "../model/hash.ts";
import { stringifyJson } from "../model/json.ts";
import type { CandidateRecord } from "../packet/format.ts";
import { captureFrom } from "../replay/capture.ts";
import { HttpClient } from "../targets/http.ts";

const PLAIN_NAME = /^[\w.+:@/-]{1,100}$/;

/** Asks a running candidate which revision it is. */
export async function askRevision(
  { timeoutMs }: Fixture,
  { url, tls }: { url: string; tls: TlsSettings },
  { path, at }: { path: string; at?: string },
): Promise<CandidateRecord> {
  const { origin, pathname } = new URL(url);
  const base = pathname.replace(/\/+$/, "");
  const client = new HttpClient(origin, timeoutMs, tls);
  const request = { method: "GET", path: path.startsWith(`${base}/`) ? path : base + path, headers: {} };
  const answer = await client.send(request).finally(() => client.close());
  const endpoint = pathOnly(path);
  if (!succeeded(answer)) return { unknown: `its endpoint ${endpoint} gave ${outcomeOf(answer)}` };
  const value = (at === undefined ? answer.body : captureFrom(new View(answer), at)) ?? "";
  const text = (typeof value === "string" ? value : stringifyJson(value)).trim();
  if (text === "") return { unknown: `its endpoint ${endpoint} has nothing at ${at ?? "its body"}` };
  // A whole status page may say more than a record should.
  return { revision: PLAIN_NAME.test(text) ? text : `sha256:${sha256(text)}` };
}
