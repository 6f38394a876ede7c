import { signal } from "@preact/signals";

/** Whether the whole site is stored on this device. */
export const worksOffline = signal(false);

/** Plain HTTP and blocked storage allow no service worker. The page still works online. */
export async function storeForOffline() {
  try {
    await navigator.serviceWorker.register("service-worker.js");
    await navigator.serviceWorker.ready;
    worksOffline.value = true;
  } catch {
    worksOffline.value = false;
  }
}
