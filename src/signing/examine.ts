import type { Grader } from "../grading/grader.ts";
import { FILES } from "../packet/format.ts";
import { MIGRATION_PREDICATE_TYPE } from "../repair/migrate/record.ts";
import { Evidence } from "./evidence.ts";
import { examineMigration } from "./examine-migration.ts";
import { examineReplay } from "./examine-replay.ts";
import type { Examined } from "./examined.ts";

function saysMigration({ contents, statement }: Evidence): boolean {
  try {
    return contents.get(FILES.decision) !== undefined && statement().predicateType === MIGRATION_PREDICATE_TYPE;
  } catch {
    // The checks of a replay's packet will say what is wrong with the file.
    return false;
  }
}

/** The packet's own word only chooses the checks. They hold it to what was signed. */
export function examine(packet: string, builtIn: readonly Grader[]): Examined {
  const evidence = new Evidence(packet, builtIn);
  return saysMigration(evidence) ? examineMigration(packet, evidence.contents) : examineReplay(evidence);
}
