// Has the whole site stored for use offline, once the first picture no longer needs the network.
import { standalone } from "./site.ts";
import { embedded, store } from "./state.ts";

const DELAY_MILLISECONDS = 1500;

export function keepForOffline(): void {
  // The server of `passlens open` takes a new port each time, and is never offline.
  if (standalone || embedded || new URLSearchParams(location.search).has("open")) return;
  const stop = store.listen(() => {
    if (!store.state.shown) return;
    stop();
    const register = () => navigator.serviceWorker?.register("./offline.js").catch(() => {});
    setTimeout(register, DELAY_MILLISECONDS);
  });
}
