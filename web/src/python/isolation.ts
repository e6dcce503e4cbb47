import { site } from "../site";

const RELOADED = "#reloaded";
const PATIENCE_MS = 20_000;

/**
 * Stop and input need shared memory, which needs the service worker's headers, which only a page
 * that came through it has. So a first visit reloads, once. Resolves if the page is to stay.
 */
export async function isolate(): Promise<void> {
  const hasReloaded = history.state === RELOADED;
  history.replaceState(null, "");
  if (!navigator.serviceWorker) return;
  const active = navigator.serviceWorker
    .register("service-worker.js")
    .then(() => navigator.serviceWorker.ready)
    .catch(() => undefined);
  if (crossOriginIsolated || hasReloaded || window.top !== window) return;
  if (await Promise.race([active, new Promise((giveUp) => setTimeout(giveUp, PATIENCE_MS))])) {
    history.replaceState(RELOADED, "");
    location.reload();
    await new Promise(() => {});
  }
}

export async function keepForOffline(): Promise<void> {
  (await navigator.serviceWorker?.ready)?.active?.postMessage(site.assets);
}
