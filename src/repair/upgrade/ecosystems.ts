import { cargo } from "./cargo/cargo.ts";
import type { Ecosystem } from "./ecosystem.ts";
import { go } from "./go/go.ts";
import { maven } from "./maven/maven.ts";
import { npm } from "./npm/npm.ts";
import type { EcosystemName } from "./project.ts";
import { python } from "./python/python.ts";

export const ECOSYSTEMS: Record<EcosystemName, Ecosystem> = { npm, python, go, cargo, maven };
