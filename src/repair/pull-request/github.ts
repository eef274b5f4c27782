import { type ForgeApi, ForgeRefusal } from "./api.ts";
import type { Forge, ForgeRequest } from "./types.ts";

interface Pull {
  number: number;
  html_url: string;
  base: { ref: string };
  head: { ref: string; sha: string };
}
interface User {
  id: number;
  type: string;
}
interface Comment {
  id: number;
  body?: string;
  user: User | null;
}

const STATES = { pass: "success", fail: "failure", inconclusive: "error" };

const described = ({ number, html_url: url, base, head }: Pull): ForgeRequest => ({
  number,
  url,
  base: base.ref,
  branch: head.ref,
  commit: head.sha,
});

export function gitHub(api: ForgeApi, project: string): Forge {
  const at = `repos/${project}`;
  return {
    request: async (number) => described(await api.send("GET", `${at}/pulls/${number}`)),
    async findOpen(branch) {
      // The project may have moved to another owner since it was cloned.
      const { owner } = await api.send<{ owner: { login: string } }>("GET", at);
      const pulls = await api.list<Pull>(`${at}/pulls`, { state: "open", head: `${owner.login}:${branch}` });
      return pulls.map(described).find((pull) => pull.branch === branch);
    },
    create: async (head, base, text) => described(await api.send("POST", `${at}/pulls`, { ...text, head, base })),
    update: async (number, text) => described(await api.send("PATCH", `${at}/pulls/${number}`, text)),
    async ownComments(number) {
      // The token of an app or a workflow has no user, and writes as a bot.
      const me = await api.send<User>("GET", "user").catch((error) => {
        if (!(error instanceof ForgeRefusal && error.status === 403)) throw error;
      });
      return (await api.list<Comment>(`${at}/issues/${number}/comments`))
        .filter(({ user }) => (me ? user?.id === me.id : user?.type === "Bot"))
        .map(({ id, body = "" }) => ({ id, body }));
    },
    addComment: async (number, body) =>
      (await api.send<Comment>("POST", `${at}/issues/${number}/comments`, { body })).id,
    editComment: (_number, id, body) => api.send("PATCH", `${at}/issues/comments/${id}`, { body }),
    setStatus: ({ commit, verdict, name, description, url }) =>
      api.send("POST", `${at}/statuses/${commit}`, {
        state: STATES[verdict],
        context: name,
        description,
        target_url: url,
      }),
  };
}
