import type { MappedOperation } from "../compare/mapping/mapping.ts";
import { looksRandom } from "../compare/noise/ids.ts";
import type { Contract } from "../model/contract.ts";
import { pathOnly } from "../model/evidence.ts";

export const isIdSegment = (segment: string): boolean =>
  /^\{\{.*\}\}$|@|%40/.test(segment) ||
  looksRandom(segment) ||
  (/\d/.test(segment) && !/^(v\d[\w.]*|oauth2|s3|ec2|2fa)$|^[a-z]{4,}\d?\.\w+$/i.test(segment));

/** `GET /orders/{id}`: from a contract or the mapping where they know it, and else with what looks like an id left out. */
export function operationName(
  method: string,
  path: string,
  contract: Contract | undefined,
  mapped: MappedOperation | undefined,
): string {
  const declared = contract?.match(method, path)?.name;
  if (declared) return declared;
  if (mapped && !mapped.legacy.template.includes("*}")) return `${method} ${mapped.legacy.template}`;
  return `${method} ${pathOnly(path)
    .split("/")
    .map((segment) => (isIdSegment(segment) ? "{id}" : segment))
    .join("/")}`;
}
