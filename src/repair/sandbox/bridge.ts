// A server in the sandbox has a loopback of its own, which the replay cannot reach. These two scripts carry each
// connection in, as a stream of one HTTP/2 session over an inherited pipe. Nothing can be opened the other way.

const SHARED = `
const [net, http2, { spawn }] = ["net", "http2", "child_process"].map((name) => require("node:" + name));
const port = Number(process.env.PORT);
const ignore = () => {};
const start = (stdio) =>
  spawn(process.argv[1], process.argv.slice(2), { stdio }).on("exit", (code) => process.exit(code ?? 1));
const join = (socket, stream) => {
  socket.setNoDelay().pipe(stream).pipe(socket);
  socket.on("error", ignore).on("close", (failed) => (failed ? stream.destroy(new Error()) : stream.end()));
  stream.on("error", () => socket.destroy()).on("close", () => socket.end());
};
const limits = { maxSessionMemory: 1000 };`;

/** Starts its arguments, and listens on PORT once the server inside does. */
export const OUTSIDE = `${SHARED}
const pipe = start(["ignore", "inherit", "inherit", "pipe"]).stdio[3];
const session = http2.connect("http://sandbox", { ...limits, createConnection: () => pipe }).on("error", ignore);
const open = (path) => session.request({ ":method": "POST", ":path": path }).on("error", ignore);
open("/ready").on("response", () =>
  net.createServer({ allowHalfOpen: true }, (socket) => join(socket, open("/"))).listen(port, "127.0.0.1"));`;

/** Starts its arguments, and connects each stream to PORT. */
export const INSIDE = `${SHARED}
start(["ignore", "inherit", "inherit"]);
let host;
const wait = (stream, [next, other]) => {
  const socket = net.connect(port, next, () => { host = next; socket.destroy(); stream.respond(); });
  socket.on("error", () => setTimeout(wait, 10, stream, [other, next]));
};
http2.createServer(limits).on("stream", (stream, headers) => {
  if (headers[":path"] === "/ready") return wait(stream, ["127.0.0.1", "::1"]);
  stream.respond();
  join(net.connect({ port, host, allowHalfOpen: true }), stream);
}).emit("connection", new net.Socket({ fd: 3 }));`;
