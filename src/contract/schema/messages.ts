import type { ErrorObject } from "ajv";
import type { Violation } from "../../model/contract.ts";

const MAX_LISTED = 10;

function listed(values: unknown[]): string {
  const shown = values.slice(0, MAX_LISTED).map((value) => JSON.stringify(value));
  return values.length > MAX_LISTED ? `${shown.join(", ")} and ${values.length - MAX_LISTED} more` : shown.join(", ");
}

export const mustBe = (types: string[]): string => `must be ${[...new Set(types)].join(" or ")}`;

/** Words an error from what the schema says, never from the value. Its path starts at the value that failed. */
export function describe({ keyword, params, message = "is invalid" }: ErrorObject): Violation {
  const violation = (text: string, ...path: string[]): Violation => ({
    rule: "schema-violation",
    path,
    keyword: keyword === "false schema" ? "false" : keyword,
    message: text,
  });
  switch (keyword) {
    case "type":
      return violation(mustBe([params.type].flat()));
    case "enum":
      return violation(`must be one of ${listed(params.allowedValues)}`);
    case "const":
      return violation(`must be ${JSON.stringify(params.allowedValue)}`);
    case "required":
      return violation("is required", params.missingProperty);
    case "dependentRequired":
      return violation(`is required when ${JSON.stringify(params.property)} is there`, params.missingProperty);
    case "additionalProperties":
    case "unevaluatedProperties":
      return violation("is not a declared property", params.additionalProperty ?? params.unevaluatedProperty);
    case "propertyNames":
      return violation("is not an allowed property name", params.propertyName);
    case "false schema":
      return violation("is not allowed");
    case "not":
      return violation("must not match the schema under `not`");
    case "oneOf":
    case "anyOf":
      return violation(`must match ${params.passingSchemas ? "only one" : "one"} of the schemas under \`${keyword}\``);
    default:
      return violation(message.replace("NOT", "not"));
  }
}
