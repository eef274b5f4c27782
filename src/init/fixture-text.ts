import type { JsonObject } from "../model/json.ts";
import type { ProposedIdentity } from "./identities.ts";
import { comment, toYaml } from "./yaml.ts";

export interface Proposal {
  revision: string;
  /** The folder of the editor schemas, from the fixture's. */
  schemas: string;
  legacy: JsonObject;
  candidate: JsonObject;
  identities: ProposedIdentity[];
  mapping: JsonObject[];
}

export const schemaHint = (schemas: string, name: string): string =>
  `yaml-language-server: $schema=${schemas}/${name}.schema.json`;

const section = (remarks: string[], yaml: string): string =>
  remarks.map((remark) => `${comment(remark)}\n`).join("") + yaml;

export function fixtureText({ revision, schemas, legacy, candidate, identities, mapping }: Proposal): string {
  const sampleIdentity = ["identities:", '  alice: { headers: { authorization: "Bearer $' + '{ALICE_TOKEN}" } }'];
  const sampleMapping = [
    "mapping:",
    "  - { legacy: POST /v1/orders, candidate: POST /orders, response: { $.totalCents: $.total } }",
  ];
  const callers = Object.fromEntries(identities.map(({ name, written }) => [name, written]));
  const bySide = identities.some(({ written }) => "legacy" in written);
  return [
    section([schemaHint(schemas, "fixture")], `${toYaml({ revision }, 1)}# owner: who signs the decision\n`),
    section(
      [
        "A url is a running service. A command is run in this folder, with PORT set to a free port.",
        "Only a command, or a url with `disposable: true`, gets writes that no case holds.",
      ],
      toYaml({ legacy, candidate }, 2),
    ),
    section(
      [
        "Each request is also sent as every other identity, so add a second user and an administrator.",
        ...(identities.length > 0 ? [] : sampleIdentity),
      ],
      identities.length > 0 ? toYaml({ identities: callers }, bySide ? 3 : 2) : "",
    ),
    mapping.length > 0
      ? section(
          ["Guessed from the names in the two contracts, as `legacy place: candidate place`. Check each line."],
          toYaml({ mapping }, 3),
        )
      : section(["Only where the two APIs differ in shape:", ...sampleMapping], ""),
    "cases: [cases.yaml]\n",
  ].join("\n");
}
