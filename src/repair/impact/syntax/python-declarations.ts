import { block, kindOf, type Node, named, partsOf, type Reader } from "./reader.ts";
import type { Expr, Member, Parameter, Routine, Site, TypeBody, TypeRef } from "./tree.ts";

const ALIAS = /\b(?:(?:serialization_|validation_)?alias|data_key|field_name|wire_name)\s*=\s*["']([^"']+)/d;
const CONVERTS_CASE = /alias_generator|letter_case|rename\s*=/;

/** Reads an annotation from its text, which is the same whether or not it stands in quotes. */
export function typeFrom(text: string | undefined): TypeRef | undefined {
  if (!text) return undefined;
  const tokens = text.match(/[\w.]+|[[\],|()]/g) ?? [];
  let next = 0;
  const skipCall = (): void => {
    for (let open = 0; tokens[next] === "(" || (open > 0 && next < tokens.length); next++)
      open += Number(tokens[next] === "(") - Number(tokens[next] === ")");
  };
  const union = (): TypeRef => {
    const options: TypeRef[] = [];
    do {
      const type = named(tokens[next++] ?? "");
      skipCall();
      if (tokens[next] === "[") {
        while (next < tokens.length && tokens[next++] !== "]") type.args.push(union());
      }
      options.push(/(^|\.)Union$/.test(type.name) ? named("|", type.args) : type);
    } while (tokens[next] === "|" && ++next);
    return options.length > 1 ? named("|", options) : (options[0] as TypeRef);
  };
  return union();
}

function parameterOf(node: Node, reader: Reader): Parameter[] {
  if (kindOf(node).endsWith("separator")) return [];
  const name = node.is("identifier") ? node : (node.find({ rule: { kind: "identifier" } }) ?? node);
  const stars = /^\**/.exec(node.text())?.[0].length;
  const fallback = node.field("value");
  return [
    {
      target: reader.name(name),
      type: stars ? undefined : typeFrom(node.field("type")?.text()),
      fallback: fallback ? reader.expr(fallback) : undefined,
      gathers: stars === 2 ? "keywords" : stars ? "list" : undefined,
    },
  ];
}

/** `decorators` is given for a method. */
export function routineOf(node: Node, reader: Reader, decorators?: string): Routine {
  const routine = reader.routine(node, node.field("name")?.text() ?? "", (node) => {
    const parameters = partsOf(node.field("parameters")).flatMap((each) => parameterOf(each, reader));
    const self = decorators === undefined || decorators.includes("staticmethod") ? undefined : parameters.shift();
    const body = reader.field(node, "body");
    return {
      parameters,
      receiver: self?.target.is === "name" ? self.target.site.text : undefined,
      body: node.is("lambda") ? { is: "return", value: body } : body,
      returns: typeFrom(node.field("return_type")?.text()),
    };
  });
  routine.isGetter = decorators?.includes("property");
  return routine;
}

function memberOf(assignment: Node, convertsCase: boolean, reader: Reader): Member[] {
  const [left, value] = [assignment.field("left"), assignment.field("right")];
  if (!left?.is("identifier")) return [];
  const name: Site = { ...reader.site(left, "type"), loose: convertsCase };
  const [from, to] = ALIAS.exec(assignment.text())?.indices?.[1] ?? [];
  const alias = from && to ? reader.at(name.start + from, name.start + to, "annotation", "quoted") : undefined;
  const type = typeFrom(assignment.field("type")?.text());
  const isField = type || /^\w*\.?[Ff]ields?\b/.test(value?.text() ?? "");
  const wire = isField ? (alias ?? name) : undefined;
  return [
    { name, wire, type, value: value && !/^[\w.]*[Ff]ield\(/.test(value.text()) ? reader.expr(value) : undefined },
  ];
}

function classBodyOf(node: Node, reader: Reader): TypeBody {
  const convertsCase = CONVERTS_CASE.test(
    (node.parent()?.is("decorated_definition") ? node.parent() : node)?.text() ?? "",
  );
  const members: Member[] = [];
  const methods: Routine[] = [];
  for (const statement of partsOf(node.field("body"))) {
    const definition = statement.field("definition") ?? statement;
    const assignment = partsOf(statement)[0];
    if (definition.is("function_definition")) {
      const decorators = reader.source.slice(statement.range().start.index, definition.range().start.index);
      if (!/\.setter|overload/.test(decorators)) methods.push(routineOf(definition, reader, decorators));
    } else if (assignment?.is("assignment")) members.push(...memberOf(assignment, convertsCase, reader));
  }
  const written = partsOf(node.field("superclasses")).filter((base) => !base.is("keyword_argument"));
  const bases = written.flatMap((base) => typeFrom(base.text()) ?? []);
  const typeParameters = bases.find(({ name }) => name.endsWith("Generic"))?.args.map(({ name }) => name);
  return { members, methods, bases, typeParameters };
}

export const classOf = (node: Node, reader: Reader): Expr =>
  reader.hoistType(reader.declaration(node, node.field("name")?.text() ?? "", (node) => classBodyOf(node, reader)));

export function importOf(node: Node, reader: Reader): Expr {
  const from = node.field("module_name")?.text();
  const names = node.fieldChildren("name").filter((each) => each.isNamed());
  if (from !== undefined && names.length === 0) return reader.hoist("*", { is: "import", from });
  return block(
    names.map((each) => {
      const name = (each.field("name") ?? each).text();
      const alias = each.field("alias")?.text();
      if (from !== undefined) return reader.hoist(alias ?? name, { is: "import", from, name });
      const top = name.split(".")[0] as string;
      return reader.hoist(alias ?? top, { is: "import", from: alias ? name : top });
    }),
  );
}
