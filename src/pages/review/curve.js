// The odds through a game. Each target has a stretch of its own, and each mistake a tick below.

import { BAD_LUCK, BLUNDER, exponentsOf } from "./data.js";
import { make } from "./dom.js";
import { percent, whole } from "./wording.js";

/** @typedef {import("./data.js").Move} Move */
/** @typedef {{x: number, y: number, at: number, kind: import("./data.js").Kind}} Mark */

/** In pixels: the plot's edges, the lane of the mistakes' ticks, and the height of it all. */
const PLOT = { left: 48, right: 10, top: 22, bottom: 158, laneTop: 176, laneBottom: 190, height: 210 };
/** The least room between two marks, two numbers of moves, and two targets, in pixels. */
const GAPS = { mark: 20, number: 70, target: 62 };
/** How far from a mark or a tick a finger may land, in pixels. */
const REACH = 14;
const GRID_ODDS = [0, 0.01, 0.1, 0.5, 0.9, 0.99, 1];
/** Added to both sides of the log-odds, which keeps 0% and 100% on the scale. */
const SOFTENING = 0.004;

/** On a scale of log-odds, a fall from 2% to 1% shows, and so does one from 99% to 98%. @param {number} odds */
function yOf(odds) {
  const scaled = (/** @type {number} */ chance) => Math.log((chance + SOFTENING) / (1 - chance + SOFTENING));
  return PLOT.bottom - ((PLOT.bottom - PLOT.top) * (1 + scaled(odds) / scaled(1))) / 2;
}

/**
 * The runs of moves that have one target.
 * @param {Move[]} moves
 * @param {string} end
 */
function stretchesOf(moves, end) {
  const starts = moves.filter((move) => move.at === 0 || move.target !== moves[move.at - 1].target);
  return starts.map(({ at, target }, index) => {
    const next = starts[index + 1];
    const largest = 2 ** Math.max(...exponentsOf(next?.board ?? end));
    return { from: at, to: next?.at ?? moves.length, target, isMade: target !== null && largest >= target };
  });
}

export class Curve {
  element = make("svg", {
    class: "review-curve",
    height: PLOT.height,
    role: "img",
    "aria-label": "The odds at each move. The slider and the list of mistakes pick a move too.",
  });
  #cursor = make("line", { class: "review-cursor", y1: PLOT.top, y2: PLOT.laneBottom });
  #width = 0;
  #current = 0;
  /** @type {Mark[]} */
  #marks = [];
  #moves;
  #data;

  /**
   * @param {Move[]} moves
   * @param {import("./data.js").Data} data
   */
  constructor(moves, data) {
    this.#moves = moves;
    this.#data = data;
  }

  /** @param {number} at */
  #xOf(at) {
    return PLOT.left + (this.#width * at) / Math.max(this.#moves.length, 1);
  }

  /** @param {number} at */
  moveCursor(at) {
    this.#current = at;
    for (const end of ["x1", "x2"]) this.#cursor.setAttribute(end, `${this.#xOf(at)}`);
  }

  /** The move under the pointer, or that of a mark or a tick within its reach. @param {MouseEvent} event */
  moveAt(event, snaps = true) {
    const box = this.element.getBoundingClientRect();
    const [x, y] = [event.clientX - box.left, event.clientY - box.top];
    const isInLane = y > PLOT.laneTop - 2;
    const places = isInLane
      ? this.#moves.filter((move) => move.isMistake).map(({ at }) => ({ at, x: this.#xOf(at), y }))
      : this.#marks;
    const reached = places
      .map((place) => ({ at: place.at, distance: Math.hypot(place.x - x, place.y - y) }))
      .filter(({ distance }) => snaps && distance <= REACH)
      .sort((one, other) => one.distance - other.distance);
    const under = Math.round(((x - PLOT.left) / this.#width) * this.#moves.length);
    return reached[0]?.at ?? Math.min(Math.max(under, 0), this.#moves.length);
  }

  draw() {
    this.#width = Math.max(this.element.clientWidth - PLOT.left - PLOT.right, 1);
    this.#marks = this.#placeMarks();
    const marks = this.#marks.map(({ x, y, at, kind }) => {
      const attributes = { class: "review-mark", "data-kind": kind.name, "data-move": this.#moves[at].number };
      return make("g", attributes, make("circle", { cx: x, cy: y, r: 9 }), make("text", { x, y: y + 4 }, kind.sign));
    });
    this.element.replaceChildren(...this.#grid(), ...this.#stretches(), ...this.#ticks(), this.#cursor, ...marks);
    this.moveCursor(this.#current);
  }

  #grid() {
    const right = PLOT.left + this.#width;
    const parts = GRID_ODDS.flatMap((odds) => [
      make("line", { class: "review-grid", x1: PLOT.left, x2: right, y1: yOf(odds), y2: yOf(odds) }),
      make("text", { x: PLOT.left - 5, y: yOf(odds) + 4, "text-anchor": "end" }, percent(odds).replace(".0", "")),
    ]);
    const least = Math.max(((this.#moves.at(-1)?.number ?? 0) * GAPS.number) / this.#width, 1);
    const power = 10 ** Math.floor(Math.log10(least));
    const step = power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
    for (const { number, at } of this.#moves.filter((move) => move.number % step === 0)) {
      const x = this.#xOf(at);
      if (x < right - 12) parts.push(make("text", { x, y: PLOT.height - 5, "text-anchor": "middle" }, whole(number)));
    }
    return parts;
  }

  /** No line joins two stretches, since a new target's lower odds are no loss. */
  #stretches() {
    let labelEdge = this.#xOf(this.#moves.length) + PLOT.right;
    // From the last one back, since the late targets matter most where their labels lack room.
    return stretchesOf(this.#moves, this.#data.end).reverse().flatMap(({ from, to, target, isMade }) => {
      // A long game has many moves to a pixel, and the lowest odds among them matter.
      /** @type {Map<number, number>} */
      const lowest = new Map();
      for (const move of this.#moves.slice(from, to)) {
        const [x, odds] = [Math.round(this.#xOf(move.at)), move.playedOdds ?? move.bestOdds];
        if (odds !== null) lowest.set(x, Math.min(lowest.get(x) ?? 1, odds));
      }
      if (lowest.size === 0) return [];
      const [left, right, points] = [this.#xOf(from), this.#xOf(to), [...lowest]];
      if (isMade) points.push([right, 1]);
      else if (to === this.#moves.length && this.#data.isLost) points.push([right, 0]);
      const line = `M${points.map(([x, odds]) => `${x.toFixed(1)},${yOf(odds).toFixed(1)}`).join(" ")}`;
      const parts = [
        make("path", { class: "review-area", d: `${line}V${PLOT.bottom}H${left}Z` }),
        make("path", { class: "review-line", d: line }),
      ];
      if (isMade) parts.push(make("circle", { class: "review-made", cx: right, cy: PLOT.top, r: 3.5 }));
      const x = Math.min(right, labelEdge);
      if (x > left && x >= GAPS.target) {
        const label = isMade ? `✓ ${target}` : `${target}`;
        parts.push(make("text", { class: isMade ? "review-made" : "", x, y: 12, "text-anchor": "end" }, label));
        labelEdge = x - GAPS.target;
      }
      return parts;
    });
  }

  #ticks() {
    const mistakes = this.#moves.filter((move) => move.isMistake);
    const lane = { x: PLOT.left, y: PLOT.laneTop, width: this.#width, height: PLOT.laneBottom - PLOT.laneTop };
    const tick = (/** @type {Move} */ move) =>
      `M${this.#xOf(move.at).toFixed(1)},${PLOT.laneBottom}v${-lane.height / (move.grade === BLUNDER ? 1 : 2)}`;
    const ticks = ["mistake", "blunder"].map((name) => {
      const d = mistakes.filter((move) => move.kind.name === name).map(tick).join("");
      return make("path", { class: "review-ticks", "data-kind": name, d });
    });
    const label = make("text", { x: PLOT.left - 5, y: PLOT.laneBottom - 3, "text-anchor": "end" }, "mistakes");
    return [make("rect", { class: "review-lane", ...lane }), label, ...ticks];
  }

  /** The moves that mattered most, each where it has room. The gravest get it first. */
  #placeMarks() {
    const { decisiveMove, worstMoves, worstLuck } = this.#data;
    const among = (/** @type {(number | null)[]} */ numbers) =>
      this.#moves.filter((move) => numbers.includes(move.number));
    const worst = among(worstMoves).sort((one, other) => (other.grade ?? 0) - (one.grade ?? 0));
    const falls = [
      ...[...among([decisiveMove]), ...worst].map(({ at, kind, playedOdds }) => ({ at, kind, odds: playedOdds })),
      ...among(worstLuck).map(({ at, unlucky }) => ({ at, kind: BAD_LUCK, odds: unlucky })),
    ];
    /** @type {Mark[]} */
    const placed = [];
    for (const { at, kind, odds } of falls) {
      const [x, y] = [this.#xOf(at), yOf(odds ?? 0) + 6];
      if (placed.every((other) => Math.hypot(other.x - x, other.y - y) >= GAPS.mark)) placed.push({ x, y, at, kind });
    }
    return placed;
  }
}
