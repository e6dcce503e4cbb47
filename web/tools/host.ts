import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import sirv from "sirv";

/** Serves a folder to this computer alone, under `prefix`, with no headers that isolate a page. */
export async function host(folder: string, port = 0, prefix = "/") {
  const files = sirv(folder, { dev: true });
  const server = createServer((request, response) => {
    if (!request.url?.startsWith(prefix)) return void response.writeHead(404).end();
    request.url = request.url.slice(prefix.length - 1);
    files(request, response);
  });
  await new Promise<void>((listening, fail) =>
    server.on("error", fail).listen(port, "127.0.0.1", listening),
  );
  return {
    address: `http://localhost:${(server.address() as AddressInfo).port}${prefix}`,
    close(): void {
      server.close().closeAllConnections();
    },
  };
}
