import type { Grader } from "../src/grading/grader.ts";
import { contract } from "./contract.ts";
import { error } from "./error.ts";
import { outcome } from "./outcome/index.ts";
import { security } from "./security/index.ts";

export const builtInGraders: readonly Grader[] = [contract, outcome, error, security];
