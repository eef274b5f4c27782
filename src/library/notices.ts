import type { NoticesOptions, NoticesResult } from "../repair/notices/types.ts";

export type {
  Identifier as NoticeIdentifier,
  JudgedNotice,
  NoticesOptions,
  NoticesResult,
  NoticeUsage,
} from "../repair/notices/types.ts";

/** Joins providers' announcements with the code that uses what they retire. */
export const notices = async (options: NoticesOptions): Promise<NoticesResult> =>
  (await import("../repair/notices/notices.ts")).notices(options);
