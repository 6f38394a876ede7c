// The moves of the last review that are to be retried.

import { computed, effect, signal } from "@preact/signals";
import { mistakesOf } from "../../../../src/pages/review/view.js";
import { navigate } from "../../route.ts";
import { review } from "../review/state.ts";

export type Exercise = ReturnType<typeof mistakesOf>[number];

/** Lesser slips that the person asked to practise too. */
const chosen = signal<Exercise[]>([]);
/** The numbers of the moves whose answer was found. */
export const solved = signal<ReadonlySet<Exercise["number"]>>(new Set());

effect(() => {
  if (!review.value) return;
  chosen.value = [];
  solved.value = new Set();
});

export const exercises = computed(() => {
  const all = [...(review.value ? mistakesOf(review.value.data) : []), ...chosen.value];
  return all.sort((one, other) => Number(one.number) - Number(other.number));
});

export function practiseMove(move: Exercise) {
  if (!exercises.value.some(({ number }) => number === move.number)) {
    chosen.value = [...chosen.value, move];
  }
  navigate({ practise: move.number ?? "" });
}

export function markSolved({ number }: Exercise) {
  solved.value = new Set(solved.value).add(number);
}
