// Draws a reviewed game, one position at a time.

/**
 * A move as the page stores it: its number, board, the played and the best direction, the target,
 * each direction's odds, its grade, the odds after an unlucky new tile, its flags, and whether each
 * direction is legal. Odds that are unknown are null.
 * @typedef {[number, string, number | null, number | null, number | null, (number | null)[],
 *   number | null, number | null, number, number[]]} Row
 * @typedef {{moves: Row[], end: string, isLost: boolean, counts: number[], untold: number,
 *   noOddsReasons: string[], worstMoves: number[], worstLuck: number[]}} Data
 * @typedef {{name: string, label: string, sign: string}} Kind
 */

const DIRECTIONS = ["up", "down", "left", "right"];
const ARROWS = ["▲", "▼", "◀", "▶"];
/** Each has a sign, so that colour is never the only clue. @type {Kind[]} */
const GRADES = [
  { name: "best", label: "best", sign: "★" },
  { name: "good", label: "good", sign: "✓" },
  { name: "inaccuracy", label: "inaccuracy", sign: "?!" },
  { name: "mistake", label: "mistake", sign: "?" },
  { name: "blunder", label: "blunder", sign: "??" },
];
const BAD_LUCK = { name: "luck", label: "bad luck", sign: "↯" };
const UNTOLD = { name: "untold", label: "unknown", sign: "…" };
const UNGRADED = { name: "untold", label: "no grade", sign: "–" };
const [GOOD, MISTAKE] = [1, 3];
const [UNDONE, HAS_GAP] = [1, 2];
const TILE_COLOURS = [
  "#cdc0b4", "#eee4da", "#ede0c8", "#f2b179", "#f59563", "#f67c5f", "#f6694a",
  "#edcf72", "#edcc61", "#edc850", "#edc53f", "#edc22e", "#3c3a32",
];
/** The room around the curve, and the least between two of its marks, in pixels. */
const CHART = { left: 38, right: 10, top: 18, bottom: 20, markGap: 16, tickGap: 80 };

/** @param {string} id */
const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));
/** @type {Data} */
const data = JSON.parse(byId("data").textContent ?? "");
const moves = data.moves.map(([number, board, played, best, target, odds, grade, unlucky, flags, legal]) => {
  const oddsOf = (/** @type {number | null} */ way) => (way === null ? 0 : (odds[way] ?? 0));
  const [playedOdds, bestOdds] = [oddsOf(played), oddsOf(best)];
  return { number, board, played, best, target, odds, grade, unlucky, flags, legal, playedOdds, bestOdds };
});
/** @typedef {(typeof moves)[number]} Move */
const slider = /** @type {HTMLInputElement} */ (byId("slider"));
const typed = /** @type {HTMLInputElement} */ (byId("typed"));
/** The move that is shown; one past the last is the final board. */
let current = 0;

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function make(tag, attributes, ...children) {
  const isDrawing = ["path", "line", "text"].includes(tag);
  const space = isDrawing ? "http://www.w3.org/2000/svg" : "http://www.w3.org/1999/xhtml";
  const element = document.createElementNS(space, tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
  element.append(...children);
  return element;
}

/** @param {Kind} kind */
const badge = (kind, more = "") =>
  make("span", { class: `badge ${kind.name}` }, `${kind.sign} ${kind.label}${more}`);
/** @param {Move} move */
const kindOf = (move) => (move.grade !== null ? GRADES[move.grade] : move.played === null ? UNTOLD : UNGRADED);
/** @param {number} count */
const whole = (count) => count.toLocaleString("en");

/** @param {number} odds */
function percent(odds) {
  if (odds === 0 || odds === 1) return `${100 * odds}%`;
  if (odds < 0.001) return "under 0.1%";
  if (odds >= 0.999) return "over 99.9%";
  return `${(100 * odds).toFixed(odds < 0.095 || odds >= 0.95 ? 1 : 0)}%`;
}

/** Near 100%, the risk tells more. @param {number} odds */
function chance(odds) {
  if (odds < 0.99 || odds === 1) return percent(odds);
  const games = Number((1 / (1 - odds)).toPrecision(2));
  return games > 1e6 ? "risk < 1 in a million" : `risk 1 in ${whole(games)}`;
}

/** @param {string} hex */
function drawBoard(hex) {
  const exponents = [...hex].map((digit) => Number.parseInt(digit, 36));
  const values = exponents.map((exponent) => (exponent ? `${2 ** exponent}` : ""));
  const tiles = exponents.map((exponent, cell) => {
    const size = Math.min(9.5, 27 / values[cell].length);
    const ink = exponent > 11 ? "color: #f9f6f2;" : "";
    const style = `background: ${TILE_COLOURS[Math.min(exponent, 12)]}; font-size: ${size}cqw; ${ink}`;
    return make("div", { style }, values[cell]);
  });
  const rows = [0, 4, 8, 12].map((first) => values.slice(first, first + 4).map((value) => value || 0));
  typed.value = rows.map((row) => row.join(" ")).join("/");
  byId("board").replaceChildren(...tiles);
  byId("board").setAttribute("aria-label", rows.map((row) => row.join(" ")).join(", "));
}

/**
 * @param {string} id
 * @param {number | null} way
 * @param {Kind} kind
 * @param {string} word
 */
function drawArrow(id, way, kind, word) {
  const arrow = byId(id);
  arrow.hidden = way === null;
  if (way === null) return;
  arrow.className = `arrow ${DIRECTIONS[way]} ${kind.name}`;
  const head = make("span", { style: "writing-mode: horizontal-tb" }, ARROWS[way]);
  arrow.replaceChildren(head, ` ${word}`);
}

/** @param {Move} move */
function verdict({ played, best, grade, target, playedOdds, bestOdds, unlucky, flags }) {
  const sentences = [];
  if (played === null || best === null) {
    sentences.push("The boards that were seen do not show which move was made.");
  } else if (grade === null) {
    sentences.push(`You played ${DIRECTIONS[played]}. The best move was ${DIRECTIONS[best]}.`, ...data.noOddsReasons);
  } else {
    const [yours, better] = [DIRECTIONS[played], DIRECTIONS[best]];
    const costly = `You played ${yours}, leaving the chance of ${target} at ${percent(playedOdds)}. Better was ${better}, with ${percent(bestOdds)}.`;
    const fine = [`You played ${yours}, the best move.`, `You played ${yours}, about as good as ${better}.`];
    sentences.push(grade > GOOD ? costly : fine[grade]);
  }
  if (unlucky !== null) {
    sentences.push(`The new tile then took the odds from ${percent(playedOdds)} to ${percent(unlucky)}.`);
  }
  if (flags & HAS_GAP) sentences.push("Some boards after it were missed.");
  if (flags & UNDONE) sentences.push("It was undone.");
  return sentences.join(" ");
}

/** @param {Move | undefined} move */
function oddsRows(move) {
  return DIRECTIONS.map((name, way) => {
    const odds = move?.odds[way] ?? null;
    const [isPlayed, isBest] = [way === move?.played, way === move?.best];
    const notes = [isPlayed && "played", isBest && "best"].filter(Boolean).join(", ");
    const kind = move && isPlayed ? kindOf(move).name : isBest ? "best" : "";
    const bar = make("div", { class: "bar", style: `--odds: ${100 * (odds ?? 0)}%` });
    return make(
      "tr",
      { class: kind },
      make("th", { scope: "row" }, `${ARROWS[way]} ${name} `, make("small", {}, notes)),
      make("td", {}, odds === null ? "" : bar),
      make("td", {}, odds === null ? make("small", {}, move?.legal[way] ? "" : "illegal") : chance(odds)),
    );
  });
}

/** The nearest mistake or blunder on one side, if there is one. @param {1 | -1} step */
function mistakeToward(step) {
  const isThere = (/** @type {Move} */ move, /** @type {number} */ at) =>
    (move.grade ?? 0) >= MISTAKE && (at - current) * step > 0;
  const at = step > 0 ? moves.findIndex(isThere) : moves.map(isThere).lastIndexOf(true);
  return at < 0 ? current : at;
}

/** Where each button leads. @type {Record<string, () => number>} */
const JUMPS = {
  first: () => 0,
  previous: () => Math.max(current - 1, 0),
  next: () => Math.min(current + 1, moves.length),
  last: () => moves.length,
  "previous-mistake": () => mistakeToward(-1),
  "next-mistake": () => mistakeToward(1),
};
/** @type {Record<string, string>} */
const KEYS = {
  Home: "first",
  ArrowLeft: "previous",
  ArrowRight: "next",
  End: "last",
  ArrowUp: "previous-mistake",
  ArrowDown: "next-mistake",
  c: "copy",
};

/** @param {number} at */
function show(at) {
  current = at;
  const move = moves.at(at);
  const title = move ? `Move ${whole(move.number)}` : "The end";
  drawBoard(move?.board ?? data.end);
  drawArrow("played-arrow", move?.played ?? null, move ? kindOf(move) : UNTOLD, "played");
  drawArrow("best-arrow", move && move.best !== move.played ? move.best : null, GRADES[0], "best");
  byId("number").textContent = title;
  const kinds = move ? [kindOf(move), ...(move.unlucky === null ? [] : [BAD_LUCK])] : [];
  byId("grade").replaceChildren(...kinds.flatMap((kind) => [badge(kind), " "]));
  const ending = data.isLost ? "No move is left." : "The record of the game ends here.";
  byId("verdict").textContent = move ? verdict(move) : ending;
  byId("odds").style.visibility = move ? "" : "hidden";
  byId("target").textContent = move?.target ? `Chance of ${move.target}` : "";
  byId("odds-rows").replaceChildren(...oddsRows(move));
  byId("copy").textContent = "Copy";
  slider.value = `${at}`;
  slider.setAttribute("aria-valuetext", title);
  for (const [id, jump] of Object.entries(JUMPS)) {
    byId(id).setAttribute("aria-disabled", `${jump() === at}`);
  }
  for (const button of byId("moment-list").querySelectorAll("button")) {
    button.setAttribute("aria-current", `${button.value === `${at}`}`);
  }
  drawCursor();
}

const chartWidth = () => byId("curve").clientWidth - CHART.left - CHART.right;
/** @param {number} at */
const xOf = (at) => CHART.left + (chartWidth() * at) / Math.max(moves.length, 1);
const cursor = make("line", { class: "cursor", y1: 0, y2: "100%" });

function drawCursor() {
  for (const end of ["x1", "x2"]) cursor.setAttribute(end, `${xOf(current)}`);
}

/** The gravest moves first, each where it has room. @param {(odds: number) => number} yOf */
function marks(yOf) {
  const falls = moves.flatMap((move, at) => [
    { at, kind: kindOf(move), odds: move.playedOdds, fall: (move.grade ?? 0) >= MISTAKE ? move.bestOdds - move.playedOdds : 0 },
    { at, kind: BAD_LUCK, odds: move.unlucky ?? 0, fall: move.playedOdds - (move.unlucky ?? 1) },
  ]);
  /** @type {{x: number, y: number, kind: Kind}[]} */
  const placed = [];
  for (const { at, kind, odds } of falls.filter(({ fall }) => fall > 0).sort((a, b) => b.fall - a.fall)) {
    const [x, y] = [xOf(at), yOf(odds) + 13];
    if (placed.every((other) => Math.hypot(other.x - x, other.y - y) > CHART.markGap)) {
      placed.push({ x, y, kind });
    }
  }
  return placed.map(({ x, y, kind }) => make("text", { class: `mark ${kind.name}`, x, y }, kind.sign));
}

function drawCurve() {
  const [width, bottom] = [chartWidth(), byId("curve").clientHeight - CHART.bottom];
  const yOf = (/** @type {number} */ odds) => bottom - (bottom - CHART.top) * odds;
  const parts = [0, 0.5, 1].flatMap((odds) => [
    make("line", { class: "grid", x1: CHART.left, x2: CHART.left + width, y1: yOf(odds), y2: yOf(odds) }),
    make("text", { x: CHART.left - 6, y: yOf(odds) + 4, "text-anchor": "end" }, percent(odds)),
  ]);
  const least = Math.max((moves.length * CHART.tickGap) / width, 1);
  const power = 10 ** Math.floor(Math.log10(least));
  const tick = power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
  let freeFrom = 0;
  // A long game has many moves to a pixel, and the lowest odds among them matter.
  /** @type {Map<number, number>} */
  const lowest = new Map();
  moves.forEach((move, at) => {
    const x = Math.round(CHART.left + (width * at) / moves.length);
    const odds = move.odds[move.played ?? -1] ?? move.odds[move.best ?? -1] ?? null;
    if (odds !== null) lowest.set(x, Math.min(lowest.get(x) ?? 1, odds));
    if (move.number % tick === 0 && x < width + CHART.left - 12) {
      parts.push(make("text", { x, y: bottom + 15, "text-anchor": "middle" }, whole(move.number)));
    }
    if (move.target !== null && move.target !== moves[at - 1]?.target) {
      parts.push(make("line", { class: "grid", x1: x, x2: x, y1: 2, y2: bottom }));
      if (x >= freeFrom && x < width) {
        parts.push(make("text", { x: x + 4, y: 11 }, `${move.target}`));
        freeFrom = x + 44;
      }
    }
  });
  if (data.isLost && lowest.size > 0) lowest.set(CHART.left + width, 0);
  const points = [...lowest].map(([x, odds]) => `${x},${yOf(odds).toFixed(1)}`).join(" ");
  if (lowest.size > 0) {
    const corners = `${[...lowest.keys()].pop()},${bottom} ${CHART.left},${bottom}`;
    parts.push(make("path", { class: "area", d: `M${points} ${corners}` }));
    parts.push(make("path", { class: "line", d: `M${points}` }));
  }
  byId("curve").replaceChildren(...parts, cursor, ...marks(yOf));
  drawCursor();
}

function listMoments() {
  const items = moves.flatMap((move, at) => {
    /** @type {(kind: Kind, before: number, after: number) => Element} */
    const item = (kind, before, after) => {
      const fall = make("small", {}, `${percent(before).replace("%", "")} → ${percent(after)}`);
      const button = make("button", { value: at }, whole(move.number), badge(kind), fall);
      button.addEventListener("click", () => show(at));
      return make("li", {}, button);
    };
    return [
      ...(data.worstMoves.includes(move.number) ? [item(kindOf(move), move.bestOdds, move.playedOdds)] : []),
      ...(data.worstLuck.includes(move.number) ? [item(BAD_LUCK, move.playedOdds, move.unlucky ?? 0)] : []),
    ];
  });
  const isGraded = moves.some((move) => move.grade !== null);
  if (items.length === 0 && isGraded) items.push(make("li", {}, "No move was worse than good."));
  items.push(...data.noOddsReasons.map((reason) => make("li", {}, reason)));
  byId("moment-list").replaceChildren(...items);
}

async function copy() {
  const button = byId("copy");
  try {
    await navigator.clipboard.writeText(typed.value);
    button.textContent = "Copied";
  } catch {
    // Browsers may refuse the clipboard to a page that is not on https.
    typed.select();
    button.textContent = "Press Ctrl+C";
  }
}

/** @param {PointerEvent} event */
function pick(event) {
  if (event.buttons !== 1) return;
  const x = event.clientX - byId("curve").getBoundingClientRect().left;
  const at = Math.round(((x - CHART.left) / chartWidth()) * moves.length);
  show(Math.min(Math.max(at, 0), moves.length));
}

for (const [id, jump] of Object.entries(JUMPS)) byId(id).addEventListener("click", () => show(jump()));
byId("copy").addEventListener("click", copy);
byId("curve").addEventListener("pointerdown", pick);
byId("curve").addEventListener("pointermove", pick);
slider.addEventListener("input", () => show(slider.valueAsNumber));
document.addEventListener("keydown", (event) => {
  if (!Object.hasOwn(KEYS, event.key) || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  byId(KEYS[event.key]).click();
});
addEventListener("resize", drawCurve);

slider.max = `${moves.length}`;
const counts = GRADES.map((kind, grade) => badge(kind, ` ${whole(data.counts[grade])}`));
if (data.untold > 0) counts.push(badge(UNTOLD, ` ${whole(data.untold)}`));
byId("counts").replaceChildren(...counts.map((count) => make("li", {}, count)));
listMoments();
drawCurve();
show(0);
