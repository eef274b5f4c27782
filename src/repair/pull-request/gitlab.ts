import { percentEncoded } from "../../model/percent.ts";
import type { ForgeApi } from "./api.ts";
import type { Forge, ForgeRequest } from "./types.ts";

interface MergeRequest {
  iid: number;
  web_url: string;
  sha: string;
  source_branch: string;
  target_branch: string;
  source_project_id: number;
  target_project_id: number;
}
interface Note {
  id: number;
  body: string;
  author: { id: number };
}

const described = ({ iid, web_url, sha, source_branch, target_branch }: MergeRequest): ForgeRequest => ({
  number: iid,
  url: web_url,
  base: target_branch,
  branch: source_branch,
  commit: sha,
});

export function gitLab(api: ForgeApi, project: string): Forge {
  const at = `projects/${percentEncoded(project)}`;
  const requests = `${at}/merge_requests`;
  return {
    request: async (number) => described(await api.send("GET", `${requests}/${number}`)),
    async findOpen(branch) {
      const open = await api.list<MergeRequest>(requests, { state: "opened", source_branch: branch });
      const own = open.filter((each) => each.source_project_id === each.target_project_id);
      return own.map(described).find((each) => each.branch === branch);
    },
    create: async (source_branch, target_branch, { title, body }) =>
      described(await api.send("POST", requests, { source_branch, target_branch, title, description: body })),
    update: async (number, { title, body }) =>
      described(await api.send("PUT", `${requests}/${number}`, { title, description: body })),
    async ownComments(number) {
      const me = await api.send<Note["author"]>("GET", "user");
      return (await api.list<Note>(`${requests}/${number}/notes`)).filter(({ author }) => author.id === me.id);
    },
    addComment: async (number, body) => (await api.send<Note>("POST", `${requests}/${number}/notes`, { body })).id,
    editComment: (number, id, body) => api.send("PUT", `${requests}/${number}/notes/${id}`, { body }),
    setStatus: ({ commit, verdict, name, description, url }) =>
      api.send("POST", `${at}/statuses/${commit}`, {
        state: verdict === "pass" ? "success" : "failed",
        name,
        description,
        target_url: url,
      }),
  };
}
