import { times } from "./workload.ts";

const field = (index: number): object => ({
  type: index % 3 ? "string" : "integer",
  description: `What field ${index} holds, said at the length at which public contracts say it. `.repeat(4),
});

/** About 6.5 kB an operation. `changed` renames a field in every tenth schema, and drops one in every seventh. */
export function contractOf(operations: number, changed = false): object {
  const answer = (schema: object): object => ({
    responses: { 200: { description: "The thing", content: { "application/json": { schema } } } },
  });
  const thing = (index: number): object => ({
    type: "object",
    properties: {
      ...Object.fromEntries(times(changed && index % 7 === 0 ? 18 : 19, (each) => [`detail${each}`, field(each)])),
      [changed && index % 10 === 0 ? "total_cents" : "totalCents"]: { type: "integer" },
      parent: { $ref: `#/components/schemas/Thing${Math.floor(index / 2)}Summary` },
    },
  });
  const schemas = times(operations, (index) => [
    [`Thing${index}`, thing(index)],
    [`Thing${index}Summary`, { type: "object", properties: { name: { type: "string" } } }],
  ]);
  const paths = times(operations, (index) => [
    `/things${index}/{id}`,
    { get: answer({ $ref: `#/components/schemas/Thing${index}` }) },
  ]);
  return {
    openapi: "3.1.0",
    info: { title: "Things", version: "1" },
    paths: { ...Object.fromEntries(paths), "/same/{id}": { get: answer({ $ref: "#/components/schemas/Thing1" }) } },
    components: { schemas: Object.fromEntries(schemas.flat()) },
  };
}
