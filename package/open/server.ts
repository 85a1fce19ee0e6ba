// Serves the site and the one opened file, on loopback.
//
// Everything lies under a random path, so neither another user of the machine nor a web page that
// rebinds its name to 127.0.0.1 can read the file.
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join, sep } from "node:path";
import type { Opened } from "./prepare.ts";

const TYPES: Record<string, string> = {
  ".css": "text/css",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".json": "application/json",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

export interface Server {
  address: string;
  /** Replaces the opened file, and tells the pages that show it. */
  publish(opened: Opened): void;
}

function siteFiles(folder: string): Map<string, string> {
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter(extname);
  return new Map(names.map((name) => [name.replaceAll(sep, "/"), join(folder, name)]));
}

export async function serve(siteFolder: string, port: number, first: Opened): Promise<Server> {
  const base = `/${randomUUID()}/`;
  const files = siteFiles(siteFolder);
  const listeners = new Set<ServerResponse>();
  let opened = first;

  const server = createServer((request, response) => {
    const path = request.url?.split("?")[0] ?? "";
    const name = path.startsWith(base) ? path.slice(base.length) || "index.html" : "";
    const file = files.get(name);
    const reply = (status: number, type = TYPES[extname(name)] ?? "text/plain; charset=utf-8") =>
      response.writeHead(status, {
        "Content-Type": type,
        "Cache-Control": "no-store",
        "Referrer-Policy": "no-referrer",
        "X-Content-Type-Options": "nosniff",
      });
    if (name === "opened.events") {
      reply(200, "text/event-stream").flushHeaders();
      listeners.add(response.on("close", () => listeners.delete(response)));
    } else if (name === "opened.json") reply(200).end(JSON.stringify(opened));
    else if (file) reply(200).end(readFileSync(file));
    else reply(404, "text/plain").end("not found\n");
  });
  await once(server.listen(port, "127.0.0.1"), "listening");

  return {
    address: `http://127.0.0.1:${(server.address() as AddressInfo).port}${base}?open`,
    publish(next) {
      opened = next;
      for (const listener of listeners) listener.write("data: changed\n\n");
    },
  };
}
