// Runs the engine off the page's thread, one call at a time.

import { instantiate, type Send } from "./module.ts";
import type { Look } from "./protocol.ts";

export interface Request {
  module: WebAssembly.Module;
  name: string;
  args: object;
  input?: Blob | ImageBitmap;
}

/** A frame is megabytes to copy, and nobody moves faster than this. */
const SHORTEST_WAIT_MS = 50;

let engine: Promise<Send> | undefined;
let isLooking = false;
let hasFailed = false;
let canvas: OffscreenCanvas | undefined;

function pixelsOf(frame: ImageBitmap) {
  const { width, height } = frame;
  if (canvas?.width !== width || canvas.height !== height) {
    canvas = new OffscreenCanvas(width, height);
  }
  const context = canvas.getContext("2d", { willReadFrequently: true });
  if (!context) throw new Error("this browser cannot read the shared picture");
  context.drawImage(frame, 0, 0);
  frame.close();
  return new Uint8Array(context.getImageData(0, 0, width, height).data.buffer);
}

async function bytesOf(input: Request["input"]) {
  if (input instanceof Blob) return new Uint8Array(await input.arrayBuffer());
  return input && pixelsOf(input);
}

/** Messages stay text, since a long review's objects would take far more memory. */
function reply(json: string) {
  hasFailed = json.startsWith('{"error"');
  if (!isLooking) return postMessage(json);
  // A hidden page's timers are slowed to one a second, so the wait between frames is kept here.
  const { answer }: { answer?: Look } = JSON.parse(json);
  setTimeout(() => postMessage(json), Math.max(answer?.wait ?? 0, SHORTEST_WAIT_MS));
}

addEventListener("message", async ({ data }: MessageEvent<Request>) => {
  isLooking = data.name === "look";
  hasFailed = false;
  try {
    engine ??= instantiate(data.module, reply);
    (await engine)(data.name, data.args, await bytesOf(data.input));
  } catch (error) {
    // A module that has trapped cannot be trusted with another call.
    engine = undefined;
    // A panic has told its cause already, and a second reply would be taken for the next call's.
    if (hasFailed) return;
    const isTrap = error instanceof WebAssembly.RuntimeError;
    const text = isTrap ? "the engine stopped, perhaps for lack of memory" : `${error}`;
    reply(JSON.stringify({ error: text }));
  }
});
