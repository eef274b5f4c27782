// The clinic's entry point. API=next selects the candidate's shape; CHANGE turns on one entry of changes.json.
import { createServer } from "node:http";
import { text } from "node:stream/consumers";
import { identify } from "./lib/access.mjs";
import { Refusal } from "./lib/replies.mjs";
import { send } from "./lib/wire.mjs";
import { route } from "./routes.mjs";

async function answer(request) {
  const url = new URL(`http://${request.headers.host}${request.url}`);
  const body = await text(request);
  const { handler, ...match } = route(request.method, url.pathname);
  return handler({ ...match, method: request.method, url, body, caller: identify(request.headers, url) });
}

createServer(async (request, response) => {
  try {
    send(request, response, await answer(request));
  } catch (error) {
    const refused = error instanceof Refusal;
    if (!refused) console.error(error);
    send(request, response, refused ? error.reply : { status: 500 });
  }
}).listen(Number(process.env.PORT), "127.0.0.1");
