// A reviewed game, one position at a time. The report page and the web app both mount it.

import { drawBoard } from "./board.js";
import { Curve } from "./curve.js";
import { BAD_LUCK, DIRECTIONS, GRADES, movesOf, typed, UNDONE, UNTOLD } from "./data.js";
import { badge, button, make } from "./dom.js";
import { drawMoments } from "./moments.js";
import { drawOdds } from "./odds.js";
import { verdict, whole } from "./wording.js";

/** @typedef {import("./data.js").Data} Data */
/** @typedef {import("./data.js").Move} Move */
/** A move's number, or the last board. @typedef {number | "end"} Place */
/** @typedef {ReturnType<typeof described>} DescribedMove */
/**
 * @typedef {object} Options
 * @property {Place} [move] Where it opens. By default, on the move that mattered most.
 * @property {(move: Place, isJump: boolean) => void} [onMove] A jump deserves an entry in the history.
 * @property {(move: DescribedMove) => void} [onPractise]
 * @property {(move: DescribedMove) => void} [onAnalyse]
 */

/**
 * @param {Data} data
 * @param {Move | undefined} move None for the last board.
 */
function described(data, move) {
  const name = (/** @type {number | null} */ way = null) => (way === null ? null : DIRECTIONS[way]);
  return {
    number: move?.number ?? null,
    board: typed(move?.board ?? data.end, data.columns),
    played: name(move?.played),
    best: name(move?.best),
    grade: move && move.grade !== null ? move.kind.name : null,
    target: move?.target ?? null,
    reason: move?.loss?.reason ?? null,
  };
}

/** The mistakes and blunders, as the hooks get them. @param {Data} data */
export const mistakesOf = (data) => movesOf(data).filter((move) => move.isMistake).map((move) => described(data, move));

/**
 * Fills `root` with the review.
 * @param {HTMLElement} root
 * @param {Data} data
 * @param {Options} options
 */
export const mountReview = (root, data, options = {}) => new ReviewView(root, data, options);

/** @param {Data} data */
function drawHeader(data) {
  const counts = GRADES.map((kind, grade) => badge(kind, ` ${whole(data.counts[grade])}`));
  if (data.untold > 0) counts.push(badge(UNTOLD, ` ${whole(data.untold)}`));
  const title = make("div", {}, make("h1", {}, `Review of ${data.name}`), make("p", {}, data.headline));
  const header = make("header", {}, title);
  if (data.accuracy !== null) {
    header.append(make("p", { class: "review-accuracy" }, make("b", {}, `${Math.floor(data.accuracy)}`), " accuracy"));
  }
  header.append(
    make("p", { class: "review-summary" }, data.summary.join(" ")),
    ...data.notes.map((note) => make("p", { class: "review-note", role: "note" }, note)),
    make("ul", { "aria-label": "Moves by grade" }, ...counts.map((count) => make("li", {}, count))),
  );
  return header;
}

class ReviewView {
  #data;
  #options;
  #moves;
  #curve;
  #element;
  /** The move that is shown; one past the last is the final board. */
  #current = 0;
  /** The one that `onMove` knows of. */
  #reported = 0;
  #listening = new AbortController();
  #resizing = new ResizeObserver(() => this.#curve.draw());
  #board = make("div", { class: "review-stage" });
  #verdict = make("div", { class: "review-verdict", "aria-live": "polite" });
  #odds = make("div", {});
  #slider = /** @type {HTMLInputElement} */ (make("input", { type: "range", min: 0, "aria-label": "Move" }));
  #typed = /** @type {HTMLInputElement} */ (make("input", { readonly: "", "aria-label": "This position, as text" }));
  #copy = button({ title: "Copy this position (C)" }, () => this.#copyPosition());
  #practise = button({}, () => this.#options.onPractise?.(this.#described()), "Practise this move");
  #analyse = button({}, () => this.#options.onAnalyse?.(this.#described()), "Analyse this position");
  /** The buttons that go through the game, with their keys. */
  #steps = [
    { key: "Home", sign: "⇤", name: "First move", isJump: true, to: () => 0 },
    { key: "ArrowLeft", sign: "←", name: "Previous move", isJump: false, to: () => Math.max(this.#current - 1, 0) },
    { key: "ArrowRight", sign: "→", name: "Next move", isJump: false, to: () => Math.min(this.#current + 1, this.#moves.length) },
    { key: "End", sign: "⇥", name: "The end", isJump: true, to: () => this.#moves.length },
    { key: "ArrowUp", sign: "↑ Previous mistake", name: "Previous mistake", isJump: true, to: () => this.#mistakeToward(-1) },
    { key: "ArrowDown", sign: "↓ Next mistake", name: "Next mistake", isJump: true, to: () => this.#mistakeToward(1) },
  ].map((step) => {
    const attributes = { "aria-label": step.name, title: step.name, "aria-keyshortcuts": step.key };
    return { ...step, element: button(attributes, () => this.#go(step.to(), step.isJump), step.sign) };
  });

  /**
   * @param {HTMLElement} root
   * @param {Data} data
   * @param {Options} options
   */
  constructor(root, data, options) {
    this.#data = data;
    this.#options = options;
    this.#moves = movesOf(data);
    this.#curve = new Curve(this.#moves, data);
    this.#slider.max = `${this.#moves.length}`;
    this.#analyse.hidden = !options.onAnalyse;
    this.#element = this.#layOut();
    root.replaceChildren(this.#element);
    this.#listen();
    this.show(options.move);
  }

  /** Shows a move, or with none the one that mattered most. @param {Place} [place] */
  show(place) {
    const number = place ?? this.#data.firstShown ?? 1;
    const at = number === "end" ? -1 : this.#moves.findIndex((move) => move.number >= number);
    this.#reported = at < 0 ? this.#moves.length : at;
    this.#draw(this.#reported);
  }

  destroy() {
    this.#listening.abort();
    this.#resizing.disconnect();
    this.#element.remove();
  }

  #layOut() {
    const [first, previous, next, last, ...mistakes] = this.#steps.map((step) => step.element);
    const position = make("section", { class: "review-position", "aria-label": "The position" },
      this.#board,
      make("nav", { "aria-label": "Moves" }, first, previous, this.#slider, next, last),
      make("nav", { "aria-label": "Mistakes", class: "review-jumps" }, ...mistakes),
    );
    const analysis = make("section", { class: "review-card" },
      this.#verdict,
      this.#odds,
      make("p", { class: "review-actions" }, this.#practise, this.#analyse),
      make("p", { class: "review-actions" }, this.#typed, this.#copy),
    );
    const title = make("h2", {}, `Chance of the next big tile for ${this.#data.player}`);
    const chart = make("section", { class: "review-card" }, title, this.#curve.element);
    chart.hidden = this.#moves.every((move) => move.bestOdds === null);
    const keys = "Keys: ← → step through the moves, ↑ ↓ jump between mistakes, and C copies the position.";
    const meaning = `The odds say how often ${this.#data.player} would go on to make the tile.`;
    return make("div", { class: "review" },
      drawHeader(this.#data),
      make("div", { class: "review-body" }, position, analysis, chart),
      drawMoments(this.#moves, this.#data, (at) => this.#open(at)),
      make("footer", {}, chart.hidden ? keys : `${meaning} ${keys}`),
    );
  }

  #listen() {
    const { signal } = this.#listening;
    const curve = this.#curve.element;
    // A touch that scrolls the page makes no click, so only a mouse drags the cursor.
    curve.addEventListener("click", (event) => this.#open(this.#curve.moveAt(event)));
    curve.addEventListener("pointermove", (event) => {
      if (event.pointerType === "mouse" && event.buttons === 1) this.#draw(this.#curve.moveAt(event, false));
    });
    curve.addEventListener("pointerleave", () => this.#report(true));
    this.#slider.addEventListener("input", () => this.#draw(this.#slider.valueAsNumber));
    this.#slider.addEventListener("change", () => this.#report(true));
    document.addEventListener("keydown", (event) => this.#press(event), { signal });
    document.addEventListener("keyup", () => this.#report(false), { signal });
    this.#resizing.observe(curve);
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const isTyping = event.target instanceof Element && event.target.closest("input:not([type=range]), textarea, select, dialog");
    const hasModifier = event.ctrlKey || event.metaKey || event.altKey;
    if (isTyping || hasModifier || event.defaultPrevented || this.#element.offsetParent === null) return;
    if (event.key.toLowerCase() === "c") this.#copyPosition();
    const step = this.#steps.find(({ key }) => key === event.key);
    if (!step) return;
    event.preventDefault();
    this.#draw(step.to());
    // Browsers limit how often the history may change, so a held key reports when it is let go.
    if (!event.repeat) this.#report(step.isJump);
  }

  /** The nearest mistake or blunder on one side, or else the current move. @param {1 | -1} step */
  #mistakeToward(step) {
    for (let at = this.#current + step; at >= 0 && at < this.#moves.length; at += step) {
      if (this.#moves[at].isMistake) return at;
    }
    return this.#current;
  }

  /** Goes to a move that was picked far from the board, and brings the board into view. @param {number} at */
  #open(at) {
    this.#go(at, true);
    if (this.#board.getBoundingClientRect().top < 0) this.#board.scrollIntoView({ block: "start" });
  }

  /**
   * @param {number} at
   * @param {boolean} isJump
   */
  #go(at, isJump) {
    this.#draw(at);
    this.#report(isJump);
  }

  /** @param {boolean} isJump */
  #report(isJump) {
    if (this.#reported === this.#current) return;
    this.#reported = this.#current;
    this.#options.onMove?.(this.#moves.at(this.#current)?.number ?? "end", isJump);
  }

  #described() {
    return described(this.#data, this.#moves.at(this.#current));
  }

  /** @param {number} at */
  #draw(at) {
    this.#current = at;
    const [data, move] = [this.#data, this.#moves.at(at)];
    const title = move ? `Move ${whole(move.number)}` : "The end";
    this.#board.replaceChildren(drawBoard(move?.board ?? data.end, data.columns, move));
    this.#drawVerdict(title, move);
    this.#odds.replaceChildren(move && move.bestOdds !== null ? drawOdds(move, data.playerName) : "");
    this.#practise.hidden = !this.#options.onPractise || !move?.loss;
    this.#typed.value = this.#described().board;
    this.#copy.textContent = "Copy";
    this.#slider.value = `${at}`;
    this.#slider.setAttribute("aria-valuetext", title);
    for (const { element, to } of this.#steps) element.setAttribute("aria-disabled", `${to() === at}`);
    for (const item of this.#element.querySelectorAll("[aria-current]")) item.removeAttribute("aria-current");
    for (const item of this.#element.querySelectorAll(`li [value="${at}"]`)) item.setAttribute("aria-current", "true");
    this.#curve.moveCursor(at);
  }

  /**
   * @param {string} title
   * @param {Move | undefined} move
   */
  #drawVerdict(title, move) {
    const heading = make("h2", {}, make("span", {}, title));
    if (!move) {
      const ending = this.#data.isLost ? "No move is left." : "The record of the game ends here.";
      this.#verdict.replaceChildren(heading, make("p", {}, ending));
      return;
    }
    heading.append(badge(move.kind));
    if (move.unlucky !== null) heading.append(badge(BAD_LUCK));
    if (move.isUndone) heading.append(badge(UNDONE));
    const decided = move.number === this.#data.decisiveMove ? "This move lost the game. " : "";
    this.#verdict.replaceChildren(heading, make("p", {}, decided + verdict(move)));
    const reason = move.loss?.reason;
    if (reason) this.#verdict.append(make("p", { class: "review-reason", "data-kind": move.kind.name }, reason));
  }

  async #copyPosition() {
    try {
      await navigator.clipboard.writeText(this.#typed.value);
      this.#copy.textContent = "Copied";
    } catch {
      // Browsers may refuse the clipboard to a page that is not on https.
      this.#typed.select();
      this.#copy.textContent = "Press Ctrl+C";
    }
  }
}
