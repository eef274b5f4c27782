import type { Site } from "../syntax/tree.ts";
import { cast, fill, instanceOf } from "./casts.ts";
import { decode, mapOf, mapped, promised, queried, schemaOf, type Use } from "./effects.ts";
import { entriesOf, keysOf } from "./entries.ts";
import type { Arguments, Machine } from "./machine.ts";
import { elementOf, read, spread } from "./members.ts";
import { apply } from "./methods.ts";
import { constantOf, join, joinPath, printf } from "./text.ts";
import {
  bag,
  each,
  either,
  list,
  type Names,
  NOTHING,
  type Outside,
  optionsOf,
  siteOf,
  sitesOf,
  type Type,
  unknown,
  type Value,
} from "./values.ts";

// What the functions of the standard libraries and of common serializers do to the values that they are given.

const isType = (value: Value | undefined): value is Type => value?.is === "type";

/** By the end of the function's dotted name. */
const FUNCTIONS: [RegExp, (use: Use) => Value | undefined][] = [
  [
    /^(JSON\.parse|\w*json\.loads?|\w+\.(parseString|toString|toByteArray))$|(readValue|readTree|fromJson|convertValue|treeToValue|ReadAll|NewDecoder)$/,
    (use) => (use.values.length > 0 ? decode(use) : undefined),
  ],
  [
    /\.Unmarshal$/,
    ({ machine, first, values }) => {
      for (const option of optionsOf(first)) if (option.is === "answer") fill(machine, values[1] ?? NOTHING, option);
      return NOTHING;
    },
  ],
  [
    /^(JSON(Object|Array))$/,
    (use) => (use.first.is === "nothing" ? (use.call.text === "JSONArray" ? list([]) : bag()) : decode(use)),
  ],
  [
    /^(RequestBody|BodyInserters|Entity)\.\w+$|BodyPublishers\.of\w+$|^StringEntity$/,
    ({ values }) =>
      either(values.filter((value) => value.is !== "outside" && !/^\w+\/[^{]+$/.test(constantOf(value) ?? ""))),
  ],
  [
    /\.writeValue$/,
    ({ first, values }) => {
      if (first.is === "outside" && values[1]) first.request?.sent.push({ part: "body", value: values[1] });
      return NOTHING;
    },
  ],
  [
    /\.NewEncoder$/,
    ({ first }) => {
      if (first.is !== "outside") return first;
      first.stored ??= bag();
      return first.stored;
    },
  ],
  [
    /(stringify|dumps|Marshal(Indent)?|writeValueAs\w+|toJson(Tree)?|valueToTree|asdict|urlencode|New(Reader|Buffer(String)?)|NopCloser|LimitReader|deepcopy|structuredClone|jsonable_encoder|ValueFrom|useCallback|TrimRight|TrimSuffix|TrimLeft|TrimPrefix|ToUpper|requireNonNull|ofNullable)$|^(str|string|String|bytes|vars|list|sorted|reversed|iter|tuple|Buffer\.from|Array\.from|Object\.freeze|Promise\.(all|resolve)|asyncio\.(run|wait_for)|(Optional|Mono)\.(of|just)|String\.valueOf|query\.Values|copy\.copy|(Buffered|InputStream|OutputStream)(Reader|Writer)|DataOutputStream|StringBuilder)$/,
    ({ machine, first, keywords, call }) => {
      if (keywords?.is === "bag") apply(machine, keywords.slots.get("key")?.value, [elementOf(machine, first)], call);
      return first;
    },
  ],
  [
    /^(\w*Map|dict|OrderedDict|URLSearchParams|FormData|Headers|HttpHeaders|HttpParams|JsonObject|FormBody\.Builder|Object\.fromEntries)$|Map\.(of\w*|entry)$|singletonMap$|(create|\.)[oO]bjectNode$/,
    mapOf,
  ],
  [
    /^Object\.assign$/,
    ({ machine, first, values }) => {
      const target = first.is === "bag" ? first : bag({ rest: [first] });
      for (const source of values.slice(1)) spread(machine, target, source);
      return target;
    },
  ],
  [
    /^(HttpEntity)$/,
    ({ values }) => {
      const [body = NOTHING, headers = body] = values;
      const slots = { "<entity>": NOTHING, body, headers };
      return bag({ slots: new Map(Object.entries(slots).map(([key, value]) => [key, { sites: [], value }])) });
    },
  ],
  [
    /^(List\.of|Arrays\.asList|ArrayList|asyncio\.gather)$|singletonList$|createArrayNode$/,
    ({ values }) => list([...values]),
  ],
  [/^Object\.entries$/, ({ first }) => entriesOf(first)],
  [/^Object\.keys$/, ({ first }) => keysOf(first)],
  [/^append$/, ({ machine, first, values }) => list([elementOf(machine, first), ...values.slice(1)])],
  [/^(next|Buffer\.concat)$/, ({ machine, first }) => elementOf(machine, first)],
  [
    /^(min|max)$/,
    ({ machine, first, keywords, call }) => {
      const element = elementOf(machine, first);
      if (keywords?.is === "bag") apply(machine, keywords.slots.get("key")?.value, [element], call);
      return element;
    },
  ],
  [
    /^(operator\.)?itemgetter$/,
    ({ machine, values }) => ({
      is: "native",
      call: ([holder = NOTHING]) =>
        either(values.flatMap((key) => siteOf(key) ?? []).map((key) => read(machine, holder, key))),
    }),
  ],
  [/^enumerate$/, ({ machine, first }) => list([list([NOTHING, elementOf(machine, first)])])],
  [
    /(Sprintf|String\.format|util\.format)$/,
    ({ first, values }) =>
      each(first, (format) => (format.is === "text" ? printf(format, values.slice(1)) : join([format]))),
  ],
  [/(urljoin|urlJoin|path\.[jJ]oin|url\.JoinPath)$/, ({ values }) => joinPath(values)],
  [/(environ\.get|getenv|Getenv|getProperty|getOrDefault)$/, ({ values }) => values[1] ?? unknown("environment")],
  [/^getattr$/, ({ machine, first, values }) => either(sitesOf(values[1]).map((key) => read(machine, first, key)))],
  [
    /^(typing\.)?cast$|\.(from_dict|structure|parse_obj_as)$|[rR]etrofit\w*.*\.create$|\.(target|createClient)$/,
    ({ machine, values, keywords }) => {
      const all = [
        ...values,
        ...(keywords?.is === "bag" ? [...keywords.slots.values()].map(({ value }) => value) : []),
      ];
      const type = all.find(isType);
      return type && cast(machine, all.find((value) => value !== type && value.is !== "text") ?? unknown(), type);
    },
  ],
  [/^(z|v|yup|Joi)\.(strict|loose)?[oO]bject$/, schemaOf],
  [
    /^(z|v)\.array$/,
    ({ first }) => (isType(first) ? { ...first, name: "[]", declaration: undefined, args: [first] } : NOTHING),
  ],
  [/^encodeURIComponent$|(^|\.)quote(_plus)?$/, ({ first }) => (siteOf(optionsOf(first)[0]) ? first : undefined)],
  [/^Promise$/, promised],
  [/^(map|filter|switchMap|mergeMap)$/, mapped],
  [/[rR]etry$/, ({ machine, first, call }) => (first.is === "closure" ? apply(machine, first, [], call) : undefined)],
  [
    /^use(Suspense)?(Query|Mutation|SWR)$/,
    (use) => (use.values.some(({ is }) => is !== "text") ? queried(use) : undefined),
  ],
  [/useState$/, ({ machine, types }) => list([types?.[0] ? instanceOf(machine, types[0]) : unknown(), NOTHING])],
];

const effects = new Map<string, (typeof FUNCTIONS)[number][1] | undefined>();

export function libraryFunction(
  machine: Machine,
  callee: Outside,
  call: Site,
  args: Arguments,
  scope: Names,
): Value | undefined {
  if (!effects.has(callee.name)) effects.set(callee.name, FUNCTIONS.find(([name]) => name.test(callee.name))?.[1]);
  return effects.get(callee.name)?.({ ...args, machine, call, scope, first: args.values[0] ?? NOTHING });
}
