import { block, childOfKind, kindOf, type Node, named, partsOf, playing, type Reader, together } from "./reader.ts";
import type { Expr, Member, Parameter, Routine, TypeBody, TypeDeclaration, TypeRef } from "./tree.ts";

const typeParametersOf = (node: Node): string[] =>
  partsOf(node.field("type_parameters")).map((parameter) => parameter.field("name")?.text() ?? "");

export const typesOf = (node: Node | null | undefined, reader: Reader): TypeRef[] =>
  partsOf(node).map((child) => typeOf(child, reader) ?? named(""));

export function typeOf(node: Node | null | undefined, reader: Reader): TypeRef | undefined {
  switch (node && kindOf(node)) {
    case "type_annotation":
    case "parenthesized_type":
    case "readonly_type":
    case "type_query":
      return typesOf(node, reader)[0];
    case "identifier":
    case "type_identifier":
    case "nested_type_identifier":
    case "member_expression":
      return named(node?.text() ?? "");
    case "generic_type":
      return named(node?.field("name")?.text() ?? "", typesOf(node?.field("type_arguments"), reader));
    case "array_type":
      return named("[]", typesOf(node, reader));
    case "union_type":
    case "intersection_type":
      return named("|", typesOf(node, reader));
    case "object_type":
      return { ...named(""), inline: declarationOf(node as Node, reader) };
    default:
      return undefined;
  }
}

/** A key as an object, a pattern or a type writes it. */
export function keyOf(node: Node, role: "key" | "destructuring" | "type", valueEnd: number, reader: Reader): Expr {
  const isName = /identifier$/.test(kindOf(node));
  return playing(role, isName ? { is: "literal", site: reader.site(node) } : reader.expr(node), valueEnd);
}

function parameterOf(node: Node, reader: Reader): Parameter {
  const pattern = node.field("pattern") ?? node.field("left") ?? node;
  const fallback = node.field("value") ?? node.field("right");
  return {
    target: reader.expr(pattern),
    type: typeOf(node.field("type"), reader),
    fallback: fallback ? reader.expr(fallback) : undefined,
    gathers: pattern.is("rest_pattern") ? "list" : undefined,
    isField: /^(@|(private|protected|public|readonly)\s)/.test(node.text()),
  };
}

export function routineOf(node: Node, reader: Reader, name = node.field("name")?.text() ?? ""): Routine {
  const routine = reader.routine(node, name, (node) => {
    const [body, single] = [node.field("body"), node.field("parameter")];
    const value = reader.expr(body);
    return {
      parameters: (single ? [single] : partsOf(node.field("parameters"))).map((each) => parameterOf(each, reader)),
      body: !body ? undefined : body.is("statement_block") ? value : { is: "return", value },
      returns: typeOf(node.field("return_type"), reader),
      typeParameters: typeParametersOf(node),
    };
  });
  routine.isGetter = /^(\w+\s+)*get\s+[\w#]/.test(reader.source.slice(routine.start, routine.start + 30));
  return routine;
}

/** A function takes the name that it is stored under. */
export const valueNamed = (name: string, node: Node | null, reader: Reader): Expr =>
  node && /^(arrow_function|function_expression)$/.test(kindOf(node))
    ? { is: "function", routine: routineOf(node, reader, name) }
    : reader.expr(node);

function basesOf(node: Node, reader: Reader): TypeRef[] {
  const heritage = childOfKind(node, "class_heritage");
  const clause = childOfKind(heritage, "extends_clause");
  if (clause) return [named(clause.field("value")?.text() ?? "", typesOf(clause.field("type_arguments"), reader))];
  return typesOf(heritage ?? childOfKind(node, "extends_type_clause"), reader);
}

function bodyOf(node: Node, reader: Reader): TypeBody {
  const members: Member[] = [];
  const methods: Routine[] = [];
  for (const part of partsOf(node.is("object_type") ? node : node.field("body"))) {
    const nameNode = part.field("name") ?? part.field("property");
    if (part.is("method_definition")) methods.push(routineOf(part, reader));
    else if (nameNode && !kindOf(part).includes("method")) {
      const key = keyOf(nameNode, "type", part.range().end.index, reader);
      const value = part.field("value");
      if (key.is !== "literal") continue;
      if (value?.is("arrow_function")) methods.push(routineOf(value, reader, key.site.text));
      else {
        const type = typeOf(part.field("type"), reader);
        members.push({ name: key.site, wire: key.site, type, value: value ? reader.expr(value) : undefined });
      }
    }
  }
  together(members.map(({ name }) => ({ is: "literal", site: name })));
  const alias = typeOf(node.field("value"), reader);
  return { members, methods, alias, bases: basesOf(node, reader), typeParameters: typeParametersOf(node) };
}

export const declarationOf = (node: Node, reader: Reader): TypeDeclaration =>
  reader.declaration(node, node.field("name")?.text() ?? "", (node) => bodyOf(node, reader));

const sourceOf = (node: Node): string | undefined => node.field("source")?.text().slice(1, -1);

function specifiers(list: Node | undefined, from: string | undefined, reader: Reader): Expr[] {
  return partsOf(list).flatMap((specifier) => {
    const name = specifier.field("name")?.text() ?? "";
    const alias = specifier.field("alias")?.text() ?? name;
    if (from !== undefined) return [reader.hoist(alias, { is: "import", from, name })];
    return alias === name ? [] : [reader.hoist(alias, reader.implied(name))];
  });
}

export function importOf(node: Node, reader: Reader): Expr {
  const from = sourceOf(node) ?? "";
  return block(
    partsOf(childOfKind(node, "import_clause")).flatMap((part) => {
      if (part.is("named_imports")) return specifiers(part, from, reader);
      if (part.is("identifier")) return [reader.hoist(part.text(), { is: "import", from, name: "default" })];
      return [reader.hoist(partsOf(part)[0]?.text() ?? "", { is: "import", from })];
    }),
  );
}

export function exportOf(node: Node, reader: Reader): Expr {
  const declaration = node.field("declaration");
  if (declaration) {
    const name = node.child(1)?.text() === "default" ? declaration.field("name")?.text() : undefined;
    return block([reader.expr(declaration), ...(name ? [reader.hoist("default", reader.implied(name))] : [])]);
  }
  const [value, from] = [node.field("value"), sourceOf(node)];
  if (value) return { is: "assign", target: reader.implied("default"), value: reader.expr(value), declares: "here" };
  const clause = childOfKind(node, "export_clause");
  if (clause || from === undefined) return block(specifiers(clause, from, reader));
  return reader.hoist(partsOf(childOfKind(node, "namespace_export"))[0]?.text() ?? "*", { is: "import", from });
}
