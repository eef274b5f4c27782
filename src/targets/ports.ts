import { createSocket } from "node:dgram";
import { once } from "node:events";
import { type AddressInfo, connect, createServer } from "node:net";

/**
 * A free TCP port. Until `release`, the same UDP port is held as a token, so that another Cutover on this machine does
 * not hand it out too before the server has bound it.
 */
export async function reservePort(): Promise<{ port: number; release(): void }> {
  for (let attempt = 1; ; attempt++) {
    const server = createServer().listen(0, "127.0.0.1");
    await once(server, "listening");
    const { port } = server.address() as AddressInfo;
    const token = createSocket("udp4");
    try {
      await once(token.bind(port, "127.0.0.1"), "listening");
      return { port, release: () => token.close() };
    } catch (error) {
      token.close();
      if (attempt === 20) throw error;
    } finally {
      await once(server.close(), "close");
    }
  }
}

export async function accepts(host: string, port: number, timeoutMs = 1000): Promise<boolean> {
  const socket = connect({ host, port });
  try {
    await once(socket, "connect", { signal: AbortSignal.timeout(timeoutMs) });
    return true;
  } catch {
    return false;
  } finally {
    socket.destroy();
  }
}
