import { execFileSync, spawnSync } from "node:child_process";
import { createHash, createPrivateKey, sign } from "node:crypto";
import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { parse, stringify } from "yaml";
import { keygen } from "../../src/signing/keygen.ts";
import { cutover, folder, readJson } from "../support/cli.ts";

export const SERVER = `import { createServer } from "node:http";
const faults = process.env.FAULTS ?? "";
createServer(({ url, headers }, response) => {
  const reply = (status, body) => response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
  if (url === "/price") return reply(200, { cents: faults.includes("price") ? 101 : 100 });
  if (url === "/stock") return reply(200, { left: faults.includes("stock") ? 0 : 7 });
  if (url !== "/account") return reply(404, { error: "not found" });
  const known = headers.authorization === \`Bearer \${process.env.API_TOKEN}\`;
  return known || faults.includes("open") ? reply(200, { plan: "basic" }) : reply(401, { error: "who" });
}).listen(process.env.PORT, "127.0.0.1");
`;

export const CASES = [
  { id: "price", tags: ["pricing"], request: { path: "/price" } },
  { id: "stock", tags: ["warehouse"], request: { path: "/stock" } },
  { id: "account", as: "alice", request: { path: "/account" } },
];
export const REVIEW = { reviewer: "Reviewer", verdict: "approve", findings: [] };
export const TOKEN = "first-secret-7f3a91";
export const PRICE_EXCEPTION = {
  case: "price",
  at: "$.cents",
  legacy: "100",
  candidate: "101",
  owner: "Shop team",
  reason: "A new price",
};

export const has = (program) => !spawnSync(program, ["--help"], { stdio: "ignore" }).error;

/** A small service in a folder of its own, with two trusted keys, a stranger's key and a review. */
export class Project {
  constructor(path) {
    this.path = path;
  }

  static create({ faults = "", fixture = {}, files = {}, git = false } = {}) {
    const env = { API_TOKEN: "${ALICE}" };
    const project = new Project(
      folder({
        "server.mjs": SERVER,
        "cases.yaml": CASES,
        "fixture.yaml": {
          revision: "shop-r1",
          owner: "Shop team",
          legacy: { command: "node server.mjs", env },
          candidate: {
            command: "node server.mjs",
            env: { ...env, FAULTS: `\${PLANTED:-${faults}}` },
            ...fixture.candidateKeys,
          },
          identities: { alice: { headers: { authorization: "Bearer ${ALICE}" } } },
          cases: ["cases.yaml"],
          ...{ ...fixture, candidateKeys: undefined },
        },
        ...files,
      }),
    );
    if (git) project.git("init", "-q");
    return project;
  }

  /** Keys and the review arrive after the replay and inside the work tree, as they do for users. */
  static async replayed(options, ...args) {
    const project = Project.create(options);
    project.replay = await project.run("replay", "--out", "packet", ...args);
    if (project.replay.code === 2) throw new Error(project.replay.stderr);
    const lines = ["owner", "second", "stranger"].map(
      (name) => keygen({ out: name, principal: name, cwd: project.path, env: {} }).allowedSigner,
    );
    return project.write("allowed_signers", `${lines[0]}\n${lines[1]}\n`).write("review.yaml", REVIEW);
  }

  static async signed(options) {
    const project = await Project.replayed(options);
    const signed = await project.sign();
    if (signed.code !== 0) throw new Error(signed.stdout + signed.stderr);
    return project;
  }

  env = { ALICE: TOKEN };
  at = (...names) => join(this.path, ...names);
  read = (name) => readFileSync(this.at(name), "utf8");
  json = (name) => readJson(this.at(name));
  git = (...words) =>
    execFileSync(
      "git",
      ["-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "commit.gpgsign=false", ...words],
      { cwd: this.path },
    );
  run = (...args) => cutover(args, { cwd: this.path, env: this.env });

  write(name, content) {
    writeFileSync(this.at(name), typeof content === "string" ? content : stringify(content));
    return this;
  }

  /** Changes a YAML or JSON file in place. */
  edit(name, change) {
    const value = parse(this.read(name));
    change(value);
    return this.write(name, name.endsWith(".json") ? JSON.stringify(value) : value);
  }

  copy() {
    const path = folder();
    cpSync(this.path, path, { recursive: true });
    return new Project(path);
  }

  async checked(...args) {
    const run = await this.run(...args, "--format", "json");
    const result = run.stdout ? JSON.parse(run.stdout) : { checks: [] };
    const failures = result.checks.filter(({ status }) => status === "fail");
    return {
      ...run,
      result,
      failed: failures.map(({ name }) => name),
      why: failures.flatMap(({ problems }) => problems).join("\n"),
    };
  }

  sign = ({ key = "owner", decision = "go", review = "review.yaml" } = {}, ...args) =>
    this.checked(
      "sign",
      "packet",
      "--key",
      key,
      "--decision",
      decision,
      ...(review ? ["--review", review] : []),
      ...args,
    );
  verify = (...args) => this.checked("verify", "packet", "--trust", "allowed_signers", ...args);
  gate = (...args) => this.checked("gate", "packet", "--trust", "allowed_signers", "--fixture", ".", ...args);

  /** The options of the library's `verify` and `gate`. */
  options = (more) => ({ packet: "packet", trust: "allowed_signers", cwd: this.path, env: this.env, ...more });

  /** Signs whatever the packet now holds, with no checks, as a careless tool with a trusted key would. */
  reseal(changeSigned = () => undefined) {
    const subjects = (...leftOut) =>
      readdirSync(this.at("packet"), { recursive: true, withFileTypes: true })
        .filter((entry) => entry.isFile() && !leftOut.includes(entry.name))
        .map((entry) => join(entry.parentPath, entry.name))
        .map((file) => ({
          name: relative(this.at("packet"), file),
          digest: { sha256: createHash("sha256").update(readFileSync(file)).digest("hex") },
        }));
    this.edit("packet/decision.json", (record) =>
      Object.assign(record, { subject: subjects("decision.json", "decision.dsse.json") }),
    );
    const record = this.json("packet/decision.json");
    const signoff = {
      decision: "go",
      scope: null,
      review: { ...REVIEW, grade: "pass" },
      signedAt: new Date().toISOString(),
      expiresAt: null,
    };
    const statement = {
      ...record,
      subject: subjects("decision.dsse.json"),
      predicate: { ...record.predicate, signoff },
    };
    changeSigned(statement);
    const [payloadType, body] = ["application/vnd.in-toto+json", Buffer.from(JSON.stringify(statement))];
    const message = Buffer.concat([Buffer.from(`DSSEv1 ${payloadType.length} ${payloadType} ${body.length} `), body]);
    const sig = sign(null, message, createPrivateKey(this.read("owner"))).toString("base64");
    return this.write(
      "packet/decision.dsse.json",
      JSON.stringify({ payloadType, payload: body.toString("base64"), signatures: [{ sig }] }),
    );
  }
}

export const failedChecks = ({ checks }) => checks.filter(({ status }) => status === "fail").map(({ name }) => name);
export const problemsOf = ({ checks }) => checks.flatMap(({ problems }) => problems).join("\n");
