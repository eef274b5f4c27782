import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { freeze } from "../../src/index.ts";
import { CASES, Project } from "../signing/project.ts";

const contract = (type) => ({
  "api.yaml": { openapi: "3.1.0", paths: { "/price": { $ref: "price.yaml" } } },
  "price.yaml": { get: { responses: { 200: { description: type } } } },
});
const frozen = (project, env = {}) => freeze({ cwd: project.path, env });

test("a frozen revision replays until its inputs move, and a new revision is free", async () => {
  const project = Project.create();
  expect((await project.run("freeze")).code).toBe(0);
  expect((await project.run("replay", "--out", "first")).code).toBe(0);
  expect(project.json("first/decision.json").predicate.frozen).toBe(true);

  project.write("cases.yaml", [{ ...CASES[0], request: { path: "/stock" } }, CASES[2]]);
  project.edit("fixture.yaml", (fixture) => Object.assign(fixture, { compare: [{ ignore: "$.left" }] }));
  const refused = await project.run("replay", "--out", "second", "--case", "account");
  expect(refused.code).toBe(2);
  expect(refused.stderr).toContain("\n  1 case dropped: stock\n  1 case changed: price\n  rules added: compare\n");
  expect(existsSync(project.at("second"))).toBe(false);
  expect((await project.run("freeze")).code).toBe(1);

  project.edit("fixture.yaml", (fixture) => Object.assign(fixture, { revision: "shop-r2" }));
  expect((await frozen(project)).status).toBe("frozen");
});

test("it pins each file of a contract, a mapping module's imports, the sweep and the order of the cases", async () => {
  const files = { ...contract("a price"), "map.mjs": 'export * from "./helper.mjs";', "helper.mjs": "" };
  const project = Project.create({ files, fixture: { mapping: "map.mjs", candidateKeys: { contract: "api.yaml" } } });
  await frozen(project);
  project
    .write("price.yaml", contract("another")["price.yaml"])
    .write("helper.mjs", "//")
    .write("cases.yaml", CASES.toReversed());
  project.edit("fixture.yaml", (fixture) => Object.assign(fixture, { sweep: false }));
  expect((await frozen(project)).moved).toEqual([
    "the cases are in another order",
    "the candidate's contract changed",
    "rules changed: sweep",
    "rules changed: code in helper.mjs",
  ]);
});

test("the lock is the same for other secrets, comments, line endings, folders and candidates", async () => {
  const lockWith = async (secret, respell) => {
    const request = {
      method: "POST",
      path: `/in?api_key=${secret}`,
      headers: { "x-door": secret },
      body: { password: secret, iban: secret, note: "two\nlines\n" },
    };
    const identities = { alice: { headers: { "x-door": secret, authorization: `Bearer \${ALICE:-${secret}}` } } };
    const project = Project.create({
      faults: secret,
      fixture: { identities, redact: ["$.iban"], variables: { token: secret } },
      files: { "cases.yaml": [{ id: "in", request }] },
    });
    for (const name of ["cases.yaml", "fixture.yaml"]) project.write(name, respell(project.read(name)));
    await frozen(project, { ALICE: secret });
    return project.read("fixture.lock");
  };
  expect(await lockWith("second-secret", (text) => `# A note\n${text}`.replaceAll("\n", "\r\n"))).toBe(
    await lockWith("first-secret", String),
  );
});

test("a damaged lock stops the replay", async () => {
  const project = Project.create().write("fixture.lock", '{ "cutoverLock": 1 }');
  expect(await project.run("replay")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('fixture.lock:1:1: "revision" is missing'),
  });
});
