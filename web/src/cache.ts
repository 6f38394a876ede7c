/** The cache that the page and the service worker share. Each folder of a host has its own. */
export const openCache = () => caches.open(`pilot2048 ${new URL(".", location.href).pathname}`);
