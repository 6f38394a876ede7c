// The list of the moves that mattered most, which can grow to every mistake.

import { BAD_LUCK, UNDONE } from "./data.js";
import { badge, button, make } from "./dom.js";
import { percent, whole } from "./wording.js";

/** @typedef {import("./data.js").Move} Move */

/**
 * @param {Move[]} moves
 * @param {import("./data.js").Data} data
 * @param {(at: number) => void} open
 */
export function drawMoments(moves, data, open) {
  /** @type {(move: Move, isLuck: boolean) => HTMLElement} */
  const item = (move, isLuck) => {
    const loss = isLuck ? null : move.loss;
    const [target, before, after] = loss ? [loss.target, loss.bestOdds, loss.playedOdds] : [move.target, move.playedOdds, move.unlucky];
    const parts = [make("b", {}, `Move ${whole(move.number)}`), badge(isLuck ? BAD_LUCK : move.kind)];
    if (move.isUndone) parts.push(badge(UNDONE));
    if (!isLuck && move.number === data.decisiveMove) parts.push(make("b", {}, "lost the game"));
    parts.push(make("small", {}, `${percent(before ?? 0)} → ${percent(after ?? 0)} for ${target}`));
    if (loss?.reason) parts.push(make("span", { class: "review-why" }, loss.reason));
    return make("li", {}, button({ value: move.at }, () => open(move.at), ...parts));
  };
  const isWorst = (/** @type {Move} */ move) => data.worstMoves.includes(move.number);
  const list = make("ol", {});
  const fill = (/** @type {(move: Move) => boolean} */ isListed) => {
    list.replaceChildren();
    for (const move of moves) {
      if (isListed(move)) list.append(item(move, false));
      if (data.worstLuck.includes(move.number)) list.append(item(move, true));
    }
  };
  fill(isWorst);
  const section = make("section", { class: "review-card review-moments" }, make("h2", {}, "What mattered most"), list);
  section.hidden = list.childElementCount === 0;
  const mistakes = moves.filter((move) => move.isMistake);
  if (!mistakes.every(isWorst)) {
    const more = button({}, () => {
      fill((move) => move.isMistake || isWorst(move));
      list.querySelector("button")?.focus();
      more.remove();
    }, `List all ${whole(mistakes.length)} mistakes and blunders`);
    section.append(more);
  }
  return section;
}
