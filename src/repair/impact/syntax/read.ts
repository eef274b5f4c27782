import type { Language } from "../../source/languages.ts";
import type { CodeFile } from "../project/project.ts";
import { GO } from "./go.ts";
import { JAVA } from "./java.ts";
import { JAVASCRIPT } from "./javascript.ts";
import { PYTHON } from "./python.ts";
import { block, type Handlers, Reader } from "./reader.ts";
import type { Expr } from "./tree.ts";

const HANDLERS: Record<Language, Handlers> = { javascript: JAVASCRIPT, python: PYTHON, go: GO, java: JAVA };

/** A file's top level. The bodies of its functions and types are read when they are needed. */
export const readProgram = (code: CodeFile): Expr => block(new Reader(code, HANDLERS[code.language]).all(code.root));
