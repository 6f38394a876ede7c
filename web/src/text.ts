// Boards, moves and numbers as text.

import { type Board, DIRECTIONS, type Direction } from "./wasm/protocol.ts";

export const boardText = (board: Board) => board.map((row) => row.join(" ")).join("/");

export const sizeOf = (board: unknown[][]) => `${board.length}x${board[0]?.length}`;

export const letterOf = (direction: Direction) => direction.charAt(0);

export const directionOf = (letter: string) =>
  DIRECTIONS.find((direction) => letterOf(direction) === letter);

export const whole = (count: number) => count.toLocaleString("en");

export const counted = (count: number, noun: string) =>
  `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;

export const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

/** The libraries' messages are clauses, which the command line prints after a colon. */
export const sentence = (clause: string) => capitalised(clause).replace(/([^.!?])$/, "$1.");
