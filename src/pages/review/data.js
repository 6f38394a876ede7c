// The value that `Review::view` makes, and its moves in a form that is easier to use.

/**
 * A move as it is stored: its number, the board before it, the played and the best direction, the
 * target, the odds that grade it, the engine's odds if those are other ones, the grade, the odds
 * after an unlucky new tile, its flags, a bit for each legal direction, and what it gave away.
 * @typedef {(number | null)[]} Odds
 * @typedef {{target: number, bestOdds: number, playedOdds: number, reason: string | null}} Loss
 *   Of a move that was worse than good. Its target may be a later one than the move's.
 * @typedef {[number, string, number | null, number | null, number | null, Odds, Odds | null,
 *   number | null, number | null, number, number, Loss | null]} Row
 */
/**
 * @typedef {object} Data
 * @property {string} name
 * @property {string} headline
 * @property {string[]} summary Sentences on how the game went.
 * @property {string[]} notes Sentences on what the review lacks.
 * @property {number} columns
 * @property {string} player Whose odds grade the moves, such as "an expert player".
 * @property {string} playerName The same as a column's heading.
 * @property {number | null} accuracy
 * @property {number | null} decisiveMove
 * @property {number | null} firstShown The move that mattered most.
 * @property {number[]} counts For each grade.
 * @property {number} untold
 * @property {number[]} worstMoves
 * @property {number[]} worstLuck
 * @property {Row[]} moves
 * @property {string} end
 * @property {boolean} isLost
 */
/** @typedef {{name: string, label: string, sign: string}} Kind */
/** @typedef {ReturnType<typeof movesOf>[number]} Move */

export const DIRECTIONS = ["up", "down", "left", "right"];
export const ARROWS = ["▲", "▼", "◀", "▶"];
/** Each has a sign, so that colour is never the only clue. @type {Kind[]} */
export const GRADES = [
  { name: "best", label: "best", sign: "★" },
  { name: "good", label: "good", sign: "✓" },
  { name: "inaccuracy", label: "inaccuracy", sign: "?!" },
  { name: "mistake", label: "mistake", sign: "?" },
  { name: "blunder", label: "blunder", sign: "??" },
];
export const [MISTAKE, BLUNDER] = [3, 4];
export const BAD_LUCK = { name: "luck", label: "bad luck", sign: "↯" };
export const UNTOLD = { name: "untold", label: "unknown", sign: "…" };
export const UNDONE = { name: "untold", label: "undone", sign: "↶" };
const UNGRADED = { name: "untold", label: "no grade", sign: "–" };
const [IS_UNDONE, HAS_GAP] = [1, 2];

/** @param {Data} data */
export function movesOf(data) {
  return data.moves.map((row, at) => {
    const [number, board, played, best, target, odds, engineOdds, grade, unlucky, flags, legal, loss] = row;
    const oddsOf = (/** @type {number | null} */ way) => (way === null ? null : odds[way]);
    return {
      at, number, board, played, best, target, odds, engineOdds, grade, unlucky, legal, loss,
      playedOdds: oddsOf(played),
      bestOdds: oddsOf(best),
      kind: grade !== null ? GRADES[grade] : played === null ? UNTOLD : UNGRADED,
      isMistake: (grade ?? 0) >= MISTAKE,
      isUndone: (flags & IS_UNDONE) !== 0,
      hasGap: (flags & HAS_GAP) !== 0,
    };
  });
}

/** A stored board has a digit in base 36 for each cell. @param {string} board */
export const exponentsOf = (board) => [...board].map((digit) => Number.parseInt(digit, 36));

/**
 * As `hint` takes it.
 * @param {string} board
 * @param {number} columns
 */
export function typed(board, columns) {
  const values = exponentsOf(board).map((exponent) => (exponent ? 2 ** exponent : 0));
  return values.map((value, cell) => (cell === 0 ? "" : cell % columns ? " " : "/") + value).join("");
}
