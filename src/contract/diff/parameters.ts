import { child, field, members, textField } from "../node.ts";
import type { Comparer } from "./comparer.ts";
import { lookUpIn } from "./endpoints.ts";
import { type Both, type Finding, mapBoth, type Site, split } from "./finding.ts";
import { afterDeprecation, compareLifecycle } from "./lifecycle.ts";
import { type Parameter, placeOf } from "./parameter.ts";
import { matchFields } from "./rename/fields.ts";
import { isOnly, isScalarView } from "./schema/facts.ts";
import { describeField } from "./schema/fields.ts";
import { compareRequired } from "./schema/properties.ts";
import type { View } from "./schema/view.ts";

const elementOf = ({ part, name }: Parameter) => ({ kind: part === "header" ? "header" : "parameter", name }) as const;

/** How a value is written, leaving out what makes no difference to a value of its type. */
function writingOf({ mediaType, style, explode }: Parameter, view: View): string {
  if (mediaType) return mediaType;
  if (isScalarView(view) || view.allowsAnything)
    return style === "label" || style === "matrix" ? `style ${style}` : "plain text";
  if (style === "deepObject" || (style === "simple" && isOnly(view, "array"))) return `style ${style}`;
  return explode && isOnly(view, "array") && style.endsWith("Delimited")
    ? "style form, exploded"
    : `style ${style}, ${explode ? "" : "not "}exploded`;
}

function compareAllowances({ old, new: now }: Both<Parameter>): Finding[] {
  return ["allowEmptyValue", "allowReserved"].flatMap((keyword) => {
    const isAllowed = field(now.node, keyword) === true;
    if ((field(old.node, keyword) === true) === isAllowed) return [];
    const text = `${isAllowed ? "now has" : "no longer has"} ${keyword}`;
    return [{ rule: isAllowed ? "allowance-added" : "allowance-removed", text, old: old.node, new: now.node }];
  });
}

function compareKept(comparer: Comparer, pair: Both<Parameter>, outer: Site): void {
  const site = { ...outer, place: placeOf(pair.old) };
  const nodes = mapBoth(pair, ({ node }) => node);
  const views = comparer.viewsOf(mapBoth(pair, ({ schema }) => schema));
  const findings = [
    ...compareRequired(pair.old.isRequired, pair.new.isRequired, nodes),
    ...compareLifecycle(mapBoth(nodes, lookUpIn), comparer.today),
    ...compareAllowances(pair),
  ];
  const writing = mapBoth(pair, (parameter, side) => writingOf(parameter, views[side]));
  const isOtherShape = isScalarView(views.old) !== isScalarView(views.new) && pair.old.mediaType === pair.new.mediaType;
  if (
    isOtherShape &&
    writing.old === "plain text" &&
    isOnly(views.new, "array") &&
    /^(form|simple)$/.test(pair.new.style)
  ) {
    findings.push({ rule: "parameter-became-list", text: "became a list", ...nodes });
    views.new = views.new.of(views.new.all("items"));
  } else if (!isOtherShape && writing.old !== writing.new && pair.old.part === pair.new.part) {
    findings.push({
      rule: "serialization-changed",
      text: `was written as ${writing.old}, and is now as ${writing.new}`,
      ...nodes,
    });
  }
  comparer.tell(
    site,
    ...findings.map((finding) => ({ ...finding, element: { ...elementOf(pair.old), ...finding.element } })),
  );
  comparer.compareSchemas(views, { ...site, newPlace: placeOf(pair.new) }, !pair.new.mediaType);
}

export function compareRenamed(comparer: Comparer, pair: Both<Parameter>, evidence: string[], site: Site): void {
  const { old, new: now } = pair;
  const isSamePart = old.part === now.part;
  if (placeOf(old) !== placeOf(now)) {
    comparer.tell(
      { ...site, place: placeOf(old), newPlace: placeOf(now) },
      {
        rule: isSamePart && old.part === "path" ? "path-parameter-renamed" : "parameter-renamed",
        text: isSamePart ? `was renamed to ${now.name}` : `moved to ${placeOf(now)}`,
        old: old.node,
        new: now.node,
        element: { ...elementOf(old), effect: "replaced" },
        replacement: { name: now.name, evidence },
      },
    );
  }
  compareKept(comparer, pair, site);
}

function describe(parameter: Parameter, view: View) {
  const described = describeField([parameter.name], view);
  const [listed] = members(child(parameter.node, "examples"));
  const example = field(parameter.node, "example") ?? (listed && field(listed, "value")) ?? described.example;
  return {
    ...described,
    description: textField(parameter.node, "description") ?? described.description,
    example,
    parameter,
  };
}

export function compareParameters(comparer: Comparer, parameters: Both<Map<string, Parameter>>, site: Site): void {
  const { gone, added, kept } = split(parameters);
  for (const [, pair] of kept) {
    const isSame =
      pair.old.explode === pair.new.explode && comparer.sameness.holds(mapBoth(pair, ({ node }) => [node]));
    if (!isSame) compareKept(comparer, pair, site);
  }
  if (gone.length + added.length === 0) return;
  const fields = mapBoth({ old: gone, new: added }, (some, side) =>
    some.map(([, parameter]) => describe(parameter, comparer.views[side].of([parameter.schema]))),
  );
  const { renames, doubts } = matchFields(fields.old, fields.new, [site.operation.replace(/^\S+|\{.*?\}/g, " ")]);
  for (const rename of renames)
    compareRenamed(
      comparer,
      mapBoth(rename, ({ parameter }) => parameter),
      rename.evidence,
      site,
    );
  for (const side of ["old", "new"] as const) {
    for (const { parameter } of fields[side].filter((each) => !renames.some((rename) => rename[side] === each))) {
      const [need, effect] = [
        parameter.isRequired ? "required" : "optional",
        side === "old" ? "removed" : "added",
      ] as const;
      comparer.tell(
        { ...site, place: placeOf(parameter) },
        {
          rule: `${need}-parameter-${effect}`,
          text: side === "old" ? "was removed" : `was added, and is ${need}`,
          [side]: parameter.node,
          element: { ...elementOf(parameter), effect },
          ...(side === "old" && {
            ...doubts.get(parameter.name),
            ...afterDeprecation(lookUpIn(parameter.node), comparer.today),
          }),
        },
      );
    }
  }
}
