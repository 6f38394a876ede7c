import { navigate } from "../../route.ts";
import { createGame, findGame, setMoves } from "../../storage/games.ts";
import { letterOf } from "../../text.ts";
import type { Board, Direction } from "../../wasm/protocol.ts";
import { rules } from "../../wasm/rules.ts";

/** Opens a new game from a board, or from the opening of a size. */
export const startGame = (from: Board | string) => navigate({ play: createGame(from).id });

/** Where the game stands now. Keys can come faster than the page is drawn, and from other tabs. */
export function positionOf(id: string) {
  const game = findGame(id);
  return game && rules("replay", game);
}

export function playMove(id: string, direction: Direction) {
  const game = findGame(id);
  if (game && positionOf(id)?.legal.includes(direction)) {
    setMoves(game, game.moves + letterOf(direction));
  }
}

export function undoMove(id: string) {
  const game = findGame(id);
  if (game?.moves) setMoves(game, game.moves.slice(0, -1));
}
