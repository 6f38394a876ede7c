// The board that is being set up, and the picture that it came from.

import { signal } from "@preact/signals";
import { FileJob } from "../../jobs.ts";
import { amendRoute, navigate } from "../../route.ts";
import { boardText } from "../../text.ts";
import type { Board, Reading } from "../../wasm/protocol.ts";
import { reviewFile } from "../review/state.ts";

/** Set while the editor is open. */
export const draft = signal<Reading | undefined>(undefined);
/** The address of the screenshot, for comparing it with the reading. */
export const screenshot = signal<string | undefined>(undefined);
export const readingJob = new FileJob("read");

/** The draft's board, once no cell is in doubt. */
export const boardOf = ({ cells }: Reading) =>
  cells.flat().includes(null) ? undefined : (cells as Board);

export function edit(reading: Reading) {
  draft.value = reading;
  const board = boardOf(reading);
  if (board) amendRoute({ board: boardText(board) });
}

export function closeDraft() {
  readingJob.cancel();
  draft.value = undefined;
  if (screenshot.value) URL.revokeObjectURL(screenshot.value);
  screenshot.value = undefined;
}

addEventListener("hashchange", closeDraft);

/** Analyses a picture or a text with a board. The record of a game goes to the review. */
export async function openFile(file: File) {
  navigate({ analyse: "" });
  closeDraft();
  const reading = await readingJob.start(file, {});
  if (reading === undefined) return;
  if (reading === null) return reviewFile(file);
  if (file.type.startsWith("image/")) screenshot.value = URL.createObjectURL(file);
  const board = boardOf(reading);
  if (board) amendRoute({ board: boardText(board) });
  if (!board || reading.doubt) draft.value = reading;
}
