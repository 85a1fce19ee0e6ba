// The service worker that keeps the site for use offline. The build writes it to dist/offline.js,
// with a call of `keep` after it. A new release takes over once the old one's tabs are closed.

/** @typedef {Event & { request: Request, waitUntil(work: Promise<unknown>): void, respondWith(response: Promise<Response>): void }} WorkerEvent */

/**
 * @param {string} release
 * @param {string[]} files
 */
export function keep(release, files) {
  const scope = new URL(".", location.href).href;
  const cacheName = `${scope} ${release}`;
  /** @type {(type: string, listener: (event: WorkerEvent) => void) => void} */
  const on = (type, listener) => addEventListener(type, /** @type {EventListener} */ (listener));
  /** @param {RequestInfo} request */
  const stored = (request) =>
    caches.match(request, { cacheName, ignoreVary: true, ignoreSearch: true });

  async function takeOver() {
    for (const name of await caches.keys())
      if (name.startsWith(`${scope} `) && name !== cacheName) await caches.delete(name);
    await Reflect.get(self, "clients").claim();
  }

  /** @param {Request} request */
  async function answer(request) {
    // The page is asked for anew; all else has its contents' hash in its name.
    if (request.mode !== "navigate") return (await stored(request)) ?? fetch(request);
    return fetch(request).catch(async () => (await stored(scope)) ?? Response.error());
  }

  on("install", (event) =>
    event.waitUntil(caches.open(cacheName).then((cache) => cache.addAll([scope, ...files]))),
  );
  on("activate", (event) => event.waitUntil(takeOver()));
  on("fetch", (event) => {
    const { url, mode } = event.request;
    if (mode === "navigate" || url.startsWith(`${scope}assets/`))
      event.respondWith(answer(event.request));
  });
}
