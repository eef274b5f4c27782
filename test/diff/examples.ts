import { api, integer, json, object, query, ref, text, withOperation } from "./contracts.ts";

const list = (more) => ({ type: "array", ...more });
const pet = (kind) => object({ kind: { const: kind }, [kind]: text });
const pets = (discriminator) => ({ oneOf: [pet("cat"), pet("dog")], discriminator });
const needs = (name) => ({ required: [name] });
const when = (branch, more) => ({ if: needs("a"), [branch]: more });
const limiting = (branch, fields) => object({ a: text, b: text }, when(branch, object({ a: text, ...fields })));
const open = (...values) => ({ ...text, "x-extensible-enum": values });

/** A rule, the levels in a request and in a response, and two schemas whose only difference it names. */
export const schemaExamples = [
  ["required-property-added", "breaking info", object({}), object({ a: text }, needs("a"))],
  ["required-property-added", "info info", object({}), object({ a: { ...text, readOnly: true } }, needs("a"))],
  ["optional-property-added", "info info", object({}), object({ a: text })],
  ["required-property-removed", "warning breaking", object({ a: text }, needs("a")), object({})],
  ["required-property-removed", "warning info", object({ a: { writeOnly: true } }, needs("a")), object({})],
  ["optional-property-removed", "warning warning", object({ a: text }), object({})],
  [
    "optional-property-removed",
    "breaking warning",
    ...[{ a: text }, {}].map((each) => object(each, { additionalProperties: false })),
  ],
  ["property-renamed", "breaking breaking", object({ userId: text }), object({ user_id: text })],
  ["became-required", "breaking info", object({ a: text }), { allOf: [object({ a: text }), needs("a")] }],
  [
    "became-required",
    "breaking info",
    object({ a: { ...text, readOnly: true } }, needs("a")),
    object({ a: text }, needs("a")),
  ],
  ["became-optional", "info breaking", object({ a: text }, needs("a")), object({ a: text })],
  ["became-read-only", "warning info", object({ a: text }), object({ a: { ...text, readOnly: true } })],
  ["became-writable", "info info", object({ a: { ...text, readOnly: true } }), object({ a: text })],
  ["became-write-only", "info warning", object({ a: text }), object({ a: { ...text, writeOnly: true } })],
  ["write-only-exposed", "info warning", object({ a: { ...text, writeOnly: true } }), object({ a: text })],
  ["extra-members-refused", "breaking info", object({}), object({}, { unevaluatedProperties: false })],
  ["extra-members-refused", "breaking info", list({}), list({ unevaluatedItems: false })],
  ["extra-members-allowed", "info warning", object({}, { additionalProperties: false }), object({})],
  ["tuple-item-added", "breaking warning", list({ prefixItems: [text] }), list({ prefixItems: [text, integer] })],
  ["tuple-item-removed", "warning breaking", list({ prefixItems: [text, integer] }), list({ prefixItems: [text] })],
  ["type-changed", "breaking breaking", list({ prefixItems: [text] }), list({ items: [integer] })],
  ["type-changed", "breaking breaking", object({ a: text }), list({ items: text })],
  ["type-narrowed", "breaking info", { type: ["string", "integer"] }, text],
  ["type-widened", "info breaking", integer, { type: "number" }],
  ["type-widened", "info breaking", text, { oneOf: [text, integer] }],
  [
    "became-nullable",
    "info breaking",
    { ...text, enum: ["a"] },
    { oneOf: [{ ...text, enum: ["a"] }, { type: "null" }] },
  ],
  ["became-nullable", "info breaking", { ...text, enum: ["a"] }, { type: ["string", "null"], enum: ["a", null] }],
  ["became-not-nullable", "breaking info", { ...text, nullable: true }, text],
  ["format-narrowed", "breaking info", { ...integer, format: "int64" }, { ...integer, format: "int32" }],
  ["format-widened", "info breaking", { ...integer, format: "int32" }, { ...integer, format: "int64" }],
  ["format-added", "warning info", text, { ...text, format: "uuid" }],
  ["format-removed", "info warning", { ...text, format: "uuid" }, text],
  ["format-changed", "breaking breaking", { ...text, format: "date" }, { ...text, format: "date-time" }],
  ["format-changed", "breaking breaking", text, { ...text, contentEncoding: "base64" }],
  [
    "format-changed",
    "breaking breaking",
    ...["image/png", "image/gif"].map((contentMediaType) => ({ contentMediaType })),
  ],
  ["enum-added", "breaking info", text, { ...text, const: "a" }],
  ["enum-removed", "info breaking", { ...text, enum: ["a", "b"] }, text],
  ["enum-value-added", "info breaking", { const: "a" }, { oneOf: [{ const: "a" }, { const: "b" }] }],
  ["enum-value-removed", "breaking info", { enum: ["a", "b"] }, { enum: ["b"] }],
  ["enum-value-removed", "breaking info", open("a", "b"), open("a")],
  ["open-enum-value-added", "info info", open("a"), open("a", "b")],
  ["const-changed", "breaking breaking", { const: "a" }, { const: "b" }],
  ["limit-tightened", "breaking info", { minimum: 0 }, { exclusiveMinimum: 0 }],
  ["limit-tightened", "breaking info", { maximum: 5 }, { maximum: 5, exclusiveMaximum: true }],
  ["limit-tightened", "breaking info", { multipleOf: 0.01 }, { multipleOf: 0.05 }],
  ["limit-tightened", "breaking info", list({}), list({ uniqueItems: true })],
  ["limit-tightened", "breaking info", list({ contains: text }), list({ contains: text, minContains: 2 })],
  ["limit-tightened", "breaking info", { propertyNames: { maxLength: 9 } }, { propertyNames: { maxLength: 8 } }],
  ["limit-tightened", "info breaking", { not: { maxLength: 9 } }, { not: { maxLength: 8 } }],
  ["limit-tightened", "warning info", ...[9, 8].map((maxLength) => object({ a: { readOnly: true, maxLength } }))],
  ["limit-loosened", "info breaking", { ...text, maxLength: 5 }, text],
  [
    "limit-loosened",
    "info breaking",
    list({ contains: text, maxContains: 2 }),
    list({ contains: text, maxContains: 3 }),
  ],
  [
    "limit-loosened",
    "breaking info",
    ...[2, 1].map((minProperties) => ({ ...when("then", needs("b")), if: { minProperties } })),
  ],
  ["limit-changed", "breaking breaking", { multipleOf: 2 }, { multipleOf: 3 }],
  ["pattern-added", "breaking info", text, { ...text, pattern: "^a" }],
  ["pattern-removed", "info breaking", { ...text, pattern: "^a" }, { ...text, pattern: ".*" }],
  ["pattern-changed", "warning warning", { pattern: "^a" }, { pattern: "^b" }],
  ["default-changed", "warning info", { ...text, default: "a" }, { ...text, default: "b" }],
  ["default-added", "info info", text, { ...text, default: "a" }],
  ["alternative-added", "info breaking", pet("cat"), pets()],
  [
    "alternative-removed",
    "breaking info",
    { anyOf: [pet("cat"), pet("dog"), text] },
    { anyOf: [pet("dog"), pet("cat")] },
  ],
  ["alternatives-overlap", "warning info", ...["anyOf", "oneOf"].map((key) => ({ [key]: [needs("a"), needs("b")] }))],
  ["alternatives-combine", "info warning", ...["oneOf", "anyOf"].map((key) => ({ [key]: [needs("a"), needs("b")] }))],
  ["alternative-added", "info breaking", { anyOf: [text, integer] }, { anyOf: [text, integer, pet("cat")] }],
  ["alternative-added", "info breaking", { type: ["string", "integer"] }, { anyOf: [text, integer, pet("cat")] }],
  [
    "alternative-removed",
    "breaking info",
    { oneOf: [{ const: 1 }, { const: 2 }, pet("cat")] },
    { oneOf: [{ const: 1 }, { const: 2 }] },
  ],
  [
    "optional-property-added",
    "info warning",
    ...[{}, { a: text }].map((each) => object(each, { additionalProperties: false })),
  ],
  [
    "removed-after-sunset",
    "info info",
    object({ a: { deprecated: true, "x-sunset": "2030-01-01" } }, needs("a")),
    object({}),
  ],
  ["constraint-added", "breaking info", limiting("then", {}), limiting("then", { b: { maxLength: 2 } })],
  ["constraint-removed", "info breaking", limiting("else", { b: { maxLength: 2 } }), limiting("else", {})],
  ["optional-property-added", "info info", limiting("then", {}), limiting("then", { c: text })],
  ["constraint-added", "info breaking", { not: object({ a: text }) }, { not: object({ a: text, b: text }) }],
  ["constraint-added", "breaking info", {}, object({ a: text })],
  ["constraint-added", "breaking info", object({}), object({}, when("else", needs("b")))],
  ["constraint-added", "breaking info", object({}), object({}, { oneOf: [needs("a"), needs("b")] })],
  ["constraint-added", "breaking info", object({}), object({}, { patternProperties: { "^x": text } })],
  ["constraint-added", "breaking info", object({}), object({}, { dependentSchemas: { a: needs("b") } })],
  ["constraint-added", "breaking info", text, { ...text, contentSchema: object({}) }],
  ["constraint-added", "breaking info", text, { ...text, not: { const: "a" } }],
  ["constraint-removed", "info breaking", list({ contains: text, minContains: 2 }), list({})],
  ["constraint-removed", "info breaking", object({}, { propertyNames: { pattern: "^a" } }), object({})],
  ["dependency-added", "breaking info", object({}), object({}, { dependentRequired: { a: ["b"] } })],
  ["dependency-removed", "info breaking", { dependencies: { a: ["b", "c"] } }, { dependentRequired: { a: ["b"] } }],
  ["discriminator-changed", "warning warning", pets({ propertyName: "kind" }), pets({ propertyName: "sort" })],
  ["discriminator-narrowed", "warning info", pets(), pets({ propertyName: "kind" })],
  ["discriminator-widened", "info info", pets({ propertyName: "kind" }), pets()],
  ["reference-changed", "warning warning", text, ref("Nothing")],
  ["deprecated", "info info", text, { ...text, deprecated: true }],
];

const operations = (old, now, more) => [withOperation(old, more), withOperation(now, more)];
const parameters = (old, now) => operations({ parameters: [old ?? []].flat() }, { parameters: [now ?? []].flat() });
const answers = (old, now) => operations({ responses: old }, { responses: now });
const typed = (...types) => ({ content: Object.fromEntries(types.map((type) => [type, { schema: text }])) });
const bodies = (old, now) => operations({ requestBody: old }, { requestBody: now });
const sunset = (day) => ({ deprecated: true, "x-sunset": day });
const hook = (schema) => api({}, { webhooks: { paid: { post: { requestBody: json(schema) } } } });
const callback = (schema) => ({
  callbacks: { done: { "{$request.body#/url}": { post: { requestBody: json(schema) } } } },
});
const byId = (name) => api({ [`/orders/{${name}}`]: { get: { parameters: [{ name, in: "path", schema: text }] } } });
const oauth = (tokenUrl) => ({ type: "oauth2", flows: { clientCredentials: { tokenUrl } } });
const key = (name) => ({ type: "apiKey", in: "header", name });
export const guarded = (security, schemes) =>
  withOperation({ security }, { components: { securitySchemes: { o: oauth("/token"), k: key("x-key"), ...schemes } } });
const [read, write] = [{ o: ["read"] }, { o: ["write"] }];
const ids = list({ items: text });

/** A rule, its level, and two contracts whose only difference it names. */
export const contractExamples = [
  ["operation-added", "info", api({}), withOperation({})],
  ["operation-removed", "breaking", withOperation({}), api({})],
  ["operation-removed", "breaking", withOperation(sunset("2031-01-01")), api({})],
  ["operation-removed", "info", withOperation({ "x-stability-level": "alpha" }), api({})],
  ["operation-moved", "breaking", api({ "/v1/orders": { get: {} } }), api({ "/api/v2/orders": { get: {} } })],
  ["operation-id-changed", "info", ...operations({ operationId: "a" }, { operationId: "b" })],
  ["tags-changed", "info", ...operations({ tags: ["a"] }, {})],
  ["webhook-added", "info", api({}), hook(text)],
  ["webhook-removed", "breaking", ...operations(callback(text), {})],
  ["became-optional", "breaking", hook(object({ a: text }, needs("a"))), hook(object({ a: text }))],
  ["limit-tightened", "info", ...operations(callback(text), callback({ ...text, maxLength: 1 }))],
  ["reactivated", "info", ...operations({ deprecated: true }, {})],
  ["operation-removed", "breaking", withOperation({ deprecated: true }), api({})],
  ["removed-after-sunset", "info", ...parameters(query("a", text, sunset("2030-01-01")))],
  ["sunset-shortened", "breaking", ...operations(sunset("2032-01-01"), sunset("2031-01-01"))],
  ["sunset-extended", "info", ...operations(sunset("2031-01-01"), sunset("2032-01-01"))],
  ["sunset-unclear", "warning", ...operations(sunset("2031-01-01"), sunset("soon"))],
  ["stability-lowered", "breaking", ...operations({}, { "x-stability-level": "beta" })],
  ["stability-raised", "info", ...operations({ "x-stability-level": "beta" }, {})],
  ["security-tightened", "breaking", guarded([]), guarded([read])],
  ["security-tightened", "breaking", guarded([{ k: [] }]), guarded([{ k: [] }], { k: key("x-other") })],
  ["security-alternative-added", "info", guarded([read]), guarded([read, { k: [] }])],
  ["security-scheme-changed", "warning", guarded([read]), guarded([read], { o: oauth("/v2/token") })],
  ["security-removed", "warning", guarded([read]), guarded([])],
  ["security-anonymous-allowed", "warning", guarded([read]), guarded([read, {}])],
  ["security-weakened", "warning", guarded([{ o: ["read", "write"] }]), guarded([read, write])],
  ["security-weakened", "warning", guarded([{ ...read, k: [] }]), guarded([read])],
  ["required-parameter-added", "breaking", ...parameters(undefined, query("a", text, { required: true }))],
  ["optional-parameter-added", "info", ...parameters(undefined, query("a"))],
  [
    "required-parameter-removed",
    "breaking",
    ...answers({ 200: { headers: { ETag: { required: true } } } }, { 200: {} }),
  ],
  ["optional-parameter-removed", "warning", ...parameters(query("a"))],
  ["parameter-renamed", "breaking", ...parameters(query("tenant"), { ...query("X-Tenant"), in: "header" })],
  ["path-parameter-renamed", "info", byId("id"), byId("orderId")],
  ["parameter-became-list", "info", ...parameters(query("a"), query("a", ids))],
  ["parameter-default-changed", "warning", ...parameters(query("a"), query("a", { ...text, default: "b" }))],
  ["type-widened", "info", ...parameters(query("a", integer), query("a", text))],
  ["serialization-changed", "breaking", ...parameters(query("a", ids), query("a", ids, { explode: false }))],
  ["allowance-removed", "breaking", ...parameters(query("a", text, { allowEmptyValue: true }), query("a"))],
  ["allowance-added", "info", ...parameters(query("a"), query("a", text, { allowReserved: true }))],
  ["required-body-added", "breaking", ...bodies(undefined, { ...json(text), required: true })],
  ["optional-body-added", "info", ...bodies(undefined, json(text))],
  ["body-removed", "breaking", ...answers({ 200: json(text) }, { 200: {} })],
  ["media-type-added", "info", ...bodies(typed("text/csv"), typed("text/csv", "text/plain"))],
  ["media-type-removed", "breaking", ...bodies(typed("text/csv", "text/plain"), typed("text/csv"))],
  [
    "media-type-narrowed",
    "info",
    ...answers({ 200: typed("application/json") }, { 200: typed("application/hal+json") }),
  ],
  ["media-type-widened", "info", ...bodies(typed("text/csv"), typed("text/*"))],
  ["media-type-changed", "warning", ...bodies(typed("text/csv; v=1"), typed("text/csv; v=2"))],
  ["status-added", "info", ...answers({ 200: {} }, { 200: {}, 404: {} })],
  ["success-status-removed", "breaking", ...answers({ 200: {}, 202: {} }, { 200: {} })],
  ["error-status-removed", "info", ...answers({ 200: {}, 404: {} }, { 200: {} })],
];
