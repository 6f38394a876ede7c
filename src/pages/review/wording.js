// Odds and grades in a player's words, as the terminal has them.

import { DIRECTIONS } from "./data.js";

/** @param {number} count */
export const whole = (count) => count.toLocaleString("en");

/** It is never 0% for what is possible, nor 100% for what is not sure. @param {number} odds */
export function percent(odds) {
  if (odds === 0 || odds === 1) return `${100 * odds}%`;
  if (odds < 0.001) return "under 0.1%";
  if (odds >= 0.999) return "over 99.9%";
  return `${(100 * odds).toFixed(odds < 0.095 || odds >= 0.95 ? 1 : 0)}%`;
}

/** @param {import("./data.js").Move} move */
export function verdict({ played, best, grade, target, playedOdds, loss, unlucky, hasGap, isUndone }) {
  const sentences = [];
  if (played === null || best === null) {
    sentences.push("The boards that were seen do not show which move was made.");
  } else {
    const [yours, better] = [DIRECTIONS[played], DIRECTIONS[best]];
    if (played === best) {
      sentences.push(`You played ${yours}, the best move.`);
    } else if (grade === null) {
      sentences.push(`You played ${yours}. The best move was ${better}.`);
    } else if (loss) {
      sentences.push(`You played ${yours}, leaving the chance of ${loss.target} at ${percent(loss.playedOdds)}.`);
      sentences.push(`Better was ${better}, with ${percent(loss.bestOdds)}.`);
    } else {
      sentences.push(`You played ${yours}, about as good as ${better}.`);
    }
  }
  if (unlucky !== null && playedOdds !== null) {
    sentences.push(`The new tile then took the chance of ${target} from ${percent(playedOdds)} to ${percent(unlucky)}.`);
  }
  if (hasGap) sentences.push("Some boards after it were missed.");
  if (isUndone) sentences.push("You took this move back.");
  return sentences.join(" ");
}
