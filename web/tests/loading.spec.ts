import { expect } from "@playwright/test";
import { SNAKE, test } from "./support/coach.ts";
import { hint } from "./support/command-line.ts";

test("the board is playable after 500 kB, and a hint follows the weights", async ({
  coach,
  page,
  host,
}) => {
  const release = host.holdEngine();
  await coach.analyse(SNAKE);
  await coach.button("Play on").click();
  await coach.move("left");
  await expect(coach.figure("Moves")).toHaveText("1");
  expect(host.sentBytes).toBeLessThanOrEqual(500_000);

  await coach.button("Hint").click();
  await expect(page.getByText("Waiting for the coach to load")).toBeVisible();
  release();
  await coach.expectBest(hint(await coach.board()).best);
});

test("after a first visit of at most 13 MB, it works offline", async ({ coach, page, host }) => {
  await coach.open("#games");
  await expect(page.getByText("works offline")).toBeVisible();
  expect(host.sentBytes).toBeLessThanOrEqual(13_000_000);

  host.stop();
  await page.goto("about:blank");
  await coach.analyse(SNAKE);
  await coach.expectBest(hint(SNAKE).best);
});
