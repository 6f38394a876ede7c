// The page as a person uses it, and the checks that every test ends with.

import { test as base, expect, type Page } from "@playwright/test";
import { DIRECTIONS, type Direction } from "../../src/wasm/protocol.ts";
import { hint } from "./command-line.ts";
import { Host } from "./host.ts";

const KEYS = { up: "ArrowUp", down: "ArrowDown", left: "ArrowLeft", right: "ArrowRight" };
const SWIPES = { up: [0, -60], down: [0, 60], left: [-60, 0], right: [60, 0] };

/** Down pulls the top row off its edge. */
export const SNAKE = "4096 2048 1024 512/0 0 2 4/0 0 0 2/0 0 0 0";

/** The command line's best move on `board`, and a move that it grades a blunder. */
export function bestAndBlunder(board: string): [Direction, Direction] {
  const { best, grades } = hint(board);
  const blunder = DIRECTIONS.find((direction) => grades[direction] === "blunder");
  if (!blunder) throw new Error(`${board} has no blunder`);
  return [best, blunder];
}

export class Coach {
  constructor(
    readonly page: Page,
    readonly host: Host,
    readonly hasTouch = false,
  ) {}

  open = (hash = "") => this.page.goto(this.host.url + hash);
  analyse = (board: string) => this.open(`#board=${encodeURIComponent(board)}`);
  button = (name: string) => this.page.getByRole("button", { name, exact: true });
  goTo = (name: string) => this.page.getByRole("link", { name, exact: true }).click();
  figure = (name: string) => this.page.locator(`[data-figure="${name}"]`);
  board = async () => `${await this.page.locator("[data-board]").getAttribute("data-board")}`;
  pick = (file: Parameters<Page["setInputFiles"]>[1]) =>
    this.page.setInputFiles("input[type=file]", file);

  expectBoard = (board: string) =>
    expect(this.page.locator("[data-board]")).toHaveAttribute("data-board", board);
  expectBest = (best: string) =>
    expect(this.page.locator("[data-best]")).toHaveAttribute("data-best", best);

  /** With a finger on a phone, and otherwise with a key. */
  async move(direction: Direction) {
    const board = this.page.locator("[data-board]");
    await board.scrollIntoViewIfNeeded();
    const box = await board.boundingBox();
    if (!this.hasTouch || !box) return this.page.keyboard.press(KEYS[direction]);
    const [x, y, [dx, dy]] = [box.x + box.width / 2, box.y + box.height / 2, SWIPES[direction]];
    const screen = await this.page.context().newCDPSession(this.page);
    const touch = (type: "touchStart" | "touchMove" | "touchEnd", ...touchPoints: Point[]) =>
      screen.send("Input.dispatchTouchEvent", { type, touchPoints });
    await touch("touchStart", { x, y });
    await touch("touchMove", { x: x + dx, y: y + dy });
    await touch("touchEnd");
  }

  /** Begins a game on `board`, once the coach has loaded. */
  async playFrom(board: string) {
    await this.analyse(board);
    await expect(this.page.locator("[data-best]")).toBeVisible();
    await this.button("Play on").click();
    await expect(this.figure("Moves")).toHaveText("0");
  }
}

type Point = { x: number; y: number };

export const test = base.extend<{ host: Host; coach: Coach }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads the pattern for the fixtures in use.
  host: async ({}, use) => {
    const host = new Host();
    await host.start();
    await use(host);
    host.stop();
  },
  coach: async ({ page, host, hasTouch, viewport }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("request", (request) => {
      if (!request.url().replace("blob:", "").startsWith(new URL(host.url).origin)) {
        faults.push(`a request for ${request.url()}`);
      }
    });
    await use(new Coach(page, host, hasTouch));
    expect(faults).toEqual([]);
    const width = await page.evaluate(() => document.documentElement.scrollWidth);
    expect(width, "the page's width").toBeLessThanOrEqual(viewport?.width ?? 0);
  },
});
