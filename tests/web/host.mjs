// A minimal static file server for the tests. The only header that it sets is Content-Type.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import path from "node:path";

/** The site is served from a subfolder, to check that the site works at any path. */
const PREFIX = "/courses/team-34/";
const TYPES = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
};

export class Host {
  /** The requested paths: relative to the site's folder, or absolute if outside that folder. */
  requests = [];
  /** The files that are answered with 404, as if they had not been uploaded. */
  missing = new Set();
  #server = createServer((request, response) => this.#answer(request, response));
  #folder;

  static async start(folder) {
    const host = new Host();
    host.#folder = folder;
    await once(host.#server.listen(0, "127.0.0.1"), "listening");
    host.address = `http://127.0.0.1:${host.#server.address().port}${PREFIX}`;
    return host;
  }

  async stop() {
    this.#server.close().closeAllConnections();
    await once(this.#server, "close");
  }

  async #answer(request, response) {
    const wanted = decodeURIComponent(new URL(request.url, this.address).pathname);
    const isInside = wanted.startsWith(PREFIX);
    const name = isInside ? wanted.slice(PREFIX.length) || "index.html" : wanted;
    this.requests.push(name);
    const isThere = isInside && !name.includes("..") && !this.missing.has(name);
    const body = isThere && (await readFile(path.join(this.#folder, name)).catch(() => null));
    if (!body) return response.writeHead(404).end();
    const type = TYPES[path.extname(name)] ?? "application/octet-stream";
    response.writeHead(200, { "Content-Type": type }).end(body);
  }
}
