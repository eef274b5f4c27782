import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import { verify } from "../../src/index.ts";
import { Project, SERVER } from "../signing/project.ts";
import { start } from "../support/cli.ts";

let signed: Project;
beforeAll(async () => {
  signed = await Project.signed();
});

const visible = (project) =>
  readdirSync(project.path)
    .filter((name) => !name.startsWith("."))
    .sort();

/** Runs the CLI where no file may grow past a few blocks, which fails a write as a full disk does. */
const onFullDisk = (project, ...args) =>
  spawnSync("sh", ["-c", 'ulimit -f 4; exec "$@"', "sh", process.execPath, process.env.CUTOVER_TEST_BIN, ...args], {
    cwd: project.path,
    env: { ...process.env, ...project.env },
    encoding: "utf8",
  });

test("a full disk leaves no packet, and the earlier packet and its signature whole", async () => {
  const project = signed.copy();
  expect(onFullDisk(project, "replay", "--out", "packet")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("could not be written"),
  });
  expect(onFullDisk(project, "sign", "packet", "--key", "second", "--decision", "go")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("could not be written"),
  });
  expect(readdirSync(project.path).sort()).toEqual(readdirSync(signed.path).sort());
  expect((await verify(project.options())).ok).toBe(true);
});

test("a run that is killed leaves no packet, and the earlier one whole", async () => {
  const project = signed.copy();
  const killer = `if (url === "/stock") { process.kill(Number(readFileSync(".pid", "utf8")), "SIGKILL"); process.exit(); }`;
  // Each server ends by itself, since a killed Cutover cannot stop it.
  const preamble = 'import { readFileSync } from "node:fs";\nsetTimeout(process.exit, 10_000);\n';
  project.write("server.mjs", preamble + SERVER.replace('if (url === "/price")', `${killer}\n$&`));
  const { child, done } = start(["replay", "--out", "packet"], { cwd: project.path, env: project.env });
  project.write(".pid", String(child.pid));
  expect((await done).code).toBe(null);
  expect(visible(project)).toEqual(visible(signed));
  expect((await verify(project.options())).ok).toBe(true);
});

test("the record and its Markdown twin say what failed, what comes next and what was not measured", async () => {
  const project = await Project.replayed({ faults: "price" });
  expect(project.json("packet/decision.json").predicate).toMatchObject({
    owner: "Shop team",
    decision: "hold",
    rule: "failure",
    vetoes: [],
    nextRepair: { rule: "outcome/value-changed", at: "$.cents", cases: ["price"] },
    nextPermittedScope: { operations: ["GET /account", "GET /stock"], tags: ["warehouse"] },
    known: { latency: { legacy: { samples: 3 }, candidate: { samples: 3 } } },
    unknown: expect.arrayContaining([expect.stringContaining("under load")]),
  });
  expect(project.read("packet/decision.md")).toMatch(
    /\| candidate \| 3 \| [\d.]+ ms \| not measured .*## Next repair.*cents.*Case tags: warehouse/s,
  );
});
