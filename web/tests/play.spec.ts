import { expect } from "@playwright/test";
import { bestAndBlunder, SNAKE, test } from "./support/coach.ts";

test("a move slides the tiles and scores, survives a reload, and is undone", async ({
  coach,
  page,
}) => {
  const start = "0 0 8 8/0 0 0 0/0 0 0 0/0 0 0 0";
  await coach.playFrom(start);
  await coach.move("left");
  await expect(coach.figure("Score")).toHaveText("16");
  await expect(page.locator(".tile.merging")).toHaveText(["8", "8"]);
  await expect(page.locator(".tile.new")).toHaveText(/^[24]$/);
  const after = await coach.board();
  expect(after).toMatch(/^16 /);

  await page.reload();
  await coach.expectBoard(after);
  await coach.button("Undo").click();
  await coach.expectBoard(start);
});

test("the coach gives a hint, and holds a blunder back until it is confirmed", async ({
  coach,
  page,
}) => {
  const [best, blunder] = bestAndBlunder(SNAKE);
  await coach.playFrom(SNAKE);
  await coach.button("Hint").click();
  await coach.expectBest(best);

  await coach.move(blunder);
  await expect(page.getByRole("alert")).toContainText("would be a blunder");
  await coach.button("Think again").click();
  await coach.expectBoard(SNAKE);
  await coach.move(blunder);
  await coach.button("Play it anyway").click();
  await expect(coach.figure("Moves")).toHaveText("1");
});

test("the coach takes over a game of another size, which is then reviewed", async ({
  coach,
  page,
}) => {
  await coach.open();
  await page.getByLabel("Rows", { exact: true }).selectOption("2");
  await page.getByLabel("Columns", { exact: true }).selectOption("3");
  await coach.button("New game").click();
  await expect(page.locator(".cell")).toHaveCount(6);
  await coach.button("Fast").click();
  await coach.button("Take over").click();
  await expect(page.getByText("Game over")).toBeVisible();
  const moves = await coach.figure("Moves").innerText();
  await coach.button("Review this game").click();
  await expect(page.locator(".review header")).toContainText(`${moves} moves`);
});
