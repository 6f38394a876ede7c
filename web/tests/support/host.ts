// A plain static host on loopback, with the site in a folder. It sends no caching headers.

import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
import { repository } from "./command-line.ts";

export const SITE = repository("target/web");
const FOLDER = "/some/folder/";
const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

export class Host {
  url = "";
  sentBytes = 0;
  #engineReleased = Promise.resolve();
  readonly #server = createServer(async (request, response) => {
    const name = request.url?.replace(FOLDER, "") || "index.html";
    if (!readdirSync(SITE).includes(name)) return response.writeHead(404).end();
    if (name.startsWith("engine")) await this.#engineReleased;
    const content = readFileSync(join(SITE, name));
    this.sentBytes += content.length;
    const type = TYPES[extname(name)] ?? "application/octet-stream";
    return response.writeHead(200, { "content-type": type }).end(content);
  });

  async start() {
    await once(this.#server.listen(0, "127.0.0.1"), "listening");
    this.url = `http://127.0.0.1:${(this.#server.address() as AddressInfo).port}${FOLDER}`;
  }

  /** Keeps the weights back until the function that it returns is called. */
  holdEngine() {
    let release = () => {};
    this.#engineReleased = new Promise((resolve) => {
      release = resolve;
    });
    return release;
  }

  stop() {
    this.#server.close();
    this.#server.closeAllConnections();
  }
}
