/** How much of one case is shown. */
export interface Limits {
  /** Characters of one value. */
  value: number;
  /** Characters of a request, or of an answer as it arrived. */
  message: number;
  /** Characters of a body that is still compared line by line. */
  body: number;
  /** In a body longer than this, a part that is the same on both sides takes one line. */
  spelledOut: number;
  /** Lines of one part of an answer: those in sight, and those that a fold holds. */
  openLines: number;
  foldedLines: number;
  exchanges: number;
}

export const PAGE_LIMITS: Limits = {
  value: 300,
  message: 4000,
  body: 1 << 20,
  spelledOut: 8000,
  openLines: 300,
  foldedLines: 200,
  exchanges: 50,
};

export const TERMINAL_LIMITS: Limits = {
  value: 2000,
  message: 100_000,
  body: 1 << 24,
  spelledOut: 8000,
  openLines: 5000,
  foldedLines: 40,
  exchanges: Number.POSITIVE_INFINITY,
};
