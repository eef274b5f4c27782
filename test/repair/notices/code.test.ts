import { expect, it } from "vitest";
import { joined, linesUsing, retiring } from "./support.ts";

const GPT = { model: "gpt-4" };

it.each([
  [
    GPT,
    ['"gpt-4"', "`openai/gpt-4`", '"/deployments/gpt-4/chat"', '"llm --model=gpt-4"'],
    [
      '"gpt-4o"',
      '"gpt-4-turbo"',
      '"gpt-4.1"',
      '"my-gpt-4"',
      '"gpt-4_x"',
      "`gpt-4${size}`",
      "`gpt-4-${size}`",
      '"./gpt-4/x"',
      '"By GPT-4"',
      '"gpt-4é"',
    ],
  ],
  [
    { model: "acme.large-v1:0" },
    ['"acme.large-v1:0"', '"us.acme.large-v1:0"'],
    ['"acme.large-v1:01"', '"acme.large-v1"'],
  ],
  [
    { model: "command" },
    ['{ model: "command" }', 'chat({ modelId: "cohere/command" })'],
    ['{ type: "command" }', "{ model: command }", '{ model, "command": 1 }', '{ model: "command-r" }'],
  ],
  [
    { host: "api.acme.example" },
    ['"https://API.acme.example:443/x"', '"https://u:p@api.acme.example"'],
    ['"eu.api.acme.example"', '"api.acme.example.org"', '"help@api.acme.example"'],
  ],
  [
    { api_version: "2023-05-15" },
    ['"/chat?api-version=2023-05-15"', '{ "Acme-Version": "2023-05-15" }'],
    ['{ born: "2023-05-15" }', '{ version: "2023-05-15-preview" }'],
  ],
  [
    { api_version: "v1", host: "api.acme.example" },
    ['"https://api.acme.example/v1/x"'],
    ['"https://api.acme.example/v2"', '"https://other.example/v1"'],
  ],
  [
    { endpoint: "GET /v1/orders/{id}" },
    ["fetch(`${base}/v1/orders/${id}`)", 'api.get("/v1/orders/" + id)', '"https://a.example/v1/orders/7?x=1"'],
    [
      '"/v1/orders"',
      "`/v1/orders/${id}/items`",
      '"/v1/orders/search"',
      "api.delete(`/v1/orders/${id}`)",
      'fetch(`/v1/orders/${id}`, { method: "PUT" })',
      "`/v2/orders/${id}`",
    ],
  ],
  [
    { endpoint: "https://api.acme.example/v1" },
    ['"https://api.acme.example/v1/x"'],
    ['"https://api.acme.example/v10"', '"https://b.example/v1/x"'],
  ],
  [
    { api_version: "v1", provider: "Acme" },
    ['"https://api.acme.example/v1/x"', '{ apiVersion: "v1" }'],
    ['"https://b.example/v1"', '{ tag: "v1" }'],
  ],
  [{ identifier: "Completion.create" }, ["acme.Completion.create()"], ["acme.ChatCompletion.create()"]],
])("finds %j only whole", async (row, uses, others) => {
  const text = [...uses, ...others].map((code) => `x = ${code};\n`).join("");
  expect(await linesUsing(row, "app.js", text)).toEqual(uses.map((_, index) => index + 1));
});

// In each, the last line alone uses it.
it.each([
  ["a.ts", '// gpt-4\n/* é\n "gpt-4" */\nconst r = /"/; // "gpt-4"\nf("//", "/*", "gpt-4");'],
  ["a.py", '"""Calls\ngpt-4."""\n# gpt-4\ndef f():\n  "gpt-4"\n  return g("#", "gpt-4")'],
  ["b.ts", '/**\n * gpt-4\n */\nf(); // gpt-4\nf("gpt-4");'],
  ["c.ts", "const page = `\n// gpt-4`;"],
  ["b.py", 'f()  # gpt-4\nm = "gpt-4"'],
  ["a.go", 'package a // "gpt-4"\nvar m = `gpt-4`'],
  ["A.java", '/** gpt-4 */\nclass A { String m = "gpt-4"; }'],
  ["a.yaml", "\ufeff# gpt-4\r\nnote: don't # it's gpt-4\r\nurl: ['a #b', x#y, gpt-4]"],
  ["a.toml", 'a = 1#gpt-4\nb = ["#", "gpt-4"]'],
  [".env.example", "#MODEL=gpt-4\nA=b # gpt-4\nMODEL=gpt-4"],
  ["Dockerfile", "  # ENV MODEL gpt-4\nENV MODEL gpt-4"],
  ["run.sh", "ls /* # gpt-4\necho ${#a} $# ${MODEL:-gpt-4}"],
  ["run", "#!/bin/sh\n# gpt-4\nrm a/* && llm gpt-4"],
  ["main.tf", '# gpt-4\n// gpt-4\n/*\n m = "gpt-4"\n*/\nm = ["https://a/*", "gpt-4"]'],
  ["a.rb", '=begin\ngpt-4\n=end\nx = 1 # gpt-4\nm = "#{a} gpt-4"'],
  ["a.rs", 'fn f<\'a>(c: char) { \'"\'; } // it\'s "gpt-4"\nlet m = "gpt-4";'],
  ["a.cs", '/// "gpt-4"\nvar m = "gpt-4";'],
  ["a.php", "# gpt-4\n// gpt-4\n$m = 'gpt-4';"],
  ["a.sql", "-- gpt-4\nselect 'gpt-4';"],
  ["a.xml", "<!--\n gpt-4 -->\n<model>gpt-4</model>"],
  ["a.ini", "; gpt-4\nmodel = gpt-4"],
  ["a.vue", '<!-- gpt-4 -->\n<script> // gpt-4\nm = "gpt-4"'],
  [
    "a.ipynb",
    '{"cells":[{"cell_type":"markdown","source":["gpt-4"]},{"cell_type":"code","outputs":["gpt-4"],"source":[\n"# gpt-4\\n",\n"m = \\"gpt-4\\""]}]}',
  ],
])("leaves out the comments of %s", async (file, text) => {
  expect(await linesUsing(GPT, file, text)).toEqual([text.split("\n").length]);
});

it("gives each usage its kind, and leaves out documents and what is installed or ignored", async () => {
  const names = ["src/a.js", "config/app.yaml", "test/a.js", "README.md", "node_modules/x/a.js", "out/a.js"];
  const files = { ...Object.fromEntries(names.map((name) => [name, 'm = "gpt-4"'])), ".gitignore": "out" };
  const [{ usages }] = (await joined([retiring(GPT)], files)).notices;
  expect(usages.map(({ file, kind }) => `${file} ${kind}`)).toEqual([
    "config/app.yaml configuration",
    "src/a.js runtime",
    "test/a.js test",
  ]);
});

it("finds a word as a model in a list of models", async () => {
  expect(await linesUsing({ model: "ada" }, "a.yaml", "users:\n  - ada\nmodels:\n  - big\n  - ada\nname: ada")).toEqual(
    [5],
  );
});

it("takes a Kubernetes API version with its own kind only", async () => {
  const text = [
    "apiVersion: extensions/v1beta1\nkind: Deployment\nspec:\n  kind: Ingress\n---",
    "kind: Ingress\nmetadata:\n  kind: Other\napiVersion: extensions/v1beta1\n---",
    "items:\n- kind: Ingress\n  apiVersion: networking.k8s.io/v1\n- apiVersion: extensions/v1beta1\n  kind: DaemonSet",
  ].join("\n");
  expect(await linesUsing({ version: "extensions/v1beta1", kind: "Ingress" }, "a.yaml", text)).toEqual([9]);
});

it.each([
  [
    { package: "acme-sdk" },
    "package.json",
    '{"name":"acme-sdk",\n"dependencies":{"acme-sdk-next":"1.0.0",\n"acme-sdk":"^1.0.0"}}',
    [3],
  ],
  [{ package: "acme-sdk", versions: "<2" }, "package.json", '{"dependencies":{"acme-sdk":"^2.1.0"}}', []],
  [{ package: "acme-sdk", versions: "<2" }, "requirements.txt", "# acme-sdk\nAcme_SDK==1.4", [2]],
  [{ package: "acme-sdk", versions: "<2" }, "requirements.txt", "acme-sdk>=1.4", []],
  [{ package: "acme-sdk", ecosystem: "npm" }, "requirements.txt", "acme-sdk==1.4", []],
  [
    { package: "acme-sdk" },
    "a.ts",
    '// import "acme-sdk"\nimport a from "acme-sdk";\nimport b from "acme-sdk-next";\nrequire("acme-sdk/x");',
    [2, 4],
  ],
  [{ package: "acme-sdk", versions: "<2" }, "a.ts", 'import a from "acme-sdk";', []],
  [{ package: "acme-sdk" }, "a.py", "from other import a, acme_sdk\nfrom acme_sdk.chat import b", [2]],
  [{ package: "acme-sdk", ecosystem: "npm" }, "a.py", "import acme_sdk", []],
])("finds the package %j in %s", async (row, file, text, lines) => {
  expect(await linesUsing(row, file, text)).toEqual(lines);
});

it("finds a runtime's release where configuration picks it", async () => {
  const page = `---\ntitle: Node.js\npermalink: /nodejs\nidentifiers:\n  - purl: pkg:docker/library/node\nreleases:\n  - releaseCycle: "18"\n    eol: 2025-04-30\n  - releaseCycle: "1"\n    eol: true\n  - releaseCycle: "22"\n    eol: 2027-04-30\n---\n\nText: with [marks.\n`;
  const { notices } = await joined(page, {
    Dockerfile: "# FROM node:18\nFROM node:18.20-alpine AS build\nFROM other/node:18",
    ".nvmrc": "v22.1.0\n",
    "ci.yml": "node-version: [18.x, 20]\nurl: http://node:18",
    "package.json": '{"engines":{"node":">=18"}}',
  });
  expect(
    notices.map(({ id, status, usages }) => [id, status, ...usages.map(({ file, line }) => `${file}:${line}`)]),
  ).toEqual([
    ["nodejs-18", "needs-you", "Dockerfile:2", "ci.yml:1"],
    ["nodejs-22", "watching", ".nvmrc:1"],
    ["nodejs-1", "watching"],
  ]);
});
