import { expect } from "@playwright/test";
import { bestAndBlunder, SNAKE, test } from "./support/coach.ts";

test("a mistake is retried until the right move is found, and play goes on from it", async ({
  coach,
  page,
}) => {
  const [best, blunder] = bestAndBlunder(SNAKE);
  await coach.playFrom(SNAKE);
  await coach.button("Nothing").click();
  await coach.move(blunder);
  await expect(coach.figure("Moves")).toHaveText("1");
  await coach.goTo("Practise");
  await coach.button("Review").click();

  await expect(page.getByText(`At move 1 you played ${blunder}`)).toBeVisible();
  await coach.move(blunder);
  await expect(page.getByText("Try again")).toBeVisible();
  await coach.expectBoard(SNAKE);
  await expect(page.locator("[data-best]")).toHaveCount(0);
  await coach.move(best);
  await expect(page.getByText("1 of 1 solved")).toBeVisible();

  const after = await coach.board();
  expect(after).not.toBe(SNAKE);
  await coach.button("Play on").click();
  await expect(coach.figure("Moves")).toHaveText("0");
  await coach.expectBoard(after);
});
