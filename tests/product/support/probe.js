// Runs in the original game's page before it starts. `settings` comes from the test.

const STEPS = [0, 1, 2, 3];

// The same tiles in every run.
let randomState = 1;
Math.random = () => {
  randomState = (Math.imul(randomState, 1664525) + 1013904223) >>> 0;
  return randomState / 2 ** 32;
};

if (settings.board && !localStorage.reports) {
  const tile = (x, y, value) => (value ? { position: { x, y }, value } : null);
  const cells = STEPS.map((x) => STEPS.map((y) => tile(x, y, settings.board[y][x])));
  const won = settings.board.flat().some((value) => value >= 2048);
  const state = { grid: { size: 4, cells }, score: 0, over: false, won, keepPlaying: won };
  localStorage.gameState = JSON.stringify(state);
}

globalThis.tell = (_game, text) => fetch(`told?${text}`);

let keys = 0;
let isMoving = false;
const { move, actuate } = GameManager.prototype;

GameManager.prototype.move = function (direction) {
  keys += 1;
  if (keys % settings.loseEvery === 0) return;
  isMoving = true;
  move.call(this, direction);
  isMoving = false;
};

GameManager.prototype.actuate = function () {
  actuate.call(this);
  const board = STEPS.map((y) => STEPS.map((x) => this.grid.cells[x][y]?.value ?? 0));
  const number = Number(localStorage.reports ?? 0);
  localStorage.reports = number + 1;
  const state = { number, board, score: this.score, moved: isMoving, over: this.over };
  fetch(`${location.origin}/state`, { method: "POST", body: JSON.stringify(state), keepalive: true });
};

document.fonts.ready.then(() => {
  requestAnimationFrame(() => {
    setTimeout(() => {
      document.title = "2048 ready";
    }, 400);
  });
});
