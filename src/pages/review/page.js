// The page of `review --report`. Its address names the move, so links, Back and Reload find it.

import { mountReview } from "./view.js";

function placeInAddress() {
  const [, move] = /^#move=(\d+|end)$/.exec(location.hash) ?? [];
  return move === undefined || move === "end" ? move : Number(move);
}

const view = mountReview(
  /** @type {HTMLElement} */ (document.querySelector("main")),
  JSON.parse(document.getElementById("data")?.textContent ?? ""),
  {
    move: placeInAddress(),
    onMove: (move, isJump) => history[isJump ? "pushState" : "replaceState"](null, "", `#move=${move}`),
  },
);
addEventListener("hashchange", () => view.show(placeInAddress()));
