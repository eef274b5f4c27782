import type { ImpactOptions } from "../impact/types.ts";
import type { ModelOptions } from "../model/types.ts";

export interface PlanOptions extends ImpactOptions, ModelOptions {
  /** The file to write. Without it, the plan is only returned, with its repository relative to `cwd`. */
  out?: string;
  onProgress?: (line: string) => void;
}
