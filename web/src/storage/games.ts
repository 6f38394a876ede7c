// The games that were played on this page. Memory holds them too, so play goes on without storage.

import { computed, signal } from "@preact/signals";
import * as v from "valibot";
import type { Board, Line } from "../wasm/protocol.ts";
import { rules, tryRules } from "../wasm/rules.ts";
import { erase, load, store, subscribe } from "./store.ts";

const KEY = "game.";
/** The last moment that a `Date` can hold. */
const LATEST_TIME = 8.64e15;

export const GameSchema = v.pipe(
  v.object({
    id: v.pipe(v.string(), v.regex(/^[0-9a-z]{1,32}$/)),
    start: v.array(v.array(v.number())),
    seed: v.number(),
    moves: v.string(),
    /** When it last changed, in milliseconds since 1970. */
    changed: v.pipe(v.number(), v.minValue(0), v.maxValue(LATEST_TIME)),
  }),
  v.check((game) => !(tryRules("replay", game) instanceof Error)),
);
export type Game = v.InferOutput<typeof GameSchema>;

const byId = signal<ReadonlyMap<string, Game>>(new Map());

/** The latest first. */
export const games = computed(() =>
  [...byId.value.values()].sort((one, other) => other.changed - one.changed),
);

export const findGame = (id: string) => byId.value.get(id);

function remember(game: Game) {
  byId.value = new Map(byId.value).set(game.id, game);
}

function forget(id: string) {
  byId.value = new Map([...byId.value].filter(([other]) => other !== id));
}

export function loadGames() {
  subscribe(KEY, (key, isErased) => {
    const game = load(key, GameSchema);
    if (game) offerGame(game, remember);
    else if (isErased) forget(key.slice(KEY.length));
  });
}

function saveGame(game: Game) {
  remember(game);
  store(KEY + game.id, game);
}

/** Takes `game`, unless a later state of it is here already. */
export function offerGame(game: Game, take = saveGame) {
  if (game.changed >= (findGame(game.id)?.changed ?? 0)) take(game);
}

export function setMoves(game: Game, moves: string) {
  // The clock may have been set back, and a later state must still win.
  saveGame({ ...game, moves, changed: Math.max(Date.now(), game.changed + 1) });
}

export function deleteGame(id: string) {
  forget(id);
  erase(KEY + id);
}

const randomSeed = () => Math.floor(Math.random() * 2 ** 32);

/** A game from a board, or from the opening of a size such as "4x4". */
export function createGame(from: Board | string) {
  const [seed, changed] = [randomSeed(), Date.now()];
  // The opening has a seed of its own, or the next tiles would repeat its draws.
  const start =
    typeof from === "string" ? rules("opening", { size: from, seed: randomSeed() }) : from;
  const game = { id: changed.toString(36) + seed.toString(36), start, seed, moves: "", changed };
  saveGame(game);
  return game;
}

/** The game as a file that `review` reads, here and on the command line. */
export function gameFile(game: Line & Pick<Game, "changed">) {
  const time = new Date(game.changed).toLocaleString("sv").slice(0, 16).replace(/\D/g, "-");
  return new File([rules("record", game)], `game-${time}.jsonl`);
}
