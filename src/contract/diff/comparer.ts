import type { Node } from "../node.ts";
import type { References } from "../references.ts";
import { type Both, type Finding, mapBoth, type Site } from "./finding.ts";
import { Ledger } from "./ledger.ts";
import { SchemaGraph } from "./schema/graph.ts";
import { reportSchema } from "./schema/report.ts";
import { Sameness } from "./schema/sameness.ts";
import { type View, Views } from "./schema/view.ts";

/** What the parts of one comparison share. */
export class Comparer {
  readonly today: string;
  readonly ledger: Ledger;
  readonly views: Both<Views>;
  readonly sameness: Sameness;
  readonly #graph: SchemaGraph;

  constructor(references: Both<References>, today: string) {
    this.today = today;
    this.ledger = new Ledger(mapBoth(references, ({ root }) => root.file));
    this.views = mapBoth(references, (each) => new Views(each));
    this.sameness = new Sameness(references);
    this.#graph = new SchemaGraph(this.sameness, today);
  }

  tell(site: Site, ...findings: Finding[]): void {
    for (const finding of findings) this.ledger.add(finding, site);
  }

  viewsOf(schemas: Both<Node>): Both<View> {
    return mapBoth(schemas, (schema, side) => this.views[side].of([schema]));
  }

  compareSchemas(views: Both<View>, site: Site, isText: boolean): void {
    reportSchema(this.ledger, this.#graph.compare(views), site, isText);
  }
}
