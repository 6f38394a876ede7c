// What the page asks of the two WebAssembly modules, and what they answer. See web/wasm/src.

import type { Data } from "../../../src/pages/review/data.js";

export const DIRECTIONS = ["up", "down", "left", "right"] as const;
export const LEVELS = ["beginner", "intermediate", "expert", "engine"] as const;

export type Direction = (typeof DIRECTIONS)[number];
export type Level = (typeof LEVELS)[number];
export type Grade = "best" | "good" | "inaccuracy" | "mistake" | "blunder";
/** Rows of tile values, with 0 for an empty cell. */
export type Board = number[][];

/** A game as its first board, the seed of its new tiles, and the first letter of each move. */
export interface Line {
  start: Board;
  seed: number;
  moves: string;
}

/** Where each tile went in a move. Cells are counted row by row. */
export interface Motion {
  paths: { from: number; to: number; tile: number }[];
  spawn: number;
}

/** Where a line ends. */
export interface Position {
  board: Board;
  score: number;
  moves: number;
  legal: Direction[];
  motion: Motion | null;
}

export interface Question {
  board: Board;
  /** Null lets the coach choose, here and for the target. */
  level: Level | null;
  target: number | null;
  /** Leaves out the engine's search and odds where the grades do not need them. */
  onlyGrades: boolean;
}

export interface MoveAdvice {
  direction: Direction;
  isLegal: boolean;
  odds: number | null;
  percent: string | null;
  /** The odds if the engine plays on, and not a player of the level. */
  enginePercent: string | null;
  grade: Grade | null;
  /** A later tile than the target grades it, if the target is nearly safe. */
  gradedTarget: number | null;
  /** Its odds of that tile, such as "61% chance of 2048". */
  chance: string | null;
  /** Such as "left was a blunder: 61% chance of 2048, against 97% for up". */
  verdict: string | null;
  reason: string | null;
}

export interface Advice {
  best: Direction | null;
  target: number | null;
  /** Whose odds these are. */
  level: Level;
  moves: MoveAdvice[];
  note: string | null;
  /** The line that `hint --json` prints. */
  hint: unknown;
}

/** A board in a picture or a text. A cell that was read with doubt is null. */
export interface Reading {
  cells: (number | null)[][];
  /** For each cell, the tiles that it may hold, if they are few. */
  candidates: number[][];
  doubt: string | null;
}

export interface Review {
  data: Data;
  level: Level;
  /** Which of the file's games this is, from 1. */
  game: number;
  games: number;
}

/** What a frame of a shared screen showed. */
export interface Look {
  boards: { board: Board; lastMove: { board: Board; played: Direction } | null }[];
  notice: string | null;
  /** The milliseconds until the next frame is wanted. */
  wait: number;
}

export interface Progress {
  done: number;
  total: number;
}

/** Each call's arguments and its answer. */
export type Calls = Record<string, [object, unknown]>;

export type RulesCalls = {
  opening: [{ size: string; seed: number }, Board];
  replay: [Line, Position];
  /** The game as a file that `review` reads. */
  record: [Line, string];
  parse: [{ text: string }, { board: Board; doubt: string | null }];
  /** Every value that a cell of this size can hold. */
  tiles: [{ size: string }, number[]];
};

/** `read`, `review` and `look` also take bytes: a file's, or a frame's as RGBA. */
export type EngineCalls = {
  advise: [Question, Advice];
  choose: [{ board: Board }, Direction | null];
  /** The answer is null for the record of a whole game. */
  read: [object, Reading | null];
  review: [{ name: string; game: number | null; level: Level | null }, Review];
  look: [{ width: number; height: number; now: number }, Look];
};

/** What a module says during a call: any amount of progress, and then one of the others. */
export type Message = { progress: Progress } | { answer: unknown } | { error: string };
