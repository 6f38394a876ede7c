// Keeps the whole site in a cache, so that it works offline.

import { openCache } from "./cache.ts";

declare const self: ServiceWorkerGlobalScope;

const PAGES = ["./", "index.html", "manifest.webmanifest", "icon.svg", "licences.txt"];

async function install() {
  const cache = await openCache();
  // The page has stored the engine already, which must not be downloaded twice.
  await Promise.all(HASHED_FILES.map(async (name) => (await cache.match(name)) ?? cache.add(name)));
  // The page comes last, so that a cached page always finds its files.
  await cache.addAll(PAGES.map((name) => new Request(name, { cache: "no-cache" })));
}

/** This runs once no tab shows an older version, whose files can then go. */
async function activate() {
  const cache = await openCache();
  const wanted = [...PAGES, ...HASHED_FILES].map((name) => new URL(name, location.href).href);
  const old = (await cache.keys()).filter((request) => !wanted.includes(request.url));
  await Promise.all(old.map((request) => cache.delete(request)));
  await self.clients.claim();
}

async function respond(request: Request) {
  const cache = await openCache();
  return (await cache.match(request, { ignoreSearch: true, ignoreVary: true })) ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => event.respondWith(respond(event.request)));
