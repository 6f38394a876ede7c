import { Button, Choice, FileButton } from "../components/controls.tsx";
import { GameList } from "../components/game-list.tsx";
import { saveFile } from "../files.ts";
import { worksOffline } from "../offline.ts";
import { exportBackup, importBackup } from "../storage/backup.ts";
import { deleteGame, type Game, gameFile, games } from "../storage/games.ts";
import { changeSettings, settings } from "../storage/settings.ts";
import { reviewGame } from "./review/state.ts";

const actions = (game: Game) => (
  <>
    <Button label="Review" isOff={!game.moves} onClick={() => reviewGame(game)} />
    <Button
      label="Export this game"
      icon="download"
      look="icon-only"
      onClick={() => saveFile(gameFile(game))}
    />
    <Button
      label="Delete this game"
      icon="delete"
      look="icon-only"
      onClick={() => confirm("Delete this game for good?") && deleteGame(game.id)}
    />
  </>
);

export function GamesView() {
  return (
    <div class="narrow-layout">
      <section class="card">
        <h1>My games</h1>
        {games.value.length === 0 && (
          <p class="faint">The games that you play will be kept here.</p>
        )}
        <GameList games={games.value} actions={actions} />
        <div class="row">
          <Button label="Export everything" icon="download" onClick={exportBackup} />
          <FileButton label="Import a backup" icon="upload" onFile={importBackup} />
        </div>
      </section>
      <section class="card" aria-label="Settings">
        <Choice
          label="Theme"
          options={[
            ["system", "System"],
            ["light", "Light"],
            ["dark", "Dark"],
          ]}
          value={settings.value.theme}
          onChange={(theme) => changeSettings({ theme })}
        />
        <p class="faint">
          Nothing leaves this device.{" "}
          {worksOffline.value
            ? "The page is stored here, and works offline."
            : "The page is not stored here yet, so it needs the network."}{" "}
          <a href="licences.txt">Licences</a>
        </p>
      </section>
    </div>
  );
}
