import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { linkTo } from "../route.ts";
import type { Game } from "../storage/games.ts";
import { counted, sizeOf } from "../text.ts";
import { rules } from "../wasm/rules.ts";
import { tileLook } from "./board.tsx";

const TIME = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

function Summary({ game }: { game: Game }) {
  const { board, score, moves, legal } = useMemo(() => rules("replay", game), [game]);
  const largest = Math.max(...board.flat());
  return (
    <a href={linkTo({ play: game.id })}>
      <span class="chip" {...tileLook(largest)}>
        {largest}
      </span>
      <span>
        <strong>{counted(score, "point")}</strong>
        <span class="faint">
          {[sizeOf(board), counted(moves, "move"), legal.length ? "in play" : "over"].join(" · ")}
          {" · "}
          {TIME.format(game.changed)}
        </span>
      </span>
    </a>
  );
}

export function GameList(props: { games: Game[]; actions: (game: Game) => ComponentChildren }) {
  return (
    <ul class="game-list">
      {props.games.map((game) => (
        <li key={game.id}>
          <Summary game={game} />
          <div class="row">{props.actions(game)}</div>
        </li>
      ))}
    </ul>
  );
}
