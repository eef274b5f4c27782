import { join } from "node:path";
import { expect, test } from "vitest";
import { objection, readAllowedSigners } from "../../src/signing/allowed-signers.ts";
import { keygen } from "../../src/signing/keygen.ts";
import { folder } from "../support/cli.ts";

const { publicKey } = keygen({ out: "key", cwd: folder(), env: {} });
const read = (text) => readAllowedSigners(join(folder({ signers: text }), "signers"));
const NOW = Date.parse("2030-06-01T12:00:00Z");

test("a file that is shared with git is read, as Windows saves it too", () => {
  const text = `\ufeff# team\r\n\r\nold@example.com ssh-rsa AAAAB3NzaC1yc2E=\r\n  "Shop team"\t${publicKey} it's a "comment\r\n`;
  expect(read(text)).toEqual([{ principals: "Shop team", key: publicKey }]);
});

test.each([
  ['namespaces="git,cutover"', undefined],
  ['NAMESPACES="c?t*"', undefined],
  ['namespaces="git"', "namespaces"],
  ['namespaces=""', "namespaces"],
  ['namespaces="*,!cutover"', "namespaces"],
  ["cert-authority", "certificate authority"],
  ['valid-after="20300101",valid-before="20310101"', undefined],
  ['valid-after="203006011201Z"', "not valid until"],
  ['namespaces="cutover",valid-before="20300601115959Z"', "valid only until"],
])("the options %s", (options, why) => {
  const [signer] = read(`owner ${options} ${publicKey}`);
  expect(objection(signer, NOW, NOW)).toEqual(why && expect.stringContaining(why));
});

test.each([
  [publicKey, "no principal"],
  [`owner valid-until="20200101" ${publicKey}`, "not an option"],
  [`owner valid-before="tomorrow" ${publicKey}`, "not a time"],
  [`owner valid-before="20301301" ${publicKey}`, "not a time"],
  [`owner namespaces="git",namespaces="*" ${publicKey}`, "twice"],
  [`owner ${publicKey.slice(0, -3)}`, "damaged"],
  ["owner", "no public key"],
])("mistake %# names its line", (line, message) => {
  expect(() => read(`# first\n${line}`)).toThrow(
    expect.objectContaining({
      message: expect.stringContaining(message),
      position: expect.objectContaining({ line: 2 }),
    }),
  );
});
