import { childOfKind, kindOf, type Node, named, partsOf, type Reader } from "./reader.ts";
import type { Annotation, Member, Parameter, Routine, Site, TypeBody, TypeRef } from "./tree.ts";

const NAMES_ON_THE_WIRE =
  /(^|\.)(JsonProperty|SerializedName|Json|JsonbProperty|JsonGetter|JsonSetter|Key|XmlElement)$/;

export function typeOf(node: Node | null | undefined): TypeRef {
  if (node?.is("array_type")) return named("[]", [typeOf(node.field("element"))]);
  if (node?.is("wildcard")) return typeOf(partsOf(node).at(-1));
  if (!node?.is("generic_type")) return named(node?.text() ?? "");
  const [name, args] = partsOf(node);
  return named(name?.text() ?? "", partsOf(args).map(typeOf));
}

const typeParametersOf = (node: Node): string[] =>
  partsOf(node.field("type_parameters")).map((each) => partsOf(each)[0]?.text() ?? "");

const annotationsOf = (node: Node, reader: Reader): Annotation[] =>
  partsOf(childOfKind(node, "modifiers")).map((annotation) => ({
    name: reader.site(annotation.field("name") ?? annotation, "annotation"),
    args: partsOf(annotation.field("arguments")).map((arg) => {
      const key = arg.field("key");
      return key ? { name: reader.site(key), value: reader.field(arg, "value") } : { value: reader.expr(arg) };
    }),
  }));

function wireNameIn(annotations: Annotation[] = []): Site | undefined {
  const args = annotations.find(({ name }) => NAMES_ON_THE_WIRE.test(name.text))?.args;
  const value = args?.find(({ name }) => !name || /^(value|name)$/.test(name.text))?.value;
  return value?.is === "literal" ? Object.assign(value.site, { role: "annotation" as const }) : undefined;
}

function parameterOf(node: Node, reader: Reader): Parameter {
  const declarator = childOfKind(node, "variable_declarator");
  return {
    target: reader.name((declarator ?? node).field("name") ?? node),
    type: node.field("type") ? typeOf(node.field("type")) : undefined,
    gathers: declarator && "list",
    annotations: annotationsOf(node, reader),
  };
}

export const routineOf = (node: Node, reader: Reader): Routine =>
  reader.routine(
    node,
    node.is("constructor_declaration") ? "constructor" : (node.field("name")?.text() ?? ""),
    (node) => {
      const [list, body] = [node.field("parameters"), node.field("body")];
      const value = reader.expr(body);
      return {
        parameters: (list?.is("identifier") ? [list] : partsOf(list)).map((each) => parameterOf(each, reader)),
        body: !body ? undefined : value.is === "block" ? value : { is: "return", value },
        returns: typeOf(node.field("type")),
        typeParameters: typeParametersOf(node),
        annotations: annotationsOf(node, reader),
      };
    },
  );

/** A field, or a record's component. */
function membersOf(node: Node, reader: Reader): Member[] {
  const annotations = annotationsOf(node, reader);
  const declarators = node.is("formal_parameter")
    ? [node]
    : node.fieldChildren("declarator").filter((each) => each.isNamed());
  const isSent =
    !node.is("constant_declaration") &&
    !/\b(static|transient|JsonIgnore)\b/.test(childOfKind(node, "modifiers")?.text() ?? "");
  const canBeMarked = declarators.length === 1 && !annotations.some(({ name }) => NAMES_ON_THE_WIRE.test(name.text));
  return declarators.map((declarator) => {
    const markAt = canBeMarked ? node.range().start.index : undefined;
    const name = { ...reader.site(declarator.field("name") ?? declarator, "type", "implied"), loose: true, markAt };
    const value = declarator.field("value") ? reader.field(declarator, "value") : undefined;
    return {
      name,
      wire: isSent ? (wireNameIn(annotations) ?? name) : undefined,
      type: typeOf(node.field("type")),
      value,
    };
  });
}

/** A name on the wire may also stand on an accessor or on a constructor's parameter, and then on several. */
function namedElsewhere(members: Member[], methods: Routine[], reader: Reader): Member[] {
  const annotated = methods.filter(({ start, end }) => /@\w*(Json|Serialized)/.test(reader.source.slice(start, end)));
  const names = annotated.flatMap((method): [string, Site | undefined][] => {
    const { annotations, parameters } = method.signature();
    return [
      [method.name.replace(/^(get|set|is)/, ""), wireNameIn(annotations)],
      ...parameters.map(({ target, annotations }): [string, Site | undefined] => [
        target.is === "name" ? target.site.text : "",
        wireNameIn(annotations),
      ]),
    ];
  });
  return names.flatMap(([name, wire]) => {
    const member = members.find((each) => each.name.text.toLowerCase() === name.toLowerCase());
    if (!wire) return [];
    if (member?.wire?.written !== "implied")
      return [{ ...member, name: member?.name ?? { ...wire, text: name }, wire }];
    member.wire = wire;
    return [];
  });
}

function bodyOf(node: Node, reader: Reader): TypeBody {
  const parts = partsOf(node.field("body")).flatMap((part) =>
    part.is("enum_body_declarations") ? partsOf(part) : [part],
  );
  const fields = [
    ...partsOf(node.field("parameters")),
    ...parts.filter((part) => /^(field|constant)_/.test(kindOf(part))),
  ];
  const members = fields.flatMap((field) => membersOf(field, reader));
  const methods = parts
    .filter((part) => /^(method|constructor)_/.test(kindOf(part)))
    .map((part) => routineOf(part, reader));
  const nested = parts
    .filter((part) => /^(class|record|interface|enum)_declaration$/.test(kindOf(part)))
    .map((part): Member => {
      const inline = declarationOf(part, reader);
      return {
        name: reader.site(part.field("name") ?? part),
        value: { is: "type", type: { ...named(inline.name), inline } },
      };
    });
  const bases = [
    ...partsOf(node.field("superclass")),
    ...partsOf(childOfKind(childOfKind(node, "extends_interfaces"), "type_list")),
  ];
  return {
    members: [...members, ...namedElsewhere(members, methods, reader), ...nested],
    methods,
    bases: bases.map(typeOf),
    typeParameters: typeParametersOf(node),
    annotations: annotationsOf(node, reader),
  };
}

export const declarationOf = (node: Node, reader: Reader) =>
  reader.declaration(node, node.field("name")?.text() ?? "", (node) => bodyOf(node, reader));
