import { ensure } from "../../../model/maps.ts";

const LOCAL = /^(localhost|127\.[\d.]+|0\.0\.0\.0|\[.*)$/;
const STAGE = /(^|[.-])(sandbox|staging|stage|test|dev|qa|uat|eu|us)(?=[.-])/g;

const withoutStage = (host: string): string =>
  host
    .replace(STAGE, "")
    .replace(/^[.-]|^api\.|\.api(?=\.)/g, "")
    .replace(/^api\./, "");
const siteOf = (host: string): string => host.split(".").slice(-2).join(".");

/**
 * Tells the API's hosts from those of other services, which may have the same paths. `calls` has the host, if it is
 * written out, and the operation of each call that fits the contract.
 */
export function hostJudge(
  declared: string[],
  calls: [host: string | undefined, operation: string][],
): (host: string | undefined) => boolean {
  const named = declared.filter((host) => !LOCAL.test(host));
  const isNamed = (host: string): boolean =>
    named.some((each) =>
      each.includes("{")
        ? host.endsWith(each.slice(each.lastIndexOf("}") + 1))
        : withoutStage(each) === withoutStage(host),
    );
  const operations = new Map<string, Set<string>>();
  for (const [host, operation] of calls)
    if (!host || !LOCAL.test(host)) ensure(operations, host ?? "", () => new Set()).add(operation);
  const hasNamed = [...operations.keys()].some(isNamed);
  const countOf = (host: string): number => operations.get(host)?.size ?? 0;
  return (host) => {
    if (!host || LOCAL.test(host) || isNamed(host)) return true;
    // A client need not use the contract's own host. Then the one that it sends most of the operations to is taken.
    const isFirst = [...operations.keys()].every(
      (other) =>
        other === host ||
        countOf(other) < countOf(host) ||
        (other === "" && countOf(other) === countOf(host) && named.length === 0),
    );
    return (
      !hasNamed &&
      isFirst &&
      (named.length === 0 || countOf(host) > 1 || named.some((each) => siteOf(each) === siteOf(host)))
    );
  };
}
