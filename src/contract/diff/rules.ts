import type { ChangeLevel } from "../../model/change.ts";

export interface DiffRule {
  /** The level where the client sends the value, and where it receives it. */
  sent: ChangeLevel;
  received: ChangeLevel;
  summary: string;
  security?: true;
}

const rule = (sent: ChangeLevel, received: ChangeLevel) => (summary: string) => ({ sent, received, summary });
const narrows = rule("breaking", "info");
const widens = rule("info", "breaking");
const mayNarrow = rule("warning", "info");
const mayWiden = rule("info", "warning");
const breaks = rule("breaking", "breaking");
const mayBreak = rule("warning", "warning");
const harmless = rule("info", "info");
const weakens = (summary: string): DiffRule => ({ ...mayBreak(summary), security: true });

const operations = {
  "operation-added": harmless("An operation is new."),
  "operation-removed": breaks("An operation is gone."),
  "operation-moved": breaks("An operation has another path, base path or method."),
  "operation-id-changed": harmless("An `operationId` was added, removed or changed."),
  "tags-changed": harmless("An operation has other tags."),
  "webhook-added": harmless("A webhook or callback is new."),
  "webhook-removed": breaks("A webhook or callback is gone."),
  deprecated: harmless("An operation, parameter, header or field became deprecated."),
  reactivated: harmless("It is no longer deprecated."),
  "removed-after-sunset": harmless("A deprecated operation, parameter or field is gone, after its `x-sunset` date."),
  "sunset-shortened": breaks("An `x-sunset` date became earlier, or a new one is already past."),
  "sunset-extended": harmless("An `x-sunset` date was set, or became later."),
  "sunset-unclear": mayBreak("The `x-sunset` of something deprecated was removed, or is no date."),
  "stability-lowered": breaks("`x-stability-level` fell, or is none of draft, alpha, beta and stable."),
  "stability-raised": harmless("`x-stability-level` rose."),
};

const security = {
  "security-tightened": breaks("Credentials that were enough no longer are."),
  "security-alternative-added": harmless("One more kind of credential is accepted."),
  "security-scheme-changed": mayBreak("A scheme's token format or URL changed, or an OAuth flow is gone."),
  "security-removed": weakens("An operation that asked for credentials asks for none."),
  "security-anonymous-allowed": weakens("Credentials became optional."),
  "security-weakened": weakens("Fewer schemes or scopes are enough, or another scope is."),
  "write-only-exposed": { ...weakens("A `writeOnly` field may now be shown."), sent: "info" },
} satisfies Record<string, DiffRule>;

const messages = {
  "required-parameter-added": narrows("A required parameter or header is new."),
  "optional-parameter-added": harmless("An optional parameter or header is new."),
  "required-parameter-removed": rule("warning", "breaking")("A required parameter or header is gone."),
  "optional-parameter-removed": mayBreak("An optional parameter or header is gone."),
  "parameter-renamed": breaks("A parameter or header has another name or location."),
  "path-parameter-renamed": harmless("A path parameter has another name. The URL is the same."),
  "parameter-became-list": widens("A parameter that took one value takes several, written the same way."),
  "parameter-default-changed": mayNarrow("A parameter's default was added, removed or changed."),
  "serialization-changed": breaks("`style`, `explode`, `collectionFormat`, `content` or a part's `encoding` changed."),
  "allowance-removed": narrows("`allowEmptyValue` or `allowReserved` was turned off."),
  "allowance-added": mayWiden("`allowEmptyValue` or `allowReserved` was turned on."),
  "required-body-added": narrows("A required body is new."),
  "optional-body-added": harmless("An optional body is new."),
  "body-removed": breaks("A request or response no longer has a body."),
  "media-type-added": harmless("A body has one more media type."),
  "media-type-removed": breaks("A body lost a media type."),
  "media-type-narrowed": narrows("A media type became more specific."),
  "media-type-widened": widens("A media type became more general."),
  "media-type-changed": mayBreak("A media type has other parameters."),
  "status-added": harmless("A response status is new."),
  "success-status-removed": breaks("A 2xx or 3xx status is gone."),
  "error-status-removed": harmless("Another status is gone."),
};

const fields = {
  "required-property-added": narrows("A required field is new."),
  "optional-property-added": harmless("An optional field is new."),
  "required-property-removed": rule("warning", "breaking")("A required field is gone."),
  "optional-property-removed": mayBreak("An optional field is gone."),
  "property-renamed": breaks("A field has another name, or moved into or out of a nested object."),
  "became-required": narrows("A field, parameter, header or body must be there."),
  "became-optional": widens("It may be left out."),
  "became-read-only": mayNarrow("A field became `readOnly`."),
  "became-writable": harmless("A field is no longer `readOnly`."),
  "became-write-only": mayWiden("A field became `writeOnly`."),
  "extra-members-refused": narrows("Fields or items that are not declared are refused."),
  "extra-members-allowed": mayWiden("Fields or items that are not declared are allowed."),
  "tuple-item-added": rule("breaking", "warning")("`prefixItems` describes one more position."),
  "tuple-item-removed": rule("warning", "breaking")("`prefixItems` describes one position fewer."),
};

const values = {
  "type-narrowed": narrows("Fewer types are allowed."),
  "type-widened": widens("More types are allowed."),
  "type-changed": breaks("The type is another."),
  "became-nullable": widens("`null` is allowed."),
  "became-not-nullable": narrows("`null` is no longer allowed."),
  "format-added": mayNarrow("A `format` is new."),
  "format-removed": mayWiden("A `format` is gone."),
  "format-narrowed": narrows("A `format` became a smaller one, as from `int64` to `int32`."),
  "format-widened": widens("It became a larger one."),
  "format-changed": breaks("`format`, `contentMediaType` or `contentEncoding` is another."),
  "enum-added": narrows("A value is limited by `enum` or `const`."),
  "enum-removed": widens("It is no longer limited so."),
  "enum-value-added": widens("An `enum` has one more value."),
  "enum-value-removed": narrows("An `enum` or `x-extensible-enum` lost a value."),
  "open-enum-value-added": harmless("An `x-extensible-enum` has one more value."),
  "const-changed": breaks("The one allowed value is another."),
  "limit-tightened": narrows("A minimum, maximum, `multipleOf` or `uniqueItems` is new or allows less."),
  "limit-loosened": widens("One is gone or allows more."),
  "limit-changed": breaks("`multipleOf` allows other numbers."),
  "pattern-added": narrows("A `pattern` is new."),
  "pattern-removed": widens("A `pattern` is gone, or matches everything."),

  "pattern-changed": mayBreak("A `pattern` is another."),
  "default-changed": mayNarrow("A field's default was removed or changed."),
  "default-added": harmless("A field has a default."),
};

const composition = {
  "alternative-added": widens("`oneOf` or `anyOf` has one more branch."),
  "alternative-removed": narrows("It lost a branch."),
  "alternatives-overlap": mayNarrow("A value must now fit exactly one branch, and may fit several."),
  "alternatives-combine": mayWiden("A value had to fit exactly one branch, and may now fit several."),
  "constraint-added": narrows("A schema, or a keyword that holds one, is new: `items`, `not`, `if`, `contains`, ..."),
  "constraint-removed": widens("One is gone."),
  "dependency-added": narrows("`dependentRequired` asks for one more field."),
  "dependency-removed": widens("It asks for one fewer."),
  "discriminator-changed": mayBreak("A discriminator reads another field, or a value selects another schema."),
  "discriminator-narrowed": mayNarrow("A discriminator is new, or lost a value."),
  "discriminator-widened": harmless("A discriminator is gone, or has one more value."),
  "reference-changed": mayBreak("A `$ref` that leads nowhere was added, removed or changed."),
};

export const ruleGroups = { operations, security, messages, fields, values, composition };

const all = { ...operations, ...security, ...messages, ...fields, ...values, ...composition };
export type RuleId = keyof typeof all;
export const diffRules: Record<RuleId, DiffRule> = all;
