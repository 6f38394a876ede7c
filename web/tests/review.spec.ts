import { readFileSync, writeFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { boardText } from "../src/text.ts";
import { test } from "./support/coach.ts";
import { pilot2048, repository } from "./support/command-line.ts";

const SAVED_GAME = repository("tests/formats/game-1.jsonl");

/** The saved game's first move, made and undone so often that its review takes a minute or more. */
function longGame() {
  const [header, start, moved] = readFileSync(SAVED_GAME, "utf8").split("\n");
  const path = test.info().outputPath("long.jsonl");
  writeFileSync(path, `${header}\n${`${start}\n${moved}\n`.repeat(200_000)}`);
  return path;
}

test("a file is reviewed as on the command line, and the review survives a reload", async ({
  coach,
  page,
}) => {
  const lines = pilot2048(["review", SAVED_GAME]);
  const [second, game] = [lines[1], lines.at(-1)];
  await coach.open("#review");
  await coach.pick(SAVED_GAME);
  await expect(page.locator(".review header")).toContainText(`${game.moves} moves`);
  await expect(page.locator(".review-accuracy b")).toContainText(`${Math.round(game.accuracy)}`);

  await coach.open("#review=2");
  await page.reload();
  await coach.button("Analyse this position").click();
  await coach.expectBoard(boardText(second.board));
});

test("a long review shows its progress, and is cancelled", async ({ coach, page }) => {
  await coach.open("#review");
  await coach.pick(longGame());
  await expect(page.getByText(/^Move [\d,]+ of 200,000$/)).toBeVisible();
  await coach.button("Cancel").click();
  await expect(coach.button("Open a game")).toBeVisible();
  await expect.poll(() => page.workers().length).toBe(0);
});

test("a file that holds no game is refused by name", async ({ coach, page }) => {
  await coach.open("#review");
  await coach.pick({ name: "empty.vrs", mimeType: "text/plain", buffer: Buffer.from("") });
  await expect(page.getByRole("alert")).toContainText("Cannot open empty.vrs. It is empty.");
});
