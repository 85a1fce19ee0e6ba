// What is fetched once the first picture no longer needs the network: the other passes, so that a
// paste waits for none of them, and the whole site, for use offline.
import { currentChannel } from "../engine/channel.ts";
import { pause } from "../ui/waits.ts";
import { loadView, PASSES } from "../views/passes.ts";
import { standalone } from "./site.ts";
import { embedded, store } from "./state.ts";

const OFFLINE_MILLISECONDS = 1500;
const PASSES_MILLISECONDS = 5000;

async function keepForOffline(): Promise<void> {
  // The server of `passlens open` takes a new port each time, and is never offline.
  if (standalone || new URLSearchParams(location.search).has("open")) return;
  await pause(OFFLINE_MILLISECONDS);
  navigator.serviceWorker?.register("./offline.js").catch(() => {});
}

async function warmPasses(): Promise<void> {
  // Whoever leaves the window may well come back with something to paste.
  const left = new Promise((resolve) => addEventListener("blur", resolve, { once: true }));
  await Promise.race([left, pause(PASSES_MILLISECONDS)]);
  for (const { name: pass } of PASSES)
    await Promise.allSettled([loadView(pass), currentChannel().call({ call: "warm", pass })]);
}

export function fetchTheRestLater(): void {
  if (embedded) return;
  const stop = store.listen(() => {
    if (!store.state.shown) return;
    stop();
    keepForOffline();
    warmPasses();
  });
}
