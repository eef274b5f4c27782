import { execFileSync } from "node:child_process";
import { generateKeyPairSync } from "node:crypto";
import { existsSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test } from "vitest";
import { gate, sign, verify } from "../../src/index.ts";
import { everythingIn, root } from "../support/cli.ts";
import { failedChecks, has, Project, problemsOf, REVIEW } from "./project.ts";

let go: Project;
let hold: Project;
let veto: Project;
beforeAll(async () => {
  [go, hold, veto] = await Promise.all(["", "price", "open"].map((faults) => Project.replayed({ faults })));
});

const signs = (project, more) =>
  sign(project.options({ key: "owner", decision: "go", review: "review.yaml", replace: true, ...more }));

describe("the owner's decision", () => {
  test("may be stricter than the graders', and never more lenient", async () => {
    const permitted = async (project) => {
      const copy = project.copy();
      const decisions = [];
      for (const decision of ["go", "hold", "reject"])
        if ((await signs(copy, { decision })).ok) decisions.push(decision);
      return decisions;
    };
    expect([await permitted(go), await permitted(hold), await permitted(veto)]).toEqual([
      ["go", "hold", "reject"],
      ["hold", "reject"],
      ["reject"],
    ]);
  });

  test("a go over a veto is refused for every scope", async () => {
    for (const scope of ["tag:pricing", "identity:alice", "operation:GET /price"])
      expect(problemsOf(await signs(veto, { scope: [scope] }))).toContain("for every scope");
    expect((await veto.sign()).code).toBe(1);
    expect(existsSync(veto.at("packet/decision.dsse.json"))).toBe(false);
  });

  test("a hold can be signed as a go for what passed, and the gate then needs a scope inside it", async () => {
    const project = hold.copy();
    expect((await project.sign({}, "--scope", "tag:pricing")).why).toContain("outside the permitted scope");
    expect((await project.sign({}, "--scope", "warehouse", "--scope", "operation:GET /account")).code).toBe(0);
    expect(await project.gate()).toMatchObject({ code: 1, failed: ["scope"] });
    expect((await project.gate("--scope", "tag:warehouse", "--junit", "gate.xml")).code).toBe(0);
    expect(project.read("gate.xml")).not.toContain("<failure");
    for (const scope of [["tag:pricing"], ["warehouse", "identity:alice"], ["nothing"], [""]])
      expect(failedChecks(await gate(project.options({ scope })))).toEqual(["scope"]);
  });

  test("a further signer joins only the very same decision", async () => {
    const project = go.copy().write("other.yaml", { ...REVIEW, reviewer: "Another" });
    await signs(project);
    for (const more of [{ decision: "hold" }, { scope: ["pricing"] }, { review: "other.yaml" }, { expires: "1d" }])
      expect(failedChecks(await signs(project, { key: "second", replace: false, ...more }))).toEqual([
        "earlier-signatures",
      ]);
    expect((await signs(project, { key: "second", replace: false, review: undefined })).signed.signatures).toBe(2);
  });

  test("a packet that was edited is not signed", async () => {
    const project = hold.copy().edit("packet/summary.json", (summary) => Object.assign(summary, { decision: "go" }));
    expect(problemsOf(await signs(project))).toBe("summary.json has changed");
  });
});

describe("the review", () => {
  test("a go needs one that approves this candidate", async () => {
    const project = go
      .copy()
      .write("no.yaml", { ...REVIEW, verdict: "reject" })
      .write("stale.yaml", { ...REVIEW, candidate: "sha256:0" });
    for (const review of [undefined, "no.yaml", "stale.yaml"])
      expect(failedChecks(await signs(project, { review }))).toEqual(["review"]);
    expect((await signs(project, { review: "no.yaml", decision: "hold" })).signed.review.grade).toBe("fail");
  });

  test("the template signs only when it is filled in, and is then inside the signed payload", async () => {
    const project = go.copy();
    const { stdout: template } = await project.run("review", "packet");
    await expect(signs(project.write("review.yaml", template))).rejects.toThrow("reviewer");
    const begun = template.replace('reviewer: ""', "reviewer: Reviewer").replace('verdict: ""', "verdict: approve");
    await expect(signs(project.write("review.yaml", begun))).rejects.toThrow('"rounding" has no answer');
    await signs(project.write("review.yaml", begun.replaceAll('""', "logs password=hunter2x")));
    const { review } = JSON.parse(atob(project.json("packet/decision.dsse.json").payload)).predicate.signoff;
    expect(Object.keys(review.checklist)).toEqual(["rounding", "authorization", "timeouts", "secrets", "assumptions"]);
    expect(review).toMatchObject({
      candidate: project.json("packet/run.json").candidate.revision,
      checklist: { secrets: "logs password=REDACTED" },
    });
  });
});

describe("keys", () => {
  test("keygen makes a private, encrypted key, and overwrites none", async () => {
    const project = go.copy();
    project.env.CUTOVER_KEY_PASSPHRASE = "a long passphrase";
    project.write("allowed_signers", (await project.run("keygen", "--out", "new")).stdout);
    expect(statSync(project.at("new")).mode & 0o077).toBe(0);
    expect((await project.run("keygen", "--out", "new")).code).toBe(2);
    await expect(signs(project, { key: "new", env: {} })).rejects.toThrow("has a passphrase");
    await expect(signs(project, { key: "new", passphrase: "wrong" })).rejects.toThrow("does not open");
    await signs(project, { key: "new" });
    expect((await verify(project.options())).ok).toBe(true);
  });

  test.for(["", "a long passphrase"])("an OpenSSH key with the passphrase '%s' signs", async (passphrase, { skip }) => {
    skip(!has("ssh-keygen"), "ssh-keygen is not installed");
    const project = go.copy();
    execFileSync("ssh-keygen", ["-q", "-t", "ed25519", "-a", "2", "-N", passphrase, "-f", project.at("ssh")]);
    if (passphrase) await expect(signs(project, { key: "ssh", passphrase: "wrong" })).rejects.toThrow("does not open");
    const { signed } = await signs(project, { key: "ssh", passphrase });
    expect(String(execFileSync("ssh-keygen", ["-lf", project.at("ssh.pub")]))).toContain(signed.fingerprint);
    expect((await gate(project.write("allowed_signers", `me ${project.read("ssh.pub")}`).options())).ok).toBe(true);
  });

  test("a key comes from the environment, however a CI system has bent it", async () => {
    const [project, pem] = [go.copy(), go.read("owner")];
    for (const text of [pem, pem.replaceAll("\n", "\\n"), pem.replaceAll("\n", " "), btoa(pem)])
      expect((await signs(project, { key: undefined, env: { CUTOVER_SIGNING_KEY: text } })).ok).toBe(true);
    expect((await signs(project, { key: "env:MINE", env: { MINE: pem } })).ok).toBe(true);
    expect(everythingIn(project.at("packet"))).not.toContain(pem.split("\n")[1]);
  });

  test("a wrong key gets its cause, and is never printed", async () => {
    const other = generateKeyPairSync("ec", { namedCurve: "P-256" }).privateKey.export({
      type: "pkcs8",
      format: "pem",
    });
    const project = go.copy().write("ec.pem", other);
    await expect(signs(project, { key: "ec.pem" })).rejects.toThrow("not an Ed25519 key");
    await expect(signs(project, { key: "owner.pub" })).rejects.toThrow("a public key");
    await expect(signs(project, { key: go.read("owner") })).rejects.toThrow(/^there is no key file of that name$/);
  });
});

test("the recipe in the docs verifies an envelope with OpenSSL alone", async ({ skip }) => {
  skip(!has("openssl"), "openssl is not installed");
  const project = go.copy();
  await signs(project);
  const recipe = /## With OpenSSL alone.*?```sh\n(.*?)```/s.exec(
    readFileSync(join(root, "docs/signing.md"), "utf8"),
  )[1];
  const run = () => String(execFileSync("sh", ["-ec", recipe], { cwd: project.path, stdio: "pipe" }));
  expect(run()).toContain("Signature Verified Successfully");
  await signs(project, { key: "stranger" });
  expect(run).toThrow();
});
