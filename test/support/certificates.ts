import { generateKeyPairSync, sign } from "node:crypto";

function der(tag, ...parts) {
  const content = Buffer.concat(parts.map((part) => Buffer.from(part)));
  const { length } = content;
  return Buffer.concat([
    Buffer.from([
      tag,
      ...(length < 128 ? [length] : length < 256 ? [0x81, length] : [0x82, length >> 8, length & 255]),
    ]),
    content,
  ]);
}
const sequence = (...parts) => der(0x30, ...parts);
const name = (commonName) => sequence(der(0x31, sequence(der(6, [85, 4, 3]), der(12, commonName))));
const ED25519 = sequence(der(6, [43, 101, 112]));

/** A throwaway X.509 certificate for 127.0.0.1, made here so that the tests need no OpenSSL. With no issuer it is a CA. */
export function certificate(commonName, issuer) {
  const { publicKey, privateKey } = generateKeyPairSync("ed25519");
  const extension = issuer
    ? sequence(der(6, [85, 29, 17]), der(4, sequence(der(0x87, [127, 0, 0, 1]))))
    : sequence(der(6, [85, 29, 19]), der(4, sequence(der(1, [255]))));
  const validity = sequence(der(0x17, "200101000000Z"), der(0x18, "20991231000000Z"));
  const subjectKey = publicKey.export({ type: "spki", format: "der" });
  const body = sequence(
    der(0xa0, der(2, [2])),
    der(2, [1]),
    ED25519,
    name(issuer?.commonName ?? commonName),
    validity,
    name(commonName),
    subjectKey,
    der(0xa3, sequence(extension)),
  );
  const whole = sequence(body, ED25519, der(3, [0], sign(null, body, issuer?.key ?? privateKey)));
  const cert = `-----BEGIN CERTIFICATE-----\n${whole.toString("base64").replace(/.{64}(?=.)/g, "$&\n")}\n-----END CERTIFICATE-----\n`;
  return { commonName, cert, key: privateKey.export({ type: "pkcs8", format: "pem" }) };
}
