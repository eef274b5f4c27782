import { field, type Node } from "../../../contract/node.ts";
import { listedValues } from "../../../contract/schema/shape.ts";
import type { ChangeSite } from "../../../model/change.ts";
import { pieceAt } from "../../impact/flow/text.ts";
import type { Bag } from "../../impact/flow/values.ts";
import { type Api, placeFrom } from "../../impact/match/api.ts";
import type { Call } from "../../impact/match/calls.ts";
import { leadsTo } from "../../impact/match/places.ts";
import { spelledLike } from "../../impact/names.ts";
import type { Survey } from "../../impact/survey.ts";
import type { Blank, Edit, Question } from "../format.ts";
import { asKey, edit, fitsInString } from "./spelling.ts";

// Where the value of a new required field goes, once a person has given it.

const TYPES: Record<string, Record<string, string>> = {
  javascript: { string: "string", integer: "number", number: "number", boolean: "boolean" },
  go: { string: "string", integer: "int64", number: "float64", boolean: "bool" },
};

export function expectationOf(api: Api, schemas: Node[]): Question["expects"] {
  const parts = api.parts(schemas);
  const type = parts.flatMap((part) => field(part, "type") ?? []).find((name) => name !== "null");
  const values = parts
    .flatMap(listedValues)
    .filter((value) => value !== null)
    .map(String);
  return { ...(typeof type === "string" && { type }), ...(values.length > 0 && { values }) };
}

/** An insertion just inside a brace, spaced like what follows it. */
function afterBrace(
  { project }: Survey,
  file: string,
  brace: number,
  opening: string,
  separator: string,
): Edit & { suffix: string } {
  const [, space = "", next] = /^(\s*)(.)/.exec(project.get(file).source.text.slice(brace + 1, brace + 200)) ?? [];
  const lead = /\r?\n[ \t]*$/.exec(space)?.[0] ?? space;
  const suffix = next === "}" && !lead.includes("\n") ? "" : separator + (lead ? "" : " ");
  return { ...edit(project, file, brace + 1, brace + 1, lead + opening), suffix };
}

export interface Room {
  blank: Blank;
  /** The field's declaration, in a type that lacks it. */
  edits: Edit[];
}

function roomIn(
  survey: Survey,
  { brace, type }: Bag,
  name: string,
  as: Blank["as"],
  valueType: string,
): Room | undefined {
  if (!brace) return undefined;
  const { language } = survey.project.get(brace.file);
  const declaration = type?.declaration;
  const declared = declaration?.body().members.find(({ wire }) => wire?.text === name);
  const isStruct = language === "go" && declaration;
  const key = isStruct
    ? (declared?.name.text ?? spelledLike("Name", name))
    : language === "javascript"
      ? asKey(name)
      : `"${name}"`;
  const blank = { ...afterBrace(survey, brace.file, brace.start, `${key}: `, ","), as };
  const written = TYPES[language]?.[valueType];
  if (!declaration || declared || language === "python") return { blank, edits: [] };
  const opening = survey.project.get(declaration.file).source.text.indexOf("{", declaration.start);
  if (!written || opening < 0 || opening >= declaration.end) return isStruct ? undefined : { blank, edits: [] };
  const member = afterBrace(
    survey,
    declaration.file,
    opening,
    isStruct ? `${key} ${written} \`json:"${name}"\`` : `${key}?: ${written}`,
    ";",
  );
  const { suffix, after, ...place } = member;
  return { blank, edits: [{ ...place, after: after + (isStruct && after.includes("\n") ? "" : suffix) }] };
}

function roomInUrl({ project }: Survey, { url }: Call, name: string): Room | undefined {
  const hasQuery = url?.spelling.text[url.end] === "?";
  const piece = url && pieceAt(url.spelling, hasQuery ? url.end : url.end - 1, hasQuery ? url.end + 1 : url.end);
  if (!piece) return undefined;
  const at = piece.start + 1;
  return {
    blank: {
      ...edit(project, piece.site.file, at, at, `${hasQuery ? "" : "?"}${name}=`),
      suffix: hasQuery ? "&" : "",
      as: "text",
    },
    edits: [],
  };
}

/** The literal, or else the URL, that can take the field for one call. One that another operation shares cannot. */
export function roomFor(
  survey: Survey,
  call: Call,
  site: ChangeSite,
  name: string,
  valueType: string,
  isShared: (bag: Bag) => boolean,
): Room | undefined {
  const place = placeFrom(site.place);
  if (!fitsInString(name)) return undefined;
  const holders = (survey.trace.holdersOf.get(call) ?? []).filter((holder) => leadsTo(holder, place.slice(0, -1)));
  const literal = holders.find(({ bag }) => bag?.brace && !isShared(bag))?.bag;
  const room = literal && roomIn(survey, literal, name, place[0] === "header" ? "string" : "literal", valueType);
  return room ?? (place[0] === "query" && holders.length === 0 ? roomInUrl(survey, call, name) : undefined);
}
