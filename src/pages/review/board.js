// A board of any size, with the played and the best move at its edges.

import { ARROWS, DIRECTIONS, exponentsOf, GRADES, typed } from "./data.js";
import { make } from "./dom.js";

/** For an empty cell, the tiles from 2 to 2048, and all above. */
const TILE_COLOURS = [
  "#cdc0b4", "#eee4da", "#ede0c8", "#f2b179", "#f59563", "#f67c5f", "#f6694a",
  "#edcf72", "#edcc61", "#edc850", "#edc53f", "#edc22e", "#3c3a32",
];

/** @param {number} exponent */
function tile(exponent) {
  const value = exponent ? `${2 ** exponent}` : "";
  const element = make("div", {}, value);
  const colour = Math.min(exponent, TILE_COLOURS.length - 1);
  element.style.background = TILE_COLOURS[colour];
  if (colour === TILE_COLOURS.length - 1) element.style.color = "#f9f6f2";
  element.style.setProperty("--digits", `${value.length || 1}`);
  return element;
}

/**
 * @param {number} way
 * @param {import("./data.js").Kind} kind
 * @param {string} word
 */
function arrow(way, kind, word) {
  const attributes = { class: `review-arrow review-${word}`, "data-way": DIRECTIONS[way], "data-kind": kind.name };
  return make("span", { ...attributes, "aria-hidden": "true" }, make("span", {}, ARROWS[way]), ` ${word}`);
}

/**
 * @param {string} board
 * @param {number} columns
 * @param {import("./data.js").Move | undefined} move
 */
export function drawBoard(board, columns, move) {
  const label = typed(board, columns).replaceAll("/", ", ");
  const grid = make("div", { class: "review-board", role: "img", "aria-label": label }, ...exponentsOf(board).map(tile));
  const frame = make("div", { class: "review-frame" }, grid);
  frame.style.setProperty("--columns", `${columns}`);
  frame.style.setProperty("--rows", `${board.length / columns}`);
  if (move && move.played !== null) frame.append(arrow(move.played, move.kind, "played"));
  if (move && move.best !== null && move.best !== move.played) frame.append(arrow(move.best, GRADES[0], "best"));
  return frame;
}
