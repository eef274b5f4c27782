export interface SourcePosition {
  file: string;
  /** Both count from 1. */
  line?: number;
  column?: number;
}

export type ErrorCode = "usage" | "input" | "target" | "packet" | "interrupted";

/** A reason why Cutover could not run that the user can mend. The CLI prints it without a stack and exits with 2. */
export class CutoverError extends Error {
  override readonly name = "CutoverError";
  readonly code: ErrorCode;
  readonly position: SourcePosition | undefined;
  /** What to change. */
  readonly mend: string | undefined;

  constructor(code: ErrorCode, message: string, details: { position?: SourcePosition; mend?: string } = {}) {
    super(message);
    this.code = code;
    this.position = details.position;
    this.mend = details.mend;
  }
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
