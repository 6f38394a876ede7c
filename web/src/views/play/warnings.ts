// Holds a bad move back until the person plays it a second time.

import { signal } from "@preact/signals";
import { findGame } from "../../storage/games.ts";
import { type Settings, settings } from "../../storage/settings.ts";
import { adviceOn, advise, gradesOn } from "../../wasm/advice.ts";
import { engineState } from "../../wasm/engine.ts";
import type { Direction, Grade, MoveAdvice } from "../../wasm/protocol.ts";
import { playMove, positionOf } from "./actions.ts";

const HELD_GRADES: Record<Settings["warning"], Grade[]> = {
  never: [],
  blunder: ["blunder"],
  mistake: ["mistake", "blunder"],
};
/** Keys that may wait for the coach. More would play on long after the hand has stopped. */
const MOST_WAITING = 3;

export const isWarningOn = () =>
  settings.value.warning !== "never" && engineState.value.is === "ready";

export class Warnings {
  readonly #id: string;
  /** The move that was held back, and the moves of the game at that time. */
  readonly #held = signal<{ move: MoveAdvice; after: string } | undefined>(undefined);
  #waiting: Direction[] = [];

  constructor(id: string) {
    this.#id = id;
  }

  get held() {
    const held = this.#held.value;
    return held?.after === findGame(this.#id)?.moves ? held?.move : undefined;
  }

  /** Forgets the held move and the keys that wait. */
  clear() {
    this.#waiting = [];
    this.#held.value = undefined;
  }

  attempt(direction: Direction) {
    if (!isWarningOn() || this.held?.direction === direction) {
      this.clear();
      playMove(this.#id, direction);
    } else if (this.#waiting.length < MOST_WAITING && this.#waiting.push(direction) === 1) {
      this.#checkWaiting(this.#waiting);
    }
  }

  async #checkWaiting(keys: Direction[]) {
    for (let direction = keys[0]; direction; direction = keys[0]) {
      const after = findGame(this.#id)?.moves ?? "";
      const move = await this.#judge(direction);
      if (keys !== this.#waiting) return;
      if (after !== findGame(this.#id)?.moves) return this.clear();
      if (move?.grade && HELD_GRADES[settings.value.warning].includes(move.grade)) {
        this.clear();
        this.#held.value = { move, after };
        return;
      }
      playMove(this.#id, direction);
      keys.shift();
    }
  }

  async #judge(direction: Direction) {
    const position = positionOf(this.#id);
    if (!position?.legal.includes(direction)) return undefined;
    // A coach that fails must not stop the game.
    return adviceOn(await advise(gradesOn(position.board)).catch(() => undefined), direction);
  }
}
