import { type ScalarTag, stringify } from "yaml";
import { ExactNumber, type Json } from "../model/json.ts";

const exactNumber: ScalarTag = {
  tag: "tag:yaml.org,2002:float",
  default: true,
  identify: (value) => value instanceof ExactNumber,
  resolve: (text) => new ExactNumber(text),
  stringify: ({ value }) => String(value),
};

/** YAML that reads back as the same value: every digit, and no block or fold that an editor would trim. */
export const toYaml = (value: Json): string =>
  stringify(value, {
    schema: "core",
    customTags: (tags) => [exactNumber, ...tags],
    compat: "yaml-1.1",
    aliasDuplicateObjects: false,
    lineWidth: 0,
    blockQuote: false,
    doubleQuotedAsJSON: true,
  });
