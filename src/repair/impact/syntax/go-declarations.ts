import { block, kindOf, NOTHING, type Node, named, partsOf, type Reader } from "./reader.ts";
import type { Expr, Member, Parameter, Routine, TypeBody, TypeDeclaration, TypeRef } from "./tree.ts";

const TAG = /\b(?:json|url|form|query|schema|header|xml):\\?"([^",\\]*)/d;

export const namesOf = (node: Node): Node[] => node.fieldChildren("name").filter((name) => name.isNamed());

const typeParametersOf = (node: Node): string[] =>
  partsOf(node.field("type_parameters")).flatMap((each) => namesOf(each).map((name) => name.text()));

export const typesOf = (node: Node | null | undefined, reader: Reader): TypeRef[] =>
  partsOf(node).map((child) => typeOf(child, reader));

export function typeOf(node: Node | null | undefined, reader: Reader): TypeRef {
  if (!node) return named("");
  switch (kindOf(node)) {
    case "pointer_type":
    case "type_elem":
    case "parenthesized_type":
    case "parameter_list":
      return typeOf(partsOf(node)[0], reader);
    case "parameter_declaration":
      return typeOf(node.field("type"), reader);
    case "slice_type":
    case "array_type":
      return named("[]", [typeOf(node.field("element"), reader)]);
    case "map_type":
      return named("map");
    case "generic_type":
      return named(node.field("type")?.text() ?? "", typesOf(node.field("type_arguments"), reader));
    case "struct_type":
      return { ...named(""), inline: reader.declaration(node, "", (node) => structOf(node, reader)) };
    case "interface_type":
      return named("any");
    default:
      return named(node.text());
  }
}

function memberOf(field: Node, nameNode: Node, reader: Reader): Member {
  const name = {
    ...reader.site(nameNode, "type", "implied"),
    loose: true,
    markAt: field.field("type")?.range().end.index,
  };
  const tag = field.field("tag");
  const [from = 0, to = 0] = TAG.exec(tag?.text() ?? "")?.indices?.[1] ?? [];
  const start = tag?.range().start.index ?? 0;
  const tagged = to > from ? reader.at(start + from, start + to, "struct-tag", "quoted") : undefined;
  // A second tag cannot be added beside one that is there, nor one tag to two names.
  if (tag || namesOf(field).length > 1) name.markAt = undefined;
  const isSent = /^\p{Lu}/u.test(name.text) && tagged?.text !== "-";
  return { name, wire: isSent ? (tagged ?? name) : undefined, type: typeOf(field.field("type"), reader) };
}

function structOf(node: Node, reader: Reader): TypeBody {
  const fields = partsOf(partsOf(node)[0]);
  return {
    members: fields.flatMap((field) => namesOf(field).map((name) => memberOf(field, name, reader))),
    bases: fields.filter((field) => namesOf(field).length === 0).map((field) => typeOf(field.field("type"), reader)),
    methods: [],
  };
}

export const declarationOf = (node: Node, reader: Reader): TypeDeclaration =>
  reader.declaration(node, node.field("name")?.text() ?? "", (node) => {
    const type = node.field("type");
    const typeParameters = typeParametersOf(node);
    if (type?.is("struct_type")) return { ...structOf(type, reader), typeParameters };
    return { members: [], methods: [], bases: [], alias: typeOf(type, reader), typeParameters };
  });

const parametersOf = (node: Node, reader: Reader): Parameter[] =>
  partsOf(node.field("parameters")).flatMap((each): Parameter[] => {
    const isVariadic = each.is("variadic_parameter_declaration");
    const type = isVariadic ? undefined : typeOf(each.field("type"), reader);
    const targets = namesOf(each).map((name) => reader.name(name));
    return (targets.length > 0 ? targets : [NOTHING]).map((target) => ({
      target,
      type,
      gathers: isVariadic ? "list" : undefined,
    }));
  });

export const routineOf = (node: Node, reader: Reader): Routine =>
  reader.routine(node, node.field("name")?.text() ?? "", (node) => {
    const result = node.field("result");
    const [first] = result?.is("parameter_list") ? partsOf(result) : [];
    const [name] = first ? namesOf(first) : [];
    const returns = typeOf(result, reader);
    const statements = reader.field(node, "body");
    // A named result is a variable, which a bare `return` hands back.
    const target = name && reader.name(name);
    const body = target
      ? block([{ is: "assign", target, type: returns, declares: "here" }, statements, { is: "return", value: target }])
      : statements;
    const receiver = partsOf(node.field("receiver"))[0]?.field("name")?.text();
    return { parameters: parametersOf(node, reader), body, returns, receiver, typeParameters: typeParametersOf(node) };
  });

/** A method stands apart from its type, so it is declared under `Type.method`. */
export function functionOf(node: Node, reader: Reader): Expr {
  const routine = routineOf(node, reader);
  const owner = /(\w+)(\[.*\])?\s*\)$/.exec(node.field("receiver")?.text() ?? "")?.[1];
  return reader.hoist(owner ? `${owner}.${routine.name}` : routine.name, {
    is: "function",
    routine: { ...routine, owner },
  });
}
