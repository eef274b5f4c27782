import { Document, isScalar, type ScalarTag, visit } from "yaml";
import { ExactNumber, type Json } from "../model/json.ts";
import { printable } from "../report/printable.ts";

const exactNumbers: ScalarTag = {
  tag: "tag:yaml.org,2002:float",
  default: true,
  identify: (value) => value instanceof ExactNumber,
  resolve: (text) => text,
  stringify: ({ value }) => String(value),
};

/** Text from a contract or a server stays inside its comment. */
export const comment = (text: string): string => `# ${printable(text).replace(/[\ufeff\ufffe\uffff]/g, "")}`;

/** YAML that reads back as the same value. From `flowFrom` levels down, a collection stands on one line. */
export function toYaml(value: Json, flowFrom: number): string {
  const document = new Document(value, { customTags: [exactNumbers], aliasDuplicateObjects: false });
  visit(document, {
    Collection(_, node, above) {
      node.flow = above.filter((each) => "items" in each).length >= flowFrom;
    },
    Scalar(_, node) {
      if (isScalar(node) && typeof node.value === "string" && (/[^ -~]/.test(node.value) || node.value === "<<"))
        node.type = "QUOTE_DOUBLE";
    },
  });
  return document
    .toString({ lineWidth: 0, doubleQuotedAsJSON: true })
    .replace(
      /[\u007f-\u009f\u2028\u2029\u202a-\u202e\u2066-\u2069\ufeff]/g,
      (each) => `\\u${each.charCodeAt(0).toString(16).padStart(4, "0")}`,
    );
}

/** A file of cases, each under its remark. */
export function casesYaml(heading: string, cases: [remark: string, written: Json][]): string {
  const entries = cases.map(([remark, written]) => {
    const hasSteps = Object.hasOwn(Object(written), "steps");
    return `${remark ? `${comment(remark)}\n` : ""}${toYaml([written], hasSteps ? 4 : 3)}`;
  });
  return [`${heading.split("\n").map(comment).join("\n")}\n`, ...entries].join("\n");
}
