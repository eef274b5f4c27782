import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { dependenciesOf } from "../../../src/repair/upgrade/dependencies.ts";
import { filesOf, listPackages, readProjects } from "../../../src/repair/upgrade/manifests.ts";
import { survey } from "../../../src/repair/upgrade/survey.ts";
import { bumped } from "../../../src/repair/upgrade/trial/bump.ts";
import { folder } from "../../support/cli.ts";

/** In a sample, «old→new» marks what a bump of every dependency to 9.1.0 must change, and all else must stay. */
const SAMPLES = {
  "npm, with a workspace and a lock": {
    files: {
      "package.json": `{\n\t"description": "é \\"#1\\"", "workspaces": { "packages": ["packages/**", "!packages/out"] },\n\t"dependencies": { "a": "«^1.0.0→^9.1.0»", "b": "npm:@s/real@«~1.2→~9.1.0»", "c": "github:x/c", "inner": "*" },\n\t"peerDependencies": { "a": "1" }\n}`,
      "packages/in/package.json": '{"name":"inner","devDependencies":{"a":"«2.x→^9.1.0»"}}',
      "package-lock.json":
        '{"packages":{"node_modules/a":{"version":"1.4.0"},"node_modules/inner":{"link":true},"packages/in/node_modules/a":{"version":"2.1.0"}}}',
    },
    read: ["a 1.4.0 3", "@s/real ~1.2 3", "c  3", "inner * 3", "a 2.1.0 1"],
  },
  "pnpm, with catalogs": {
    files: {
      "package.json": '{"dependencies":{"a":"catalog:","b":"catalog:old","c":"workspace:*"}}',
      "pnpm-workspace.yaml": "catalog:\n  a: «^1.0.0→^9.1.0» # é\ncatalogs:\n  old:\n    b: '«>=1→>=9.1.0»'\n",
      "pnpm-lock.yaml":
        "lockfileVersion: '9.0'\nimporters:\n  .:\n    dependencies:\n      a:\n        specifier: 'catalog:'\n        version: 1.10.0(b@1.0.0)\npackages: {}\n",
    },
    read: ["a 1.10.0 1", "b >=1 1", "c workspace:* 1"],
  },
  "Yarn 1": {
    files: {
      "package.json": '{"dependencies":{"@s/a":"«^1.0.0→^9.1.0»"}}',
      "yarn.lock":
        '# yarn lockfile v1\n\n"@s/a@^0.1.0":\n  version "0.1.0"\n\n"@s/a@1.x", "@s/a@^1.0.0":\n  version "1.3.0"\n',
    },
    read: ["@s/a 1.3.0 1"],
  },
  requirements: {
    files: {
      "requirements.txt":
        "Flask_Login[x] «== 1.0→== 9.1.0» ; python_version > '3'  # é\n-r sub/more.in\n-e .\nb«>=1,<2,!=1.5→>=1,<10,!=1.5»\nc==1.0 \\\n  --hash=sha256:00\nd @ https://example.test/d.zip\n",
      "sub/more.in": "e«~=1.4→~=9.1»\nf\ng«==1.*→==9.*»\n",
    },
    read: ["flask-login 1.0 1", "b >=1,<2,!=1.5 4", "c 1.0 5", "d  7", "e ~=1.4 1", "f  2", "g ==1.* 3"],
  },
  "pyproject, with uv's lock": {
    files: {
      "pyproject.toml": `[project]\nname = "me" # "é\nreadme = """\n"a<1"\n"""\ndependencies = [\n  'a («<2.0→<10.0»)',\n  "b>=1; os_name == \\"nt\\"",\n]\n[dependency-groups]\ndev = ["me[x]", { include-group = "other" }]\n`,
      "uv.lock": '[[package]]\nname = "a"\nversion = "1.10"\n[[package]]\nname = "a"\nversion = "1.9"\n',
    },
    read: ["a 1.10 7", "b >=1 8", "me  11"],
  },
  Poetry: {
    files: {
      "pyproject.toml":
        '[tool.poetry.dependencies]\npython = "^3.9"\na = "«^1.2→^9.1.0»"\nb = { version = "«1.0→9.1.0»", extras = ["x"] }\nc = { git = "x" }\n',
    },
    read: ["a ^1.2 3", "b 1.0 4", "c  5"],
  },
  Go: {
    files: {
      "go.mod":
        'module m // é\nrequire x.test/a «v1.0.0→9.1.0»\nrequire (\n\t"x.test/b" v1.0.0 // indirect\n\tx.test/c v1.0.0\n)\nreplace x.test/c => ../c\n',
    },
    read: ["x.test/a v1.0.0 2", "x.test/b v1.0.0 4", "x.test/c v1.0.0 5"],
  },
  Cargo: {
    files: {
      "Cargo.toml": `[package] # é\nname = "m"\n[dependencies]\na = "«0.1→9.1.0»"\nold = { package = "a", version = "«=0.0.3→=9.1.0»" }\nb = { path = "b", version = "1" }\n[target.'cfg(unix)'.dependencies.c]\nversion = "«>=1, <2→9.1.0»"\n[target.'cfg(unix)'.dev-dependencies]\nd.version = "«~1.2→~9.1.0»"\n`,
      "Cargo.lock": ["0.0.3", "0.1.7"]
        .map((version) => `[[package]]\nname = "a"\nversion = "${version}"\nsource = "r"\n`)
        .join(""),
    },
    read: ["a 0.1.7 4", "a 0.0.3 5", "b 1 6", "c >=1, <2 8", "d ~1.2 10"],
  },
  Maven: {
    files: {
      "pom.xml":
        '<?xml version="1.0"?>\n<project><name>é😀</name><groupId>g</groupId><artifactId>top</artifactId>\n<modules><module>sub</module></modules><properties><v><!-- 1.0 --> «1.0→9.1.0» </v></properties></project>',
      "sub/pom.xml":
        "<project>\n<parent><groupId>g</groupId><artifactId>top</artifactId><version>1</version></parent><dependencies>\n<dependency><groupId>x</groupId><artifactId>a</artifactId><version>${v}</version></dependency>\n<dependency><groupId>x</groupId><artifactId>b</artifactId></dependency>\n</dependencies></project>",
    },
    read: ["g:top 1 2", "x:a 1.0 3", "x:b  4"],
  },
};

describe.each([
  ["as it is", (text) => text],
  ["with a byte-order mark and CRLF", (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`],
])("%s", (_, saved) => {
  test.each(Object.keys(SAMPLES))("%s is read, and a bump changes only the versions", (name) => {
    const side = (which) =>
      Object.fromEntries(
        Object.entries(SAMPLES[name].files).map(([file, text]) => [file, saved(text.replace(/«(.*?)→(.*?)»/g, which))]),
      );
    const root = folder(side("$1"));
    const { packages, unreadable } = listPackages(root);
    expect(unreadable).toEqual([]);
    expect(packages.map(({ name, version, line }) => `${name} ${version} ${line}`)).toEqual(SAMPLES[name].read);
    const [project] = readProjects(filesOf(root));
    const upgrades = dependenciesOf(project).dependencies.map((each) => ({
      project,
      dependencies: [each],
      to: "9.1.0",
      newer: [],
    }));
    const written = bumped(upgrades, (file) => readFileSync(join(root, file), "utf8"));
    expect({ ...side("$1"), ...Object.fromEntries(written) }).toEqual(side("$2"));
  });
});

test("a project inside another is skipped, and so is a broken file there", () => {
  const manifest = '{"dependencies":{"a":"1"}}';
  const files = {
    "package.json": manifest,
    "examples/one/package.json": manifest,
    "test/bad/package.json": "{",
    "api/go.mod": "module m",
    Pipfile: "",
  };
  const { projects, skipped } = survey(folder(files));
  expect(projects.map(({ manifests }) => manifests)).toEqual([["package.json"], ["api/go.mod"]]);
  expect(skipped.map(({ file, failed }) => `${file} ${failed}`)).toEqual([
    "Pipfile false",
    "test/bad/package.json false",
    "examples/one/package.json false",
  ]);
});

test.each([
  [{ "package.json": '{"dependencies": {"a": secret-token}}' }, "package.json", /^Unexpected token '?s'?$/],
  [{ "package.json": "{}", "package-lock.json": "<<<<<<< HEAD" }, "package-lock.json", /Unexpected token/],
  [{ "Cargo.toml": "[package]\nname = " }, "Cargo.toml", /line 2/],
  [{ "pom.xml": "<project><a></project>" }, "pom.xml", /line 1/],
  [{ "go.mod": "module m\nrequire (" }, "go.mod", /never closed/],
  [{ "requirements.txt": Buffer.from("\ufeffa==1", "utf16le") }, "requirements.txt", /utf-8/i],
])("a manifest that cannot be read is an error that names it: %#", (files, file, message) => {
  const root = folder(files);
  expect(() => survey(root)).toThrow(
    expect.objectContaining({ position: { file: join(root, file) }, message: expect.stringMatching(message) }),
  );
});
