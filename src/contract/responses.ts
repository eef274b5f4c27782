import type { CheckedAnswer, Violation } from "../model/contract.ts";
import { ContentCheck, mediaTypesOf } from "./content.ts";
import { headerChecks } from "./headers.ts";
import type { Node } from "./node.ts";
import type { DeclaredOperation } from "./operations.ts";
import type { Schemas } from "./schema/schemas.ts";

export type AnswerCheck = (answer: CheckedAnswer, isHead: boolean) => Violation[];

const allowsBody = (status: number): boolean => status >= 200 && status !== 204 && status !== 205 && status !== 304;

function responseFor(status: number, responses: Node[]): Node | undefined {
  const under = (key: string) => responses.find((response) => String(response.key).toUpperCase() === key);
  return under(String(status)) ?? under(`${Math.floor(status / 100)}XX`) ?? under("DEFAULT");
}

function responseCheck(declared: Node, { node, summary }: DeclaredOperation, schemas: Schemas): AnswerCheck {
  const response = schemas.references.follow(declared);
  const headers = headerChecks(response, schemas);
  const mediaTypes = mediaTypesOf(response, node, schemas.references);
  const content = new ContentCheck(mediaTypes, `${summary.name} ${declared.key}`, schemas);
  return (answer, isHead) => {
    const ofBody = isHead || !allowsBody(answer.status) ? [] : content.check(answer);
    return headers.length === 0 ? ofBody : [...headers.flatMap((check) => check(answer.headers)), ...ofBody];
  };
}

function undeclaredStatus({ summary }: DeclaredOperation, schemas: Schemas): AnswerCheck {
  if (summary.statuses.length > 0) {
    const message = `must be one of ${summary.statuses.join(", ")}`;
    return () => [{ rule: "undeclared-status", path: ["status"], message }];
  }
  schemas.note(`${summary.name} declares no responses, so its answers were not checked.`);
  return () => [];
}

/** Checks the answers of one operation, and prepares each response when its status first comes. */
export function operationCheck(operation: DeclaredOperation, schemas: Schemas): AnswerCheck {
  const byStatus = new Map<number, AnswerCheck>();
  return (answer, isHead) => {
    let check = byStatus.get(answer.status);
    if (!check) {
      const response = responseFor(answer.status, operation.responses);
      check = response ? responseCheck(response, operation, schemas) : undeclaredStatus(operation, schemas);
      byStatus.set(answer.status, check);
    }
    return check(answer, isHead);
  };
}
