import { useLayoutEffect } from "preact/hooks";
import type { Direction } from "./wasm/protocol.ts";

/** By the key's place, so that WASD is the same cross on every layout. */
const MOVE_KEYS: Record<string, Direction> = {
  ArrowUp: "up",
  ArrowDown: "down",
  ArrowLeft: "left",
  ArrowRight: "right",
  KeyW: "up",
  KeyS: "down",
  KeyA: "left",
  KeyD: "right",
};

export const isTyping = ({ target }: Event) =>
  target instanceof Element && target.matches("input:not([type=file]), select, textarea");

/** Listens for the keys of the moves, and for `shortcuts`, which are named in lower case. */
export function useKeys(
  onMove: ((direction: Direction) => void) | undefined,
  shortcuts: Record<string, () => void> = {},
) {
  useLayoutEffect(() => {
    const listener = (event: KeyboardEvent) => {
      if (isTyping(event) || event.ctrlKey || event.metaKey || event.altKey) return;
      const direction = onMove && (MOVE_KEYS[event.key] ?? MOVE_KEYS[event.code]);
      const shortcut = shortcuts[event.key.toLowerCase()];
      if (!direction && !shortcut) return;
      event.preventDefault();
      if (!direction) shortcut?.();
      // A key that is held must not play through a warning.
      else if (!event.repeat) onMove(direction);
    };
    document.addEventListener("keydown", listener);
    return () => document.removeEventListener("keydown", listener);
  });
}
