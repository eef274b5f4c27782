import { CutoverError } from "../../model/errors.ts";
import { percentEncoded } from "../../model/percent.ts";
import { ForgeRefusal } from "./api.ts";
import type { Connection } from "./connection.ts";
import { plainLine, renderBody } from "./text.ts";
import type { CommitStatus, RequestSection } from "./types.ts";

export interface CommentResult {
  action: "posted" | "updated";
  id: number;
}

/** Keeps one comment a topic on a request. A comment by anyone else is never edited, whatever it says. */
export async function commentOnRequest(
  { forge }: Connection,
  number: number,
  topic: string,
  sections: readonly RequestSection[],
): Promise<CommentResult> {
  const marker = `<!-- cutover ${percentEncoded(topic)} -->`;
  const body = renderBody(marker, sections);
  for (const { id } of (await forge.ownComments(number)).filter((each) => each.body.startsWith(marker))) {
    try {
      await forge.editComment(number, id, body);
      return { action: "updated", id };
    } catch (error) {
      // It was deleted meanwhile, or it is another bot's.
      if (!(error instanceof ForgeRefusal && [403, 404].includes(error.status))) throw error;
    }
  }
  return { action: "posted", id: await forge.addComment(number, body) };
}

export async function setCommitStatus({ forge }: Connection, status: CommitStatus): Promise<void> {
  if (!/^[\da-f]{40,64}$/.test(status.commit)) throw new CutoverError("usage", "A status needs a commit's full id");
  // GitHub takes 140 characters, and none of four bytes.
  await forge.setStatus({ ...status, description: plainLine(status.description.replace(/[^\0-\uffff]/gu, ""), 140) });
}
