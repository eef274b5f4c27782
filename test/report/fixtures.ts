import { folder, replayed } from "../support/cli.ts";

export const MARKUP = `</script><img src=x onerror="alert(1)"><script>alert(2)</script><!--{{revision}}`;
export const HOSTILE_ID = `<b onclick=alert(3)>it's "$(id)" #1&a=b\u202e`;
const CONTROLS = "\u001b[2J\u202egnp.exe";

const server = (isCandidate) => `
const changed = ${isCandidate};
const markup = ${JSON.stringify(MARKUP)};
const fields = Object.fromEntries(Array.from({ length: 30 }, (_, index) => ["field" + index, index]));
export default (request) => {
  switch (new URL(request.url).pathname) {
    case "/hostile":
      return Response.json(changed ? { text: markup + ${JSON.stringify(CONTROLS)}, [markup]: 1 } : { text: "plain" }, {
        headers: changed ? { "x-note": markup } : {},
      });
    case "/page":
      return new Response(changed ? markup : "<p>fine</p>", { headers: { "content-type": "text/html" } });
    case "/wide":
      return Response.json({ token: 1, requestId: crypto.randomUUID(), ...fields, host: changed ? "b" : "a", last: +changed });
    case "/list":
      return Response.json((changed ? ["a", "x", "b"] : ["a", "b"]).map((id) => ({ id, note: id.repeat(60) })));
    case "/order":
      return Response.json(changed ? ["b", "a"] : ["a", "b"]);
    case "/huge":
      return new Response("word ".repeat(400_000) + (changed ? "after" : "before"));
    default:
      return Response.json({ version: changed ? 2 : 1 });
  }
};`;

/** Hostile text from every source, noise, a written rule, a waiver, a flow, a huge body and a custom grader. */
export function replayAwkward() {
  const accountable = { owner: MARKUP, reason: "Announced", expires: "2999-01-01" };
  const read = (path) => ({ request: { path } });
  const fixture = folder({
    "fixture.yaml": {
      revision: "awkward",
      owner: MARKUP,
      legacy: { module: "legacy.mjs" },
      candidate: { module: "candidate.mjs", contract: "contract.yaml" },
      compare: [{ ignore: "$.host", reason: "Names the machine" }, { ignore: "$.never" }],
      exceptions: [{ case: "waived", at: "$.version", legacy: "1", candidate: "2", ...accountable }],
      graders: ["grader.mjs"],
      provenance: { [MARKUP]: MARKUP },
      cases: ["cases.yaml"],
    },
    "contract.yaml": {
      openapi: "3.1.0",
      info: { title: "Awkward", version: "1" },
      paths: Object.fromEntries(
        ["/hostile", "/page", "/wide", "/list", "/order", "/huge", "/version", "/z<img src=x onerror=alert(4)>"].map(
          (path) => [path, { get: { responses: { 200: { description: "Fine", content: { "*/*": {} } } } } }],
        ),
      ),
    },
    "cases.yaml": [
      { id: HOSTILE_ID, steps: [read("/hostile"), read("/page")] },
      ...["wide", "list", "order", "huge"].map((id) => ({ id, ...read(`/${id}`) })),
      { id: "waived", ...read("/version") },
    ],
    "grader.mjs": `export default { name: "house-style", version: 1, rules: {}, grade: () => "skip" };`,
    "legacy.mjs": server(false),
    "candidate.mjs": server(true),
  });
  return replayed(fixture);
}

/** No legacy, no contract and no identities. */
export const replayAlone = (cases) =>
  replayed(
    folder({
      "fixture.yaml": { revision: "alone", candidate: { module: "candidate.mjs" }, cases: ["cases.yaml"] },
      "cases.yaml": cases,
      "candidate.mjs": server(true),
    }),
  );
