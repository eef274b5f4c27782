// The answers that handlers return, and the refusals that they throw.
export class Refusal extends Error {
  constructor(reply) {
    super(`refused with ${reply.status}`);
    this.reply = reply;
  }
}

export const json = (value, extra) => ({ type: "application/json", body: JSON.stringify(value), ...extra });
export const plain = (body, extra) => ({ type: "text/plain; charset=utf-8", body, ...extra });
export const redirect = (status, location) => ({ status, headers: { location } });
export const problem = (status, code, details) => new Refusal(json({ problem: code, ...details }, { status }));

export function parseJson(body) {
  try {
    return JSON.parse(body) ?? {};
  } catch {
    throw problem(400, "unreadable-body");
  }
}
