import type { Action, Plan, Question, Usage } from "../repair/plan/format.ts";
import type { PlanOptions } from "../repair/plan/options.ts";

export type { Action as PlanAction, Plan, PlanOptions, Question as PlanQuestion, Usage };

/** Plans the repair of a client for a new contract. It writes nothing but the plan. */
export const migratePlan = async (options: PlanOptions): Promise<Plan> =>
  (await import("../repair/plan/plan.ts")).planMigration(options);
