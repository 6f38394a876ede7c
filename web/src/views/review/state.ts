// The review that Review and Practise show. It goes on while the person uses other views.

import { signal } from "@preact/signals";
import { FileJob } from "../../jobs.ts";
import { amendRoute, navigate, view } from "../../route.ts";
import { type Game, gameFile } from "../../storage/games.ts";
import { loadReview, type ReviewOfFile, storeReview } from "../../storage/last-review.ts";
import { settings } from "../../storage/settings.ts";

export const review = signal<ReviewOfFile | undefined>(undefined);
export const reviewJob = new FileJob("review");

export async function restoreReview() {
  const stored = await loadReview();
  review.value ??= stored;
}

/** Reviews game number `game` of a file, or else its last. */
export async function reviewFile(file: File, game: number | null = null) {
  if (view.value !== "practise" && view.value !== "review") navigate({ review: "" });
  const answer = await reviewJob.start(file, {
    name: file.name,
    game,
    level: settings.value.level,
  });
  if (!answer) return;
  // The move in the address belongs to the review before.
  if (view.value === "review" || view.value === "practise") amendRoute({ [view.value]: "" });
  review.value = { ...answer, file };
  await storeReview(review.value);
}

export const reviewGame = (game: Game) => reviewFile(gameFile(game));
