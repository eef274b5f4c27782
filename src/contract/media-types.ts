/** A media type without its parameters, in lower case. */
export const essenceOf = (mediaType: string): string => (mediaType.split(";")[0] as string).trim().toLowerCase();

export const isJsonType = (essence: string): boolean => essence.endsWith("/json") || essence.endsWith("+json");

/** Whether a body of this type is just its characters, with no structure that a schema could mean instead. */
export const isPlainText = (essence: string): boolean =>
  essence.startsWith("text/") && !/[/+](xml|event-stream)$/.test(essence);

/** The ranges that cover a media type, the narrowest first. */
export function rangesCovering(essence: string | undefined): string[] {
  if (essence === undefined) return ["*/*"];
  const [type] = essence.split("/");
  const suffix = /\+[^+]+$/.exec(essence)?.[0];
  return [...(suffix ? [`${type}/*${suffix}`] : []), `${type}/*`, "*/*"];
}

/** Each as `name=value`. The charset is left out, since it says nothing of a body's shape. */
export function parametersOf(mediaType: string): string[] {
  const parameters = mediaType.toLowerCase().replace(/["\s]/g, "").split(";").slice(1);
  return parameters.filter((parameter) => parameter !== "" && !parameter.startsWith("charset="));
}
