import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { boardText } from "../src/text.ts";
import { bestAndBlunder, Coach, SNAKE, test } from "./support/coach.ts";
import { hint, repository } from "./support/command-line.ts";

const SCREENSHOT = repository("backends/vision/benches/board.png");

test("a link shows the command line's best move, odds and reasons", async ({ coach, page }) => {
  const expected = hint(SNAKE);
  await coach.analyse(SNAKE);
  await coach.expectBest(expected.best);
  for (const [direction, odds] of Object.entries<number | null>(expected.level_odds)) {
    const shown = await page.locator(`[data-move=${direction}] .percent`).innerText();
    if (odds === null) expect(shown).toBe("illegal");
    else expect(Math.abs(Number(shown.match(/[\d.]+/)) - 100 * odds)).toBeLessThanOrEqual(0.5);
  }
  const [{ move, reason }] = expected.avoid;
  await expect(page.locator(`[data-move=${move}]`)).toContainText(reason);
});

test("moves are tried, taken back, and kept in the address", async ({ coach, page }) => {
  const [, blunder] = bestAndBlunder(SNAKE);
  await coach.analyse(SNAKE);
  await coach.move(blunder);
  await expect(coach.button(`Move 1: ${blunder}`)).toBeVisible();
  const after = await coach.board();
  expect(after).not.toBe(SNAKE);
  await coach.expectBest(hint(after).best);
  await coach.button("Back").click();
  await coach.expectBoard(SNAKE);
  await page.reload();
  await coach.button("Forward").click();
  await coach.expectBoard(after);
});

test("a board of another size is set up by hand, and shared", async ({ coach, page }) => {
  await coach.open("#analyse");
  await page.getByLabel("Rows", { exact: true }).selectOption("2");
  await page.getByLabel("Columns", { exact: true }).selectOption("3");
  await page.getByLabel("Row 1, column 1").selectOption("16");
  await page.getByLabel("Row 2, column 3").selectOption("2");
  await coach.button("Done").click();
  await coach.expectBest(hint("16 0 0/0 0 2").best);

  await page.evaluate(() => {
    navigator.clipboard.writeText = async (text) => void Object.assign(window, { copied: text });
  });
  await coach.button("Copy link").click();
  const link = await page.evaluate<string>("copied");
  await page.goto("about:blank");
  await page.goto(link);
  await coach.expectBoard("16 0 0/0 0 2");
});

test("a screenshot is read as the command line reads it", async ({ coach }) => {
  const expected = hint(SCREENSHOT);
  await coach.open("#analyse");
  await coach.pick(SCREENSHOT);
  await coach.expectBoard(boardText(expected.board));
  await coach.expectBest(expected.best);
});

test("a hidden cell of a dropped picture is marked, and corrected", async ({
  coach,
  page,
  context,
  host,
}) => {
  const board = "2 4 8 16/32 64 128 256/0 2 0 0/0 0 4 0";
  const game = new Coach(await context.newPage(), host);
  await game.analyse(board);
  await game.page.getByText("64", { exact: true }).evaluate((tile) => {
    tile.textContent = "§#";
    tile.style.background = "#2a7fd0";
  });
  await expect(game.page.locator("[data-best]")).toBeVisible();
  await game.page.locator(".board-arrow").evaluate((arrow) => arrow.remove());
  const picture = await game.page.locator(".board").screenshot();
  await game.page.close();

  await coach.open();
  await expect(coach.figure("Moves")).toBeVisible();
  await page.evaluate(
    (bytes) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], "game.png", { type: "image/png" }));
      document.dispatchEvent(new DragEvent("drop", { dataTransfer }));
    },
    [...picture],
  );
  await expect(page.getByRole("alert")).toContainText("1 cell could not be read");
  await expect(page.locator("[data-best]")).toHaveCount(0);
  await page.locator("[aria-invalid=true]").selectOption("64");
  await coach.button("Done").click();
  await coach.expectBoard(board);
  await coach.expectBest(hint(board).best);
});

test("a bad board or file gets a message, in which its text stays text", async ({
  coach,
  page,
}) => {
  await coach.analyse("2 2 0 0/0 0 0 0/0 0 0 0/0 0 0 7");
  await expect(page.getByRole("alert")).toContainText("`7` is not a tile");

  const cut = readFileSync(SCREENSHOT).subarray(0, 300);
  await coach.pick({ name: "<b>cut<b>.png", mimeType: "image/png", buffer: cut });
  await expect(page.getByRole("alert")).toContainText(/<b>cut<b>\.png.*damaged or cut short/);

  await page.evaluate(() => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(65 << 20)], "huge.png"));
    document.dispatchEvent(new DragEvent("drop", { dataTransfer }));
  });
  await expect(page.getByText("huge.png is larger than 64 MiB")).toBeVisible();
});
