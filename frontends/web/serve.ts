// Serves a folder on loopback. Usage: serve FOLDER [PORT]; port 0 takes any that is free.
import { readdir, readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";

const TYPES: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".css": "text/css",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

const [folder = ".", port = "8080"] = process.argv.slice(2);
const server = createServer(async (request, response) => {
  const name = (request.url ?? "/").split("?")[0]?.slice(1) || "index.html";
  try {
    if (!(await readdir(folder)).includes(name)) throw new Error(`there is no ${name}`);
    const bytes = await readFile(join(folder, name));
    response
      .writeHead(200, {
        "content-type": TYPES[extname(name)] ?? "application/octet-stream",
        "content-length": bytes.length,
      })
      .end(bytes);
  } catch {
    response.writeHead(404).end();
  }
});
server.on("error", (error) => {
  console.error(`gipfel: ${error.message}; give another port, as in scripts/web serve 8081`);
  process.exit(1);
});
server.listen(Number(port), "127.0.0.1", () => {
  console.log(`Play at http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
});
