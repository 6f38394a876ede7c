// The table of each move's odds.

import { ARROWS, DIRECTIONS } from "./data.js";
import { make } from "./dom.js";
import { percent } from "./wording.js";

/**
 * @param {import("./data.js").Move} move
 * @param {number} way
 */
function oddsRow(move, way) {
  const [isPlayed, isBest, odds] = [way === move.played, way === move.best, move.odds[way]];
  const notes = [isPlayed && "played", isBest && "best"].filter(Boolean).join(", ");
  const name = make("th", { scope: "row" }, `${ARROWS[way]} ${DIRECTIONS[way]} `, make("small", {}, notes));
  const row = make("tr", { "data-kind": isPlayed ? move.kind.name : isBest ? "best" : "" }, name);
  if (odds === null) {
    const why = move.legal & (1 << way) ? "not worked out" : "illegal";
    row.append(make("td", {}, make("small", {}, why)));
    return row;
  }
  const bar = make("span", { class: "review-bar" });
  bar.style.setProperty("--odds", `${100 * odds}%`);
  row.append(make("td", {}, make("div", {}, bar, make("span", {}, percent(odds)))));
  const engine = move.engineOdds?.[way];
  if (engine !== undefined) row.append(make("td", { class: "review-engine" }, engine === null ? "–" : percent(engine)));
  return row;
}

/**
 * @param {import("./data.js").Move} move
 * @param {string} playerName
 */
export function drawOdds(move, playerName) {
  const titles = [`Chance of ${move.target}`, playerName, ...(move.engineOdds ? ["Engine"] : [])];
  const head = make("tr", {}, ...titles.map((title) => make("th", { scope: "col" }, title)));
  const rows = DIRECTIONS.map((_, way) => oddsRow(move, way));
  return make("table", { class: "review-odds" }, make("thead", {}, head), make("tbody", {}, ...rows));
}
