// A small 2048 in the classic colours. It shares nothing with the player but pixels and keys.

/** @typedef {{ value: number, element: HTMLElement }} Tile */

/** From 2 to 2048; the last is for every tile above. */
const COLOURS = [
  "#eee4da", "#ede0c8", "#f2b179", "#f59563", "#f67c5f", "#f65e3b",
  "#edcf72", "#edcc61", "#edc850", "#edc53f", "#edc22e", "#3c3a32",
];
/** By the number of digits. */
const FONT_SIZES = ["2.6em", "2.6em", "2.1em", "1.6em", "1.3em", "1.1em", "0.95em", "0.85em"];
const SETTINGS = new URLSearchParams(location.search);
const FOUR_CHANCE = Number(SETTINGS.get("four-chance") ?? 0.1);
const [ROWS, COLUMNS] = (SETTINGS.get("size") ?? "4x4").split("x").map(Number);

/** @type {(length: number) => number[]} */
const range = (length) => [...Array(length).keys()];
const CELLS = range(ROWS * COLUMNS);
const UPWARD = range(COLUMNS).map((column) => range(ROWS).map((row) => COLUMNS * row + column));
const LEFTWARD = range(ROWS).map((row) => range(COLUMNS).map((column) => COLUMNS * row + column));

/** For each key, the cells of each line, from the edge that tiles slide toward. */
const LINES = new Map([
  ["ArrowUp", UPWARD],
  ["ArrowDown", UPWARD.map((line) => [...line].reverse())],
  ["ArrowLeft", LEFTWARD],
  ["ArrowRight", LEFTWARD.map((line) => [...line].reverse())],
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
  element.style.setProperty("--row", String(Math.floor(cell / COLUMNS)));
  element.style.setProperty("--column", String(cell % COLUMNS));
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
  element.style.fontSize = FONT_SIZES[Math.min(String(value).length, FONT_SIZES.length) - 1];
  return { value, element };
}

/** @type {() => void} */
function spawn() {
  const empty = CELLS.filter((cell) => !tiles[cell]);
  const cell = empty[Math.floor(Math.random() * empty.length)];
  tiles[cell] = addTile(Math.random() < FOUR_CHANCE ? 4 : 2, cell);
  scoreLine.textContent = `Score ${score}`;
}

/** @type {(lines: number[][]) => void} */
function move(lines) {
  for (const tile of spent) tile.element.remove();
  for (const tile of tiles) tile?.element.classList.remove("arriving");
  spent = [];
  const before = tiles;
  tiles = [];
  for (const line of lines) {
    const queue = line.flatMap((cell) => before[cell] ?? []);
    for (let step = 0; queue.length > 0; step++) {
      const cell = line[step];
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
  for (const cell of CELLS) addSquare("cell", cell);
  tiles = [];
  score = 0;
  spawn();
  spawn();
}

addEventListener("keydown", (event) => {
  const lines = LINES.get(event.key);
  if (lines) {
    event.preventDefault();
    move(lines);
  } else if (event.key === "r") {
    start();
  }
});

board.style.setProperty("--rows", String(ROWS));
board.style.setProperty("--columns", String(COLUMNS));
start();
requestAnimationFrame(() => fetch("shown"));
