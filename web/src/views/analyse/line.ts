// The moves that the person tries. The address holds them, as in `#board=TEXT&moves=ul&at=1`.

import { computed } from "@preact/signals";
import { amendRoute, route } from "../../route.ts";
import { letterOf } from "../../text.ts";
import type { Direction } from "../../wasm/protocol.ts";
import { tryRules } from "../../wasm/rules.ts";

/** A link then shows everyone the same new tiles. */
const SEED = 0;

/** The line in the address; an error if it is faulty, and undefined if it names no board. */
export const line = computed(() => {
  const text = route.value.get("board");
  if (!text) return undefined;
  const typed = tryRules("parse", { text });
  if (typed instanceof Error) return typed;
  const moves = route.value.get("moves") ?? "";
  const played = moves.slice(0, Number(route.value.get("at") ?? moves.length));
  const position = tryRules("replay", { start: typed.board, seed: SEED, moves: played });
  return position instanceof Error ? position : { text, doubt: typed.doubt, moves, position };
});

const validLine = () => (line.value instanceof Error ? undefined : line.value);

function show(text: string, moves: string, at: number) {
  amendRoute({ board: text, ...(moves && { moves }), ...(at < moves.length && { at }) });
}

export function goTo(at: number) {
  const now = validLine();
  if (now) show(now.text, now.moves, Math.max(0, at));
}

export const step = (by: number) => goTo((validLine()?.position.moves ?? 0) + by);

/** A move that leaves the line replaces the rest of it. */
export function tryMove(direction: Direction) {
  const now = validLine();
  if (!now?.position.legal.includes(direction)) return;
  const played = now.moves.slice(0, now.position.moves) + letterOf(direction);
  show(now.text, now.moves.startsWith(played) ? now.moves : played, played.length);
}
