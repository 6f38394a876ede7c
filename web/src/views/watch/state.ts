// Follows a game in a shared tab or window. The frames go to the engine's worker, and nowhere else.

import { signal } from "@preact/signals";
import { complain } from "../../notices.ts";
import { boardText, sentence } from "../../text.ts";
import { Engine } from "../../wasm/engine.ts";
import type { Look } from "../../wasm/protocol.ts";

/** Tiles are large, and every pixel of a frame must be copied. */
const VIDEO = { width: { max: 1920 }, height: { max: 1200 }, frameRate: { max: 30 } };

export const canShare = "getDisplayMedia" in (navigator.mediaDevices ?? {});
/** Set while a screen is shared. */
export const sharing = signal<AbortController | undefined>(undefined);
export const seen = signal<Look["boards"][number] | undefined>(undefined);
export const notice = signal<string | null>(null);
let boards: string[] = [];

/** The boards that were seen, as a file that `review` reads. */
export const watchedFile = () => new File([boards.join("\n")], "the watched game");

async function follow(stream: MediaStream, stopped: AbortSignal) {
  const video = Object.assign(document.createElement("video"), { srcObject: stream, muted: true });
  await video.play();
  const engine = new Engine(stopped);
  while (!stopped.aborted) {
    const frame = await createImageBitmap(video);
    const args = { width: frame.width, height: frame.height, now: performance.now() };
    const look = await engine.call("look", args, { input: frame });
    notice.value = look.notice;
    for (const update of look.boards) {
      boards.push(boardText(update.board));
      seen.value = update;
    }
  }
}

export async function startSharing() {
  const session = new AbortController();
  try {
    const stream = await navigator.mediaDevices.getDisplayMedia({ video: VIDEO });
    for (const track of stream.getTracks()) {
      track.addEventListener("ended", () => session.abort());
      session.signal.addEventListener("abort", () => track.stop());
    }
    boards = [];
    seen.value = undefined;
    sharing.value = session;
    await follow(stream, session.signal);
  } catch (error) {
    const { name, message } = error as Error;
    if (name === "NotAllowedError") complain("Nothing is shared, so there is no game to follow.");
    else if (!session.signal.aborted) complain(`The game cannot be followed. ${sentence(message)}`);
  } finally {
    session.abort();
    if (sharing.value === session) sharing.value = undefined;
    notice.value = null;
  }
}
