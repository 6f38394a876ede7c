import { expect } from "@playwright/test";
import { bestAndBlunder, Coach, SNAKE, test } from "./support/coach.ts";
import { hint } from "./support/command-line.ts";

test("a game in a shared tab is followed, graded and reviewed", async ({
  coach,
  page,
  context,
  host,
  browserName,
}) => {
  test.skip(browserName === "firefox", "Firefox shares windows, and has none without a display");
  const [best, blunder] = bestAndBlunder(SNAKE);
  const game = new Coach(await context.newPage(), host);
  await game.playFrom(SNAKE);
  await game.button("Nothing").click();
  await game.page.evaluate(() => {
    document.title = "Game elsewhere";
  });

  await page.bringToFront();
  await coach.open("#watch");
  await coach.button("Share a tab or window").click();
  await coach.expectBoard(SNAKE);
  await coach.expectBest(best);

  await game.move(blunder);
  await expect(game.figure("Moves")).toHaveText("1");
  const after = await game.board();
  await coach.expectBoard(after);
  await coach.expectBest(hint(after).best);
  await expect(page.getByLabel("Your last move")).toContainText(`${blunder} was a blunder`);

  await coach.button("Stop sharing").click();
  await coach.button("Review").click();
  await expect(page.locator(".review header")).toContainText("1 move,");
});
