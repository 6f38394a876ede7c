import { Button, FileButton } from "../../components/controls.tsx";
import { GameList } from "../../components/game-list.tsx";
import { games } from "../../storage/games.ts";
import { reviewFile, reviewGame } from "./state.ts";

const MOST_GAMES = 5;

/** Asks for a game to review: a file, or one of the latest that were played here. */
export function GameChooser({ title, about }: { title: string; about: string }) {
  const played = games.value.filter((game) => game.moves).slice(0, MOST_GAMES);
  return (
    <div class="narrow-layout">
      <section class="card welcome">
        <h1>{title}</h1>
        <p>{about}</p>
        <FileButton label="Open a game" icon="upload" look="primary" onFile={reviewFile} />
        <p class="faint">
          You can also drop or paste it here: a 2048verse replay, a saved game, a recording's log or
          a list of boards.
        </p>
      </section>
      {played.length > 0 && (
        <section class="card">
          <h2>Your latest games</h2>
          <GameList
            games={played}
            actions={(game) => <Button label="Review" onClick={() => reviewGame(game)} />}
          />
        </section>
      )}
    </div>
  );
}
