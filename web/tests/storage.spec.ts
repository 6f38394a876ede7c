import { readFileSync } from "node:fs";
import { expect } from "@playwright/test";
import { Coach, test } from "./support/coach.ts";
import { pilot2048, repository } from "./support/command-line.ts";

const BACKUP = repository("web/tests/backup-1.json");
/** Where the game in that file stands. */
const STORED_BOARD = "0 4 0 8/2 0 0 0/0 0 0 0/0 0 0 0";

async function moveOnce(coach: Coach) {
  for (const direction of ["left", "right", "up"] as const) await coach.move(direction);
  await expect(coach.figure("Moves")).not.toHaveText("0");
}

test("two tabs share their games and settings, and overwrite neither", async ({
  coach,
  context,
  host,
}) => {
  await coach.open();
  await coach.button("Nothing").click();
  const other = new Coach(await context.newPage(), host);
  await other.open();
  await moveOnce(other);
  const first = await other.board();
  await coach.expectBoard(first);

  await other.button("New game").click();
  await other.button("Expert").click();
  await moveOnce(other);
  await expect(coach.button("Expert")).toHaveAttribute("aria-pressed", "true");
  await coach.page.reload();
  await coach.expectBoard(first);
  await coach.goTo("My games");
  await expect(coach.button("Export this game")).toHaveCount(2);
});

test("a backup of version 1 opens, and what is exported is whole", async ({ coach, page }) => {
  const exported = async (button: string) => {
    const download = page.waitForEvent("download");
    await coach.button(button).click();
    return (await download).path();
  };
  const json = (path: string) => JSON.parse(readFileSync(path, "utf8"));
  await coach.open("#games");
  await coach.pick(BACKUP);
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
  expect(json(await exported("Export everything"))).toEqual(json(BACKUP));
  const reviewed = pilot2048(["review", await exported("Export this game")]);
  expect(reviewed.at(-1).moves).toBe(json(BACKUP).games[0].moves.length);
  await coach.goTo("Play");
  await coach.expectBoard(STORED_BOARD);
});

test("stored data of version 1 opens, and that of a later one is left alone", async ({
  coach,
  page,
}) => {
  const [game] = JSON.parse(readFileSync(BACKUP, "utf8")).games;
  const stored = {
    [`pilot2048.game.${game.id}`]: JSON.stringify({ version: 1, value: game }),
    "pilot2048.settings": JSON.stringify({ version: 2, value: "unknown" }),
  };
  await coach.open("#games");
  await page.evaluate((stored) => void Object.assign(localStorage, stored), stored);
  await page.reload();
  await expect(page.getByRole("alert")).toContainText("from a newer version");
  await coach.button("Dark").click();
  await coach.goTo("Play");
  await coach.expectBoard(STORED_BOARD);
  expect(await page.evaluate(() => ({ ...localStorage }))).toEqual(stored);
});

for (const [state, name] of [
  ["full", "QuotaExceededError"],
  ["blocked", "SecurityError"],
]) {
  test(`storage that is ${state} is reported, and play goes on`, async ({ coach, page }) => {
    await page.addInitScript((name) => {
      const refuse = () => {
        throw new DOMException("refused", name);
      };
      if (name === "QuotaExceededError") Storage.prototype.setItem = refuse;
      else Object.defineProperty(window, "localStorage", { get: refuse });
    }, name);
    await coach.open();
    await expect(page.getByRole("alert")).toContainText(`storage is ${state}`);
    await coach.button("Nothing").click();
    await moveOnce(coach);
  });
}
