import type { Annotation, Routine, Site } from "../syntax/tree.ts";
import { cast } from "./casts.ts";
import { keyed } from "./entries.ts";
import { markMade, methodIn, namesVerb } from "./http.ts";
import type { Machine } from "./machine.ts";
import { elementOf } from "./members.ts";
import type { Scope } from "./scope.ts";
import { joinPath, substitute } from "./text.ts";
import { resolveType } from "./types.ts";
import { NOTHING, newRequest, type Part, siteOf, type Type, textAt, unknown, type Value } from "./values.ts";

// Retrofit, Feign, Spring's HTTP interfaces and MicroProfile: a method with no body, whose annotations are the request.

const PARTS: [RegExp, Part][] = [
  [/^(Query(Param|Map)?|RequestParam|SpringQueryMap)$/, "query"],
  [/^(Header(Param|Map)?|RequestHeader)$/, "header"],
  [/^(Body|RequestBody|Field(Map)?|FormParam|Part|RequestPart)$/, "body"],
];
const HOLDS_PATH = /^(Path|RequestMapping|HttpExchange|FeignClient)$/;

const nameOf = ({ name }: Annotation): string => name.text.slice(name.text.lastIndexOf(".") + 1);

function argumentOf(machine: Machine, { args }: Annotation, key: RegExp, scope: Scope): Value | undefined {
  const found = args.find(({ name }) => key.test(name?.text ?? "value"));
  const value = found && machine.evaluate(found.value, scope);
  return value?.is === "list" ? elementOf(machine, value) : value;
}

/** Makes the request that a method's annotations describe, with the values that its parameters have in `scope`. */
export function annotatedRequest(
  machine: Machine,
  routine: Routine,
  owner: Type | undefined,
  scope: Scope,
): Value | undefined {
  const { annotations = [], parameters, returns } = routine.signature();
  const request = newRequest();
  const paths = (owner?.declaration?.body().annotations ?? [])
    .filter((each) => HOLDS_PATH.test(nameOf(each)))
    .flatMap(
      (each) =>
        argumentOf(machine, each, nameOf(each) === "FeignClient" ? /^path$/ : /^(value|path|url)$/, scope) ?? [],
    );
  let call: Site | undefined;
  for (const annotation of annotations) {
    const isVerb = methodIn({ ...annotation.name, text: nameOf(annotation) });
    if (!isVerb && !HOLDS_PATH.test(nameOf(annotation)) && !/^(HTTP|RequestLine)$/.test(nameOf(annotation))) continue;
    call = annotation.name;
    const path = argumentOf(machine, annotation, /^(value|path|url)$/, scope);
    const stated = argumentOf(machine, annotation, /^method$/, scope);
    const line = nameOf(annotation) === "RequestLine" ? siteOf(path) : undefined;
    if (path) paths.push(line ? substitute(textAt(line), /^\w+ +/g, () => NOTHING) : path);
    if (isVerb || line) request.method = textAt(line ?? call);
    else if (stated && namesVerb(stated)) request.method = stated;
  }
  if (!call) return undefined;
  request.url = joinPath(paths);
  for (const { target, annotations = [] } of parameters) {
    if (target.is !== "name") continue;
    const value = scope.find(target.site.text) ?? NOTHING;
    if (annotations.every((each) => /Valid|Null/.test(nameOf(each)))) request.sent.push({ part: "body", value });
    for (const annotation of annotations) {
      const part = PARTS.find(([pattern]) => pattern.test(nameOf(annotation)))?.[1];
      const name = siteOf(argumentOf(machine, annotation, /^(value|name)$/, scope));
      if (name) name.role = "annotation";
      if (part) request.sent.push({ part, value: name ? keyed(name, value) : value });
    }
  }
  const response = markMade(machine, request, unknown(routine.name, "annotation"), call);
  return returns ? cast(machine, response, resolveType(machine, returns, scope)) : response;
}
