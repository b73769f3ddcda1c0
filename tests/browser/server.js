// Static files on the loopback address, for the tests, the benchmarks and the pictures.
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join, normalize } from "node:path";

const TYPES = { ".html": "text/html; charset=utf-8", ".js": "text/javascript", ".mjs": "text/javascript", ".css": "text/css", ".wasm": "application/wasm", ".json": "application/json" };

/** The site is under a sub-path, as it is on GitHub Pages. */
export const SUB_PATH = "/courses/cs-101/";

/** `routes` maps a path to a page, or a prefix that ends in "/" to `{ folder }`. It may be added to later. */
export async function serve() {
  const routes = new Map([[SUB_PATH, { folder: "dist" }]]);
  const server = createServer(async (request, response) => {
    const path = new URL(request.url, "http://host").pathname.replace(/\/$/, "/index.html");
    const [prefix, route] = [...routes].find(([own]) => (own.endsWith("/") ? path.startsWith(own) : path === own)) ?? [];
    const body = route?.folder ? await readFile(join(route.folder, normalize(path.slice(prefix.length)))).catch(() => null) : route?.body;
    const cors = route?.cors === false ? {} : { "access-control-allow-origin": "*" };
    response.writeHead(body ? 200 : 404, { "content-type": TYPES[extname(path)] ?? "text/plain", ...cors, ...route?.headers });
    response.end(body);
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const origin = `http://127.0.0.1:${server.address().port}`;
  const close = () => server.close().closeAllConnections();
  // The same server under another name is another site, as far as a browser is concerned.
  return { origin, otherOrigin: origin.replace("127.0.0.1", "localhost"), site: origin + SUB_PATH, routes, close };
}

export const launchOptions = {
  executablePath: process.env.CHROMIUM || undefined,
  args: ["--disable-gpu", "--disable-background-networking", "--disable-component-update"],
};

/** The fragment that opens `scenario`, followed by any options. */
export const fragment = (scenario, options = "") => `#scenario=${encodeURIComponent(JSON.stringify(scenario))}${options && "&"}${options}`;
