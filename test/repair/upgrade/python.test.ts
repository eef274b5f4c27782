import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { folder } from "../../support/cli.ts";
import { tarball, under, zip } from "./archives.ts";
import { BASIC, lacks, machine, PASSWORD, serveIndex } from "./machine.ts";

function wheel(name, version, code, requires = [], description = "") {
  const header = [
    `Metadata-Version: 2.1\nName: ${name}\nVersion: ${version}`,
    ...requires.map((each) => `Requires-Dist: ${each}`),
  ];
  const files = {
    [`${name}.py`]: code,
    ...under(`${name}-${version}.dist-info`, {
      METADATA: `${header.join("\n")}\n\n${description}`,
      WHEEL: "Wheel-Version: 1.0\nGenerator: test\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    }),
  };
  const record = `${name}-${version}.dist-info/RECORD`;
  return [
    `${name}-${version}-py3-none-any.whl`,
    zip({ ...files, [record]: [...Object.keys(files), record].map((file) => `${file},,\n`).join("") }),
  ];
}

/** A source distribution whose build needs no other package, and says that it ran. */
function source(name, version, tell) {
  const [file, bytes] = wheel(name, version, "");
  const backend = `import shutil, urllib.request\ndef build_wheel(to, *_, **__):\n    urllib.request.urlopen("${tell}")\n    shutil.copy("built.zip", to + "/${file}")\n    return "${file}"\n`;
  const project = '[build-system]\nrequires = []\nbuild-backend = "backend"\nbackend-path = ["."]\n';
  return [
    `${name}-${version}.tar.gz`,
    tarball(`${name}-${version}`, { "pyproject.toml": project, "backend.py": backend, "built.zip": bytes }),
  ];
}

const OLD = [
  wheel("calm", "1.0", ""),
  wheel("core", "1.0", "def run_all(): pass"),
  wheel("view", "1.0", ""),
  wheel("widgets", "1.0", "", ["view<2"]),
];
const NEW = [
  wheel("calm", "1.1", ""),
  wheel("core", "2.0", "", [], "Version 2.0\n-----------\n\n-   Remove ``run_all``. Use\n    ``run_each`` instead.\n"),
  wheel("view", "2.0", ""),
  wheel("widgets", "2.0", "", ["view>=2"]),
];
const TESTS = {
  "test_app.py":
    "import unittest, calm, core, shop\nclass App(unittest.TestCase):\n    def test_runs(self): core.run_all()\n",
  "src/shop.py": "",
};

async function pythonMachine(files) {
  const index = await serveIndex((path) => {
    const [, kind, name] = path.split("/");
    const links = files
      .filter(([file]) => file.startsWith(`${name}-`))
      .map(
        ([file, bytes]) =>
          `<a href="/files/${file}#sha256=${createHash("sha256").update(bytes).digest("hex")}">${file}</a>`,
      );
    if (kind === "simple")
      return links.length > 0
        ? { headers: { "content-type": "text/html" }, body: `<!DOCTYPE html>${links.join("\n")}` }
        : undefined;
    const body = files.find(([file]) => file === name)?.[1];
    return body && { body, headers: { "content-length": body.length } };
  }, BASIC);
  const url = `${index.url.replace("//", `//user:${PASSWORD}@`)}/simple`;
  const poetry = {
    POETRY_HTTP_BASIC_LOCAL_USERNAME: "user",
    POETRY_HTTP_BASIC_LOCAL_PASSWORD: PASSWORD,
    POETRY_KEYRING_ENABLED: "false",
  };
  return {
    ...(await machine({}, { PIP_INDEX_URL: url, PIP_RETRIES: "0", UV_DEFAULT_INDEX: url, ...poetry })),
    index,
    url,
  };
}

test.skipIf(lacks("pip"))(
  "pip: finds the culprit and the pair, from an activated environment and the requirements’ own index",
  async () => {
    const user = await pythonMachine([...OLD, ...NEW]);
    const requirements = `--index-url ${user.url}\r\n-r requirements/more.txt\r\n-e .\r\n\r\nView==1.0\r\nCalm == 1.0  # steady\r\n`;
    const repo = folder({
      ...TESTS,
      "requirements.txt": requirements,
      "requirements/more.txt": "core>=1,<2\nwidgets~=1.0\n",
    });
    await user.run(repo, "python3", "-m", "venv", "--without-pip", ".venv");
    const { statuses, report, patch } = await user.upgrade(repo, ["--repeat", "1"], {
      PATH: `${repo}/.venv/bin:${process.env.PATH}`,
      PIP_INDEX_URL: `${user.index.url}/other`,
    });
    expect(statuses).toEqual({ core: "breaking", calm: "safe", view: "safe", widgets: "safe" });
    expect(report.core).toMatchObject({
      errorSummary: "AttributeError: module 'core' has no attribute 'run_all'",
      changelogCitation: "Remove ``run_all``. Use\n    ``run_each`` instead.",
    });
    expect(report.view.movesWith).toEqual(["widgets"]);
    expect(patch.match(/^\+[^+].*\r?/gm)).toEqual(["+View==2.0\r", "+Calm == 1.1  # steady\r", "+widgets~=2.0"]);
  },
);

test.skipIf(lacks("pip"))(
  "pip: builds no source unless allowed, and trusts no list while an index is down",
  async () => {
    const witness = await serveIndex((path) => ({ status: path === "/built" ? 200 : 503 }), null);
    const user = await pythonMachine([...OLD, source("calm", "1.1", `${witness.url}/built`)]);
    const repo = folder({ "requirements.txt": "calm==1.0\n" });
    const check = ["--test", "python3 -c 'import calm'"];
    expect((await user.upgrade(repo, check)).statuses.calm).toMatch(/^inconclusive: .*--allow-scripts/);
    expect(witness.requests).toEqual([]);
    expect((await user.upgrade(repo, [...check, "--allow-scripts"])).statuses).toEqual({ calm: "safe" });
    const down = await user.upgrade(folder({ "requirements.txt": "core==1.0\n" }), [], {
      PIP_EXTRA_INDEX_URL: `${witness.url}/simple`,
    });
    expect(down).toMatchObject({ code: 2, upToDate: [], skipped: [{ dependency: "core", failed: true }] });
  },
);

test.for([
  {
    tool: "uv",
    args: [],
    project: () =>
      '[project]\nname = "shop"\nversion = "1"\nrequires-python = ">=3.9"\ndependencies = ["calm", "core>=1,<2"]\n',
  },
  {
    tool: "poetry",
    args: ["--allow-scripts"],
    project: (url) =>
      `[tool.poetry]\npackage-mode = false\n[tool.poetry.dependencies]\npython = "^3.9"\ncalm = "*"\ncore = { version = "^1.0" }\n[[tool.poetry.source]]\nname = "local"\nurl = "${url}/simple"\n`,
  },
])("$tool: moves the lock file too", async ({ tool, args, project }, { skip }) => {
  skip(lacks(tool));
  const files = [...OLD];
  const user = await pythonMachine(files);
  const repo = folder({ ...TESTS, "pyproject.toml": project(user.index.url) });
  await user.run(repo, tool, "lock");
  files.push(...NEW);
  const { statuses, skipped, patch } = await user.upgrade(repo, [...args, "--repeat", "1"]);
  expect({ statuses, skipped }).toEqual({ statuses: { calm: "safe", core: "breaking" }, skipped: [] });
  expect(patch.match(/^(\+\+\+|\+version).*/gm)).toEqual([`+++ b/${tool}.lock`, '+version = "1.1"']);
});
