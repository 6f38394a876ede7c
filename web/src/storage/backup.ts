// All games and settings as one file, to keep or to take to another device.

import { batch } from "@preact/signals";
import * as v from "valibot";
import { isReadable, saveFile } from "../files.ts";
import { complain, inform } from "../notices.ts";
import { counted } from "../text.ts";
import { GameSchema, games, offerGame } from "./games.ts";
import { changeSettings, SettingsSchema, settings } from "./settings.ts";
import { parseJson, VERSION } from "./store.ts";

const FORMAT = "pilot2048-web";

const Header = v.object({ format: v.literal(FORMAT), version: v.number() });
const Backup = v.object({ settings: SettingsSchema, games: v.array(GameSchema) });

export function exportBackup() {
  const backup = { format: FORMAT, version: VERSION, settings: settings.value, games: games.value };
  saveFile(new File([JSON.stringify(backup)], "pilot2048-backup.json"));
}

/** Adds the file's games to those that are here, and takes its settings. */
export async function importBackup(file: File) {
  if (!isReadable(file)) return;
  const content = parseJson(await file.text());
  if (!v.is(Header, content)) {
    return complain(`${file.name} is no backup of this page. Open a game's record under Review.`);
  }
  if (content.version > VERSION) return complain(`${file.name} is from a newer version.`);
  const backup = v.safeParse(Backup, content);
  if (!backup.success) return complain(`${file.name} is damaged, so nothing was imported.`);
  batch(() => {
    changeSettings(backup.output.settings);
    for (const game of backup.output.games) offerGame(game);
  });
  inform(`Imported ${counted(backup.output.games.length, "game")}.`);
}
