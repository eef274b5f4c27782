import { isOperationOf } from "../compare/written-rules.ts";
import { ANONYMOUS, type Exchange, isDamagedCaller, type Trial } from "../model/evidence.ts";
import { formatPlace, type Path, parsePlace, placeMatches, tryParsePlace } from "../model/place.ts";
import type { Finding } from "../model/result.ts";
import type { Declaration, Exception, Rules } from "../model/rules.ts";
import type { RuleDefinition } from "./grader.ts";

const DAY_MS = 86_400_000;
const SUGGESTED_LIFE_DAYS = 30;

export const isExpired = ({ expires }: Exception, now: number): boolean => now >= Date.parse(expires) + DAY_MS;

/** Whether a written place names a finding's place or one that holds it. */
function covers(written: string, at: string): boolean {
  const path = tryParsePlace(at);
  return (
    written === at ||
    (path !== undefined &&
      tryParsePlace(written) !== undefined &&
      placeMatches(parsePlace(written), path as Path, true))
  );
}

/** A caller with damaged credentials has none, as far as access goes. */
const identityOf = (caller: string): string => (isDamagedCaller(caller) ? ANONYMOUS : caller);

/** Applies the fixture's exceptions and declarations. An exception never reaches a veto. */
export class Waivers {
  readonly #rules: Rules;
  readonly #now: number;

  constructor(rules: Rules, now: number) {
    this.#rules = rules;
    this.#now = now;
  }

  except(finding: Finding, caseId: string | undefined): void {
    if (finding.level !== "fail" || finding.waivedBy) return;
    const index = this.#rules.exceptions.findIndex(
      (exception) =>
        exception.case === caseId &&
        exception.at === finding.at &&
        exception.legacy === finding.legacy &&
        exception.candidate === finding.candidate &&
        (exception.step ?? finding.step) === finding.step &&
        !isExpired(exception, this.#now),
    );
    if (index >= 0) finding.waivedBy = { kind: "exception", index };
  }

  declare(veto: Finding, { declaredBy = [] }: RuleDefinition, exchange: Exchange): void {
    const accepts = ({ operation, identity, at }: Declaration): boolean =>
      isOperationOf(operation, exchange) &&
      (identity === undefined || identity === identityOf(exchange.caller)) &&
      (at === undefined ? declaredBy.includes("identity") : declaredBy.includes("place") && covers(at, veto.at));
    const index = this.#rules.declarations.findIndex(accepts);
    if (index >= 0) veto.waivedBy = { kind: "declaration", index };
  }

  /** A declared change shows in the other graders too: at its place and, for a change of access, in what is observed. */
  extendDeclarations(findings: Finding[], { exchanges }: Trial): void {
    for (const { waivedBy, at, exchange, step } of findings.filter(
      ({ level, waivedBy }) => level === "veto" && waivedBy,
    )) {
      for (const other of findings) {
        if (other.level !== "fail" || other.grader === "contract" || other.step !== step) continue;
        const observes = exchanges[other.exchange ?? -1]?.observes;
        const observed = observes && (at === "status" || at === `observe.${observes.what}` || covers(at, other.at));
        if (observed || (other.exchange === exchange && (at === "status" || covers(at, other.at))))
          other.waivedBy ??= waivedBy;
      }
    }
  }

  /** The fixture lines that would accept a finding. */
  linesFor(finding: Finding, { declaredBy = [] }: RuleDefinition, trial: Trial | undefined): string | undefined {
    const accountable = { owner: this.#rules.owner ?? "Say who answers for this", reason: "Say why this is intended" };
    if (finding.level === "fail") {
      const expires = new Date(this.#now + SUGGESTED_LIFE_DAYS * DAY_MS).toISOString().slice(0, 10);
      const step = trial?.exchanges.some((exchange) => exchange.step > 0) ? finding.step : undefined;
      const { at, legacy, candidate } = finding;
      return yamlEntry("exceptions", { case: trial?.case, step, at, legacy, candidate, ...accountable, expires });
    }
    if (finding.level !== "veto" || declaredBy.length === 0) return undefined;
    const path = tryParsePlace(finding.at) as Path | undefined;
    // A whole row or body is no exact place, but an identity may be meant to see it.
    const byPlace = declaredBy.includes("place") && finding.at !== "$" && typeof path?.at(-1) !== "number";
    if (!byPlace && !declaredBy.includes("identity")) return undefined;
    const at = path ? formatPlace(path).replace(/\[\d+\](?=[.[])/g, "[*]") : finding.at;
    const identity = declaredBy.includes("identity") ? identityOf(finding.caller ?? ANONYMOUS) : undefined;
    return yamlEntry("declarations", {
      operation: finding.operation,
      identity,
      at: byPlace ? at : undefined,
      ...accountable,
    });
  }
}

function yamlEntry(list: string, fields: Record<string, string | number | undefined>): string {
  const scalar = (value: string | number): string => {
    if (typeof value === "number") return String(value);
    // In a fixture, `$${` is a `${` that does not read the environment.
    const text = value.replaceAll("${", () => "$${");
    if (/^[A-Za-z][\w ./-]*\w$/.test(text) && !/^(null|true|false)$/i.test(text)) return text;
    return /[\p{Cc}\p{Cf}]/u.test(text) ? JSON.stringify(text) : `'${text.replaceAll("'", "''")}'`;
  };
  const lines = Object.entries(fields).flatMap(([key, value]) =>
    value === undefined ? [] : [`${key}: ${scalar(value)}`],
  );
  return `${list}:\n  - ${lines.join("\n    ")}`;
}
