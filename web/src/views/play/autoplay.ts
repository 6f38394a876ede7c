import { useEffect, useState } from "preact/hooks";
import { complain } from "../../notices.ts";
import { settings } from "../../storage/settings.ts";
import { boardText, sentence } from "../../text.ts";
import { sharedEngine } from "../../wasm/engine.ts";
import { playMove, positionOf } from "./actions.ts";

const PAUSE_MS = { slow: 700, normal: 160, fast: 0 };

/** Lets the engine play until the game is over, or `signal` is aborted. */
async function playOn(id: string, signal: AbortSignal) {
  for (let board = positionOf(id)?.board; board; board = positionOf(id)?.board) {
    const pause = new Promise((done) => setTimeout(done, PAUSE_MS[settings.value.pace]));
    const direction = await sharedEngine.call("choose", { board }, { signal });
    await pause;
    if (!direction || signal.aborted) return;
    // Another tab may have moved meanwhile.
    if (boardText(positionOf(id)?.board ?? []) === boardText(board)) playMove(id, direction);
  }
}

/** Whether the coach has taken over the game, and the switch for that. */
export function useAutoplay(id: string) {
  const [isOn, setOn] = useState(false);
  useEffect(() => {
    if (!isOn) return;
    const playing = new AbortController();
    playOn(id, playing.signal)
      .catch((error) => playing.signal.aborted || complain(sentence(error.message)))
      .then(() => playing.signal.aborted || setOn(false));
    return () => playing.abort();
  }, [id, isOn]);
  return [isOn, setOn] as const;
}
