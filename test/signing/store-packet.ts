// Writes test/signing/stored/format-N: node --import tsx test/signing/store-packet.ts
// Run it once for a new format. A released format's packet is never made again, since it is the test.
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { freeze, keygen, replay, sign } from "../../src/index.ts";
import { PACKET_FORMAT } from "../../src/packet/format.ts";
import { PRICE_EXCEPTION, Project, REVIEW, TOKEN } from "./project.ts";

const scratch = mkdtempSync(join(tmpdir(), "cutover-stored-"));
process.env.CUTOVER_TEST_SCRATCH = scratch;

const answer = { description: "An answer.", content: { "application/json": { schema: { type: "object" } } } };
const operation = { get: { responses: { 200: answer, 401: answer, 404: answer } } };
const project = Project.create({
  faults: "price",
  fixture: {
    candidateKeys: { contract: "api.yaml" },
    exceptions: [{ ...PRICE_EXCEPTION, expires: "2999-12-31" }],
    graders: ["abstain.mjs"],
    policy: { signatures: 2 },
  },
  files: {
    "api.yaml": { openapi: "3.1.0", paths: { "/price": operation, "/stock": operation, "/account": operation } },
    "abstain.mjs": 'export default { name: "abstain", version: 1, rules: {}, grade: () => "skip" };\n',
    "review.yaml": { ...REVIEW, reviewer: "The script that stored this packet" },
  },
});
const common = { cwd: project.path, env: { PATH: process.env.PATH, ALICE: TOKEN } };
await freeze(common);
await replay({ ...common, out: "packet" });
const keys = ["owner", "second"].map((principal) => keygen({ ...common, out: join(scratch, principal), principal }));
for (const { key } of keys) {
  const result = await sign({ ...common, packet: "packet", key, decision: "go", review: "review.yaml" });
  if (!result.ok) throw new Error(JSON.stringify(result.checks));
}
project.write("allowed_signers", keys.map(({ allowedSigner }) => `${allowedSigner}\n`).join(""));

const stored = join(import.meta.dirname, `stored/format-${PACKET_FORMAT}`);
rmSync(stored, { recursive: true, force: true });
cpSync(project.path, stored, { recursive: true });
rmSync(scratch, { recursive: true });
