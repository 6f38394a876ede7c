// A small 2048 in the classic colours. It shares nothing with the player but pixels and keys.

/** @typedef {{ value: number, element: HTMLElement }} Tile */

/** From 2 to 2048; the last is for every tile above. */
const COLOURS = [
  "#eee4da", "#ede0c8", "#f2b179", "#f59563", "#f67c5f", "#f65e3b",
  "#edcf72", "#edcc61", "#edc850", "#edc53f", "#edc22e", "#3c3a32",
];
/** By the number of digits. */
const FONT_SIZES = ["2.6em", "2.6em", "2.1em", "1.6em", "1.3em", "1.1em"];
const FOUR_CHANCE = Number(new URLSearchParams(location.search).get("four-chance") ?? 0.1);
const STEPS = [0, 1, 2, 3];

/**
 * For each key, the cell that is `step` cells from the edge that tiles slide toward.
 * @type {Map<string, (line: number, step: number) => number>}
 */
const CELL_ALONG = new Map([
  ["ArrowUp", (line, step) => 4 * step + line],
  ["ArrowDown", (line, step) => 4 * (3 - step) + line],
  ["ArrowLeft", (line, step) => 4 * line + step],
  ["ArrowRight", (line, step) => 4 * line + 3 - step],
]);

const board = /** @type {HTMLElement} */ (document.getElementById("board"));
const scoreLine = /** @type {HTMLElement} */ (document.getElementById("status"));

/** @type {(Tile | undefined)[]} */
let tiles = [];
/**
 * The halves of merged tiles, which stay beneath them until the next move.
 * @type {Tile[]}
 */
let spent = [];
let score = 0;

/** @type {(element: HTMLElement, cell: number) => void} */
function place(element, cell) {
  element.style.setProperty("--row", String(Math.floor(cell / 4)));
  element.style.setProperty("--column", String(cell % 4));
}

/** @type {(className: string, cell: number) => HTMLElement} */
function addSquare(className, cell) {
  const element = document.createElement("div");
  element.className = className;
  place(element, cell);
  return board.appendChild(element);
}

/** @type {(value: number, cell: number) => Tile} */
function addTile(value, cell) {
  const element = addSquare("tile arriving", cell);
  element.textContent = String(value);
  element.style.background = COLOURS[Math.min(Math.log2(value), COLOURS.length) - 1];
  element.style.color = value <= 4 ? "#776e65" : "#f9f6f2";
  element.style.fontSize = FONT_SIZES[String(value).length - 1];
  return { value, element };
}

/** @type {() => void} */
function spawn() {
  const empty = [...Array(16).keys()].filter((cell) => !tiles[cell]);
  const cell = empty[Math.floor(Math.random() * empty.length)];
  tiles[cell] = addTile(Math.random() < FOUR_CHANCE ? 4 : 2, cell);
  scoreLine.textContent = `Score ${score}`;
}

/** @type {(cellAlong: (line: number, step: number) => number) => void} */
function move(cellAlong) {
  for (const tile of spent) tile.element.remove();
  for (const tile of tiles) tile?.element.classList.remove("arriving");
  spent = [];
  const before = tiles;
  tiles = [];
  for (const line of STEPS) {
    const queue = STEPS.flatMap((step) => before[cellAlong(line, step)] ?? []);
    for (let step = 0; queue.length > 0; step++) {
      const cell = cellAlong(line, step);
      const group = queue.splice(0, queue[0].value === queue[1]?.value ? 2 : 1);
      for (const tile of group) place(tile.element, cell);
      tiles[cell] = group[0];
      if (group.length === 2) {
        spent.push(...group);
        score += 2 * group[0].value;
        tiles[cell] = addTile(2 * group[0].value, cell);
      }
    }
  }
  if (tiles.some((tile, cell) => tile !== before[cell])) spawn();
}

/** @type {() => void} */
function start() {
  board.replaceChildren();
  for (let cell = 0; cell < 16; cell++) addSquare("cell", cell);
  tiles = [];
  score = 0;
  spawn();
  spawn();
}

addEventListener("keydown", (event) => {
  const cellAlong = CELL_ALONG.get(event.key);
  if (cellAlong) {
    event.preventDefault();
    move(cellAlong);
  } else if (event.key === "r") {
    start();
  }
});

start();
requestAnimationFrame(() => fetch("shown"));
