import { openCache } from "../cache.ts";

/**
 * Downloads and compiles a module. The files are gzipped, since not every host compresses.
 * `onProgress` gets the share that has arrived.
 */
export async function download(asset: Asset, onProgress?: (share: number) => void) {
  const response = await fetch(asset.name);
  if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
  let arrived = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, output) {
      arrived += chunk.length;
      onProgress?.(arrived / asset.length);
      output.enqueue(chunk);
    },
  });
  const packed = await new Response(response.body.pipeThrough(counter)).blob();
  const bytes = packed.stream().pipeThrough(new DecompressionStream("gzip"));
  const headers = { "content-type": "application/wasm" };
  const module = await WebAssembly.compileStreaming(new Response(bytes, { headers }));
  await keep(asset, packed);
  return module;
}

async function keep(asset: Asset, content: Blob) {
  try {
    const cache = await openCache();
    if (!(await cache.match(asset.name))) await cache.put(asset.name, new Response(content));
  } catch {
    // The page then needs the network, which offline.ts reports.
  }
}
