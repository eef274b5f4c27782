// Everything that differs between two answers, or two processes, of the same code.
import { randomBytes, randomInt } from "node:crypto";

export const hex = (length) => randomBytes(length / 2).toString("hex");
export const opaque = () => randomBytes(18).toString("base64url");
export const epochSeconds = () => Math.floor(Date.now() / 1000);

/** So few values that two samples often agree. */
export const duration = () => randomInt(1, 5);

export const INSTANCE = `ward-${hex(8)}`;

let serial = randomInt(100_000, 900_000);
export const nextSerial = () => serial++;

export function shuffle(items) {
  const rest = [...items];
  return items.map(() => rest.splice(randomInt(rest.length), 1)[0]);
}
