import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "yaml";
import { importCases } from "../../src/capture/import.ts";
import { loadFixture } from "../../src/fixture/load.ts";
import { Suite } from "../../src/fixture/suite.ts";
import { serialize } from "../../src/replay/serialize.ts";
import { everythingIn, folder } from "../support/cli.ts";

/** Imports a source, and loads what was written as a fixture would. `sent` is each request as it would go out. */
export async function imported(source, { files, out = "out/cases.yaml", ...options } = {}) {
  const isBytes = typeof source === "string" || source instanceof Uint8Array;
  const cwd = folder({ source: isBytes ? source : JSON.stringify(source), ...files });
  const result = await importCases({ file: "source", out, cwd, ...options });
  const notes = result.notes.map(({ message }) => message).join("\n");
  if (!existsSync(join(cwd, out))) return { result, notes };
  const { cases: file, identities: include } = result.files;
  const fixture = folder({ "fixture.yaml": { candidate: { command: "true" }, cases: file, include } });
  const env = Object.fromEntries(result.environment.map((name) => [name, `value-of-${name}`]));
  const cases = [...new Suite(loadFixture(join(fixture, "fixture.yaml"), env))].map((each) => each.case);
  const steps = cases.map(({ id, steps: [step] }) => ({ id, ...step }));
  const beside = include && parse(readFileSync(include, "utf8"));
  const sent = steps.map(({ request }) => serialize(request));
  return { result, notes, steps, sent, beside, text: everythingIn(join(cwd, "out")) };
}

const listed = (headers = {}) => Object.entries(headers).map(([name, value]) => ({ name, value }));

export function entry(line, { headers, postData, json, status = 200, answerHeaders, content, ...more } = {}) {
  const [method, url] = line.split(" ");
  return {
    request: {
      method,
      url: url.startsWith("/") ? `https://shop.example${url}` : url,
      headers: listed(headers),
      postData,
    },
    response: {
      status,
      headers: listed(answerHeaders),
      content: content ?? (json ? { mimeType: "application/json", text: JSON.stringify(json) } : {}),
    },
    ...more,
  };
}

export const har = (...entries) => ({ log: { version: "1.2", entries } });
export const jsonBody = (value) => ({ mimeType: "application/json", text: JSON.stringify(value) });
export const collection = (item, more) => ({ info: { name: "Shop" }, item, ...more });
