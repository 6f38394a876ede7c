/**
 * Runs in every frame, before the page's own scripts.
 * @param {{ speedsUp: boolean, swipes: boolean }} settings
 */
export default function ({ speedsUp, swipes }) {
  /**
   * Keeps moves from scrolling the board away. It acts after the game's own listeners, some of
   * which skip an event that was prevented.
   * @type {(type: string, isMove: (event: Event) => boolean) => void}
   */
  const preventScrolling = (type, isMove) => {
    /** @type {(event: Event) => void} */
    const prevent = (event) => {
      if (event.cancelable && isMove(event)) event.preventDefault();
    };
    const listenLast = () => {
      removeEventListener(type, prevent);
      addEventListener(type, prevent, { passive: false });
    };
    addEventListener(type, listenLast, { capture: true, passive: false });
  };
  preventScrolling("keydown", (event) => {
    const [target] = event.composedPath();
    const isTyping = target instanceof Element && target.matches(":read-write, input, select");
    return event instanceof KeyboardEvent && event.key?.startsWith("Arrow") && !isTyping;
  });
  if (swipes) preventScrolling("touchmove", () => true);

  if (speedsUp) {
    // The playback rate of animations would also scale the time that a game's own loop is told.
    const request = requestAnimationFrame.bind(window);
    let frame = { scaled: Number.NaN, real: 0 };
    window.requestAnimationFrame = (callback) =>
      request((scaled) => {
        if (scaled !== frame.scaled) frame = { scaled, real: performance.now() };
        callback(frame.real);
      });
  }
}
