import { createServer } from "node:http";
const faults = process.env.FAULTS ?? "";
createServer(({ url, headers }, response) => {
  const reply = (status, body) => response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
  if (url === "/price") return reply(200, { cents: faults.includes("price") ? 101 : 100 });
  if (url === "/stock") return reply(200, { left: faults.includes("stock") ? 0 : 7 });
  if (url !== "/account") return reply(404, { error: "not found" });
  const known = headers.authorization === `Bearer ${process.env.API_TOKEN}`;
  return known || faults.includes("open") ? reply(200, { plan: "basic" }) : reply(401, { error: "who" });
}).listen(process.env.PORT, "127.0.0.1");
