// Runs the engine off the page's thread, one call at a time.

import { instantiate, type Send } from "./module.ts";
import type { Look, Message } from "./protocol.ts";

export interface Request {
  module: WebAssembly.Module;
  name: string;
  args: object;
  input?: Blob | ImageBitmap;
}

/** A frame is megabytes to copy, and nobody moves faster than this. */
const SHORTEST_WAIT_MS = 50;

let engine: Promise<Send> | undefined;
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

/** A hidden page's timers are slowed to one a second, so the wait between frames is kept here. */
function reply(message: Message) {
  const wait = "answer" in message ? (message.answer as Partial<Look> | null)?.wait : undefined;
  if (wait === undefined) postMessage(message);
  else setTimeout(() => postMessage(message), Math.max(wait, SHORTEST_WAIT_MS));
}

addEventListener("message", async ({ data }: MessageEvent<Request>) => {
  try {
    engine ??= instantiate(data.module, reply);
    (await engine)(data.name, data.args, await bytesOf(data.input));
  } catch (error) {
    // A module that has trapped cannot be trusted with another call.
    engine = undefined;
    const isTrap = error instanceof WebAssembly.RuntimeError;
    reply({ error: isTrap ? "the engine stopped, perhaps for lack of memory" : `${error}` });
  }
});
