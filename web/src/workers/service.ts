// Keeps the page for use offline, and adds the two headers without which a browser shares no
// memory with a worker. Each asset's name holds a hash of its contents, so it is never stale.

declare const self: ServiceWorkerGlobalScope;

const HOME = self.registration.scope;
const PATIENCE_MS = 4000;
const store = () => caches.open(`schemely ${HOME}`);

function isolated(response: Response): Response {
  if (!response.ok) return response;
  const headers = new Headers(response.headers);
  headers.set("Cross-Origin-Opener-Policy", "same-origin");
  headers.set("Cross-Origin-Embedder-Policy", "require-corp");
  return new Response(response.body, { headers });
}

async function asset(event: FetchEvent): Promise<Response> {
  const cache = await store();
  const kept = await cache.match(event.request.url);
  if (kept) return kept;
  const response = await fetch(event.request);
  if (response.ok) event.waitUntil(cache.put(event.request.url, response.clone()));
  return response;
}

/** The host's page if it answers, so that a teacher's changes arrive; else the one that is kept. */
async function page(): Promise<Response> {
  const kept = await (await store()).match(HOME);
  const fresh = fetch(HOME, { cache: "no-cache" });
  if (!kept) return fresh;
  const late = new Promise<Response>((give) => setTimeout(give, PATIENCE_MS, kept));
  return Promise.race([fresh.then((got) => (got.ok ? got : kept)).catch(() => kept), late]);
}

/** Replaces what is kept only once the whole of the newer page is here. */
async function keep(paths: string[]): Promise<void> {
  const cache = await store();
  const wanted = paths.map((path) => new URL(path, HOME).href);
  const home = await fetch(HOME, { cache: "no-cache" });
  const text = await home.clone().text();
  if (!home.ok || !paths.every((path) => text.includes(path))) return;
  for (const address of wanted) if (!(await cache.match(address))) await cache.add(address);
  await cache.put(HOME, home);
  for (const { url } of await cache.keys()) {
    if (url !== HOME && !wanted.includes(url)) await cache.delete(url);
  }
}

self.oninstall = () => self.skipWaiting();
self.onactivate = (event) => event.waitUntil(self.clients.claim());

self.onfetch = (event) => {
  const address = event.request.url.replace(/[?#].*/, "");
  if (address === HOME || address === `${HOME}index.html`) {
    event.respondWith(page().then(isolated));
  } else if (address.startsWith(`${HOME}assets/`)) {
    event.respondWith(asset(event).then(isolated));
  }
};

// Offline this fails, and what is kept stays.
self.onmessage = (event) => event.waitUntil(keep(event.data).catch(() => {}));

export {};
