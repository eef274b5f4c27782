import { parseXml, XmlElement } from "@rgrove/parse-xml";

/** Space before the declaration is where a byte-order mark stood; it moves behind, which keeps every later offset. */
export const rootOf = (text: string): XmlElement =>
  parseXml(text.replace(/^(\s+)(<\?xml[^>]*>)/, "$2$1"), { includeOffsets: true, ignoreUndefinedEntities: true })
    .root as XmlElement;

/** The elements at a path of names below one; `*` is any name. */
export function select(element: XmlElement, path: string): XmlElement[] {
  return path
    .split("/")
    .reduce(
      (found, name) =>
        found
          .flatMap(({ children }) => children)
          .filter((child): child is XmlElement => child instanceof XmlElement && (name === "*" || child.name === name)),
      [element],
    );
}

export const textAt = (element: XmlElement, path: string): string | undefined => select(element, path)[0]?.text.trim();
