/** Dead Simple Signing Envelope, version 1. */
export interface Envelope {
  payloadType: string;
  /** Base64. */
  payload: string;
  signatures: { keyid?: string; sig: string }[];
}

export const PAYLOAD_TYPE = "application/vnd.in-toto+json";

/** What is signed: the payload with its type, in DSSE's pre-authentication encoding. */
export function signedBytes({ payloadType, payload }: Omit<Envelope, "signatures">): Buffer {
  const body = Buffer.from(payload, "base64");
  return Buffer.concat([Buffer.from(`DSSEv1 ${Buffer.byteLength(payloadType)} ${payloadType} ${body.length} `), body]);
}

export const envelopeText = (envelope: Envelope): string => `${JSON.stringify(envelope)}\n`;

/** Node's decoder skips what it does not know, so that many texts would stand for the same bytes. */
const isBase64 = (text: unknown): boolean =>
  typeof text === "string" && Buffer.from(text, "base64").toString("base64") === text;

const hasOnly = (value: unknown, keys: string[]): boolean =>
  typeof value === "object" && value !== null && Object.keys(value).every((key) => keys.includes(key));

/** No signature covers the envelope's own spelling, so it is read strictly: a changed byte never passes unseen. */
export function parseEnvelope(text: string): Envelope | undefined {
  try {
    const envelope: Envelope = JSON.parse(text);
    const isWhole =
      [0, 2].some((indent) => JSON.stringify(envelope, null, indent) === text.replace(/\n$/, "")) &&
      hasOnly(envelope, ["payloadType", "payload", "signatures"]) &&
      typeof envelope.payloadType === "string" &&
      isBase64(envelope.payload) &&
      envelope.signatures.every(
        (each) => hasOnly(each, ["keyid", "sig"]) && isBase64(each.sig) && typeof (each.keyid ?? "") === "string",
      );
    return isWhole ? envelope : undefined;
  } catch {
    return undefined;
  }
}
