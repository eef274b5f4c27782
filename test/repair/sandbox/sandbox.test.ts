import { chmodSync, existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { runIn } from "../../../src/repair/sandbox/run.ts";
import { openSandbox } from "../../../src/repair/sandbox/sandbox.ts";
import { folder } from "../../support/cli.ts";
import { serve } from "../../support/servers.ts";
import { bubblewrap, unconfined, workspaceOf } from "../workspace/support.ts";

const fetching = (url) =>
  `node -e 'fetch("${url}").then((answer) => console.log(answer.status), () => console.log("none"))'`;

test("a check has a loopback of its own, and reaches this machine's only with the network", async () => {
  const server = await serve(() => ({ status: 204 }));
  const own = `require("http").createServer((_, out) => out.end()).listen(4100, async () => {
    console.log((await fetch("http://localhost:4100")).status); process.exit() })`;
  const workspace = workspaceOf(folder({ "own.js": own }));
  expect((await runIn(workspace, `node own.js; ${fetching(server.url)}`)).output).toBe("200\nnone\n");
  expect(server.requests).toEqual([]);
  expect((await runIn(workspace, fetching(server.url), { network: true })).output).toBe("204\n");
});

test("the toolchain under the home folder can be read, and the rest of it cannot", async () => {
  const tools = [
    ".nvm/versions/node/v1/bin/from-nvm",
    ".cargo/bin/from-cargo",
    ".pyenv/shims/from-pyenv",
    "bin/from-bin",
  ];
  const hidden = [
    ".ssh/id_test",
    ".npmrc",
    ".cargo/credentials.toml",
    ".cargo/config.toml",
    ".m2/settings.xml",
    ".local/share/notes",
    "other/a",
  ];
  const home = folder({
    ...Object.fromEntries(tools.map((path) => [path, "#!/bin/sh\necho ran\n"])),
    ...Object.fromEntries(hidden.map((path) => [path, "token = 'private'"])),
    "work/shop/a.txt": "a\n",
  });
  for (const path of tools) chmodSync(join(home, path), 0o755);
  symlinkSync(join(home, ".ssh"), join(home, "work/shop/keys"));
  const PATH = [...tools.map((path) => join(home, path, "..")), home, process.env.PATH].join(":");
  const sandbox = bubblewrap({ HOME: home, PATH, NVM_DIR: "", PYENV_ROOT: "", CARGO_HOME: "" });
  const command = `from-nvm; from-cargo; from-pyenv; from-bin; cat a.txt keys/id_test ${hidden.map((path) => `~/${path}`).join(" ")}`;
  expect((await runIn(workspaceOf(join(home, "work/shop"), sandbox), command)).stdout).toBe("ran\nran\nran\nran\na\n");
});

test("the settings that lie in a toolchain are hidden, unless the command is given them", async () => {
  const login = "<settings><localRepository>/downloads</localRepository><password>private</password></settings>";
  const home = folder({
    ".nvm/versions/node/v1/bin/node": "",
    ".nvm/versions/node/v1/etc/npmrc": "_authToken=private\n",
    ".nvm/versions/node/v2/etc/npmrc": "_authToken=private\n",
    "maven-3/conf/settings.xml": login,
  });
  symlinkSync("maven-3", join(home, "maven"));
  const PATH = `${home}/.nvm/versions/node/v1/bin:${process.env.PATH}`;
  const workspace = workspaceOf(
    folder({ a: "" }),
    bubblewrap({ HOME: home, PATH, NVM_DIR: "", MAVEN_HOME: `${home}/maven` }),
  );
  const command = "cat ~/.nvm/versions/node/*/etc/npmrc ~/maven/conf/settings.xml";
  expect((await runIn(workspace, command)).output).toBe(
    "<settings><localRepository>/downloads</localRepository></settings>",
  );
  expect((await runIn(workspace, command, { readable: [`${home}/maven/conf/settings.xml`] })).stdout).toBe(login);
});

test("what a check leaves in the copy opens nothing for the next one", async () => {
  const outside = folder({ private: "private" });
  const workspace = workspaceOf(folder({ "app/node_modules/dep/index.js": "" }));
  const leaves = [
    `mkdir -p .venv/bin && touch .venv/pyvenv.cfg .env && ln -s ${outside}/private .venv/bin/python`,
    `git init -q . && git add . && git config core.fsmonitor 'touch ${outside}/made #'`,
    `mv app moved && ln -s ${outside} app`,
  ];
  expect((await runIn(workspace, leaves.join(" && "))).exitCode).toBe(0);
  const fork = workspace.fork();
  const run = await runIn(fork, `cat ${outside}/private`).finally(() => fork.dispose());
  expect([run.stdout, readdirSync(outside)]).toEqual(["", ["private"]]);
});

test("only the copy and what is named can be written", async () => {
  const [repository, outside, readable, writable] = [folder({ a: "" }), folder(), folder({ a: "seen\n" }), folder()];
  const workspace = workspaceOf(repository);
  const command = [repository, outside, readable, writable].map((path) => `touch ${path}/made`).join("; ");
  const run = await runIn(workspace, `${command}; cat ${readable}/a`, { readable: [readable], writable: [writable] });
  expect(run.stdout).toBe("seen\n");
  const places = [repository, outside, readable, writable, workspace.root];
  expect(places.map((path) => existsSync(join(path, "made")))).toEqual([false, false, false, true, true]);
});

describe.each([
  ["in bubblewrap", bubblewrap],
  ["with no sandbox", unconfined],
])("%s", (_, sandbox) => {
  test("the environment is clean, and a secret reaches its command alone and never the output", async () => {
    const workspace = workspaceOf(folder({ a: "" }), sandbox({ SOMETHING_OF_MINE: "mine", NODE_OPTIONS: "--bad" }));
    const secrets = { PAY: "open sesame/42" };
    const forms = `const s = process.env.PAY; console.log(s.length, s, btoa(s), encodeURIComponent(s))`;
    const run = await runIn(workspace, `node -e '${forms}'`, { secrets });
    expect([run.output, run.stdout]).toEqual(Array(2).fill("14 [secret PAY] [secret PAY] [secret PAY]\n"));
    expect((await runIn(workspace, "env")).output).not.toMatch(/PAY|SOMETHING_OF_MINE|NODE_OPTIONS/);
  });

  test("long output keeps its ends, and no half of a secret", async () => {
    const secrets = { KEY: "zqzqzqzq-xjxjxjxj" };
    const command = 'echo first; yes "$KEY" | head -n 20000; echo last';
    const run = await runIn(workspaceOf(folder({ a: "" }), sandbox()), command, { secrets, outputLimit: 1000 });
    expect(run).toMatchObject({ truncated: true, output: expect.stringMatching(/^first\n.*left out.*last\n$/s) });
    expect(run.output).not.toMatch(/zq|xj/);
    expect(run.output.length).toBeLessThan(1100);
  });

  test("what a command started ends with it: at its exit, at the time limit, and on a stop", async () => {
    const workspace = workspaceOf(folder({ beats: "" }), sandbox());
    const beats = () => readFileSync(join(workspace.root, "beats"), "utf8").length;
    const beating =
      "(trap '' TERM; while :; do echo >> beats; sleep 0.02; done) & until [ -s beats ]; do sleep 0.01; done";
    expect(await runIn(workspace, `${beating}; exit 7`)).toMatchObject({ exitCode: 7, timedOut: false });
    expect(await runIn(workspace, `${beating}; wait`, { timeoutMs: 200 })).toMatchObject({
      exitCode: null,
      timedOut: true,
    });
    const [stop, earlier] = [new AbortController(), beats()];
    const stopped = runIn(workspace, `${beating}; wait`, { signal: stop.signal });
    await vi.waitFor(() => expect(beats()).toBeGreaterThan(earlier), 10_000);
    stop.abort();
    await expect(stopped).rejects.toThrow("stopped");
    const last = beats();
    await new Promise((resolve) => setTimeout(resolve, 150));
    expect(beats()).toBe(last);
  });
});

test("where bubblewrap is missing or broken, untrusted code needs the flag", () => {
  const broken = folder({ bwrap: "#!/bin/sh\necho no namespaces >&2; exit 1" });
  chmodSync(join(broken, "bwrap"), 0o755);
  const untrusted = "code that a model wrote";
  expect(() => openSandbox({ untrusted, env: { PATH: folder() } })).toThrow("is not installed");
  expect(() => openSandbox({ untrusted, env: { PATH: broken } })).toThrow("no namespaces");
  expect(openSandbox({ untrusted, unsandboxed: true, env: { PATH: broken } }).confines).toBe(false);
  expect(openSandbox({ env: { PATH: broken } }).confines).toBe(false);
});
